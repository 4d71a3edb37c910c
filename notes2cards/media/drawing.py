"""Diagrams to SVG, through TeX and dvisvgm."""

import os
import re
from collections import defaultdict
from pathlib import Path
from xml.etree.ElementTree import Element

from notes2cards.media import programs
from notes2cards.media.drawing_job import Job, write_inputs
from notes2cards.media.files import CannotShowError
from notes2cards.media.svg import SVG, parse_clean, serialise
from notes2cards.temporary import create_temporary_directory

Outcome = bytes | CannotShowError

_LATEX = ("latex", "-no-shell-escape", "-recorder", "-interaction=nonstopmode", "ntc.tex")
# The kinds of \special that are left out can open files or run PostScript.
_DVISVGM = (
    "dvisvgm", "--no-fonts", "--no-specials=ps,pdf,html,bgcolor,papersize", "--exact-bbox",
    "--precision=3", "--cache=none", "--page=1-", "--output=ntc-page-%5p.svg", "ntc.dvi",
)  # fmt: skip
_CONFINED = {
    "openin_any": "p", "openout_any": "p", "shell_escape": "f", "TEXMFOUTPUT": "", "MKTEXTFM": "0",
    "TEXINPUTS": os.pathsep, "max_print_line": "300", "SOURCE_DATE_EPOCH": "0",
    "FORCE_SOURCE_DATE": "1",
}  # fmt: skip
_INSTALLATION = re.compile(r"(?i)texmf|miktex")
_REFERENCE = re.compile(r"(?<=^#)[^\s)]+$|(?<=url\(#)[^\s)]+")
_END_OF_LOG = 20_000
_MARGIN = 1.5
_PIXELS_PER_POINT = 1.75
"""This makes TeX's ten-point letters as large as those of the card."""


def draw(jobs: list[Job]) -> dict[Job, Outcome]:
    batches = defaultdict(list)
    for job in jobs:
        batches[job.packages, job.files].append(job)
    pending = list(batches.values())
    outcomes: dict[Job, Outcome] = {}
    while pending:
        batch = pending.pop()
        with create_temporary_directory() as directory:
            settled = _draw_batch(batch, directory)
        outcomes |= settled
        rest = [job for job in batch if job not in settled]
        if settled:
            pending += [rest] if rest else []
        else:
            pending += [rest[: len(rest) // 2], rest[len(rest) // 2 :]]
    return outcomes


def _draw_batch(jobs: list[Job], folder: Path) -> dict[Job, Outcome]:
    """TeX stops at the first error. Nothing is settled if it is unclear which job is to blame."""
    try:
        write_inputs(jobs, folder)
        programs.run(_LATEX, folder, _CONFINED, runs=len(jobs))
    except (CannotShowError, OSError) as error:
        return {jobs[min(_count_done(folder), len(jobs) - 1)]: CannotShowError(str(error))}
    done = min(_count_done(folder), len(jobs))
    try:
        _refuse_outside_reads(folder)
        outcomes = dict(zip(jobs, _pages(folder, done), strict=False))
    except CannotShowError as error:
        return {jobs[0]: error} if len(jobs) == 1 else {}
    if done < len(jobs):
        outcomes[jobs[done]] = CannotShowError(_last_error(folder))
    return outcomes


def _count_done(folder: Path) -> int:
    return len(list(folder.glob("ntc-done-*.txt")))


def _refuse_outside_reads(folder: Path) -> None:
    """TeX's own `openin_any` lets `~/…` through, and newer releases ignore it altogether."""
    record = folder / "ntc.fls"
    if not record.is_file():
        raise CannotShowError("LaTeX did not start")
    for line in record.read_text(encoding="utf-8", errors="replace").splitlines():
        if line.startswith("INPUT "):
            file = Path(os.path.normpath(folder / line.removeprefix("INPUT ")))
            is_ours = file.resolve().is_relative_to(folder.resolve())
            if not is_ours and not _INSTALLATION.search(str(file.parent)):
                raise CannotShowError("it reads a file outside the project")


def _last_error(folder: Path) -> str:
    log = folder / "ntc.log"
    if not log.is_file():
        return "LaTeX did not start"
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _END_OF_LOG))
        text = file.read().decode(errors="replace")
    errors = [
        (message, context)
        for message, context in re.findall(r"^! (.*)\n(.*)", text, re.MULTILINE)
        if not message.startswith(("Emergency stop", " ==>"))
    ]
    if not errors:
        return "LaTeX stopped early"
    message, context = errors[-1]
    if message.startswith("Undefined control") and (names := re.findall(r"\\[A-Za-z@]+", context)):
        return f"{names[-1]} is not defined"
    return f'LaTeX says "{message.strip().rstrip(".")[:200]}"'


def _pages(folder: Path, count: int) -> list[Outcome]:
    if count == 0:
        return []
    programs.run(_DVISVGM, folder, {"TMPDIR": str(folder)}, runs=count)
    files = sorted(folder.glob("ntc-page-*.svg"))
    if len(files) != count:
        raise CannotShowError("dvisvgm did not make one picture of it")
    return [_finished(parse_clean(file.read_bytes())) for file in files]


def _finished(root: Element) -> Outcome:
    left, top, width, height = map(float, root.get("viewBox", "0 0 0 0").split())
    if width <= 0 or height <= 0:
        return CannotShowError("it draws nothing")
    width, height = width + 2 * _MARGIN, height + 2 * _MARGIN
    root.set("viewBox", f"{left - _MARGIN:.2f} {top - _MARGIN:.2f} {width:.2f} {height:.2f}")
    root.set("width", str(round(width * _PIXELS_PER_POINT)))
    root.set("height", str(round(height * _PIXELS_PER_POINT)))
    _renumber(root)
    return serialise(root)


def _renumber(root: Element) -> None:
    """dvisvgm's ids depend on the rest of the batch, and the order of its glyphs on chance."""
    names: dict[str, str] = {}

    def rename(old: str) -> str:
        return names.setdefault(old, f"i{len(names)}")

    def visit(part: Element) -> None:
        for element in part.iter():
            for name, value in element.items():
                if name == "id":
                    element.set(name, rename(value))
                elif name.endswith("href") or "url(" in value:
                    element.set(name, _REFERENCE.sub(lambda match: rename(match[0]), value))

    definitions = root.findall(SVG + "defs")
    for part in root:
        if part not in definitions:
            visit(part)
    for part in definitions:
        part[:] = sorted(part, key=lambda child: names.get(child.get("id", ""), "~"))
        visit(part)
