"""Findings that a project already had, which `check` leaves out so that only new ones block."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from notes2cards.model.errors import UserError
from notes2cards.model.findings import Finding
from notes2cards.project.atomic import replacing
from notes2cards.project.completeness import is_read_failure
from notes2cards.project.decoding import composed, read_source
from notes2cards.project.note import Note
from notes2cards.project.notices import quoted
from notes2cards.project.project import Project

BASELINE_FILE = "notes2cards.baseline"
_FIRST_LINE = b"# Findings that `notes2cards check` does not report, format 1: file, rule, text.\n"
_MATRIX_SEPARATOR = re.compile(r"&|\\\\|\\(?:begin|end)\{\w+\}")

_Known = tuple[str, str, str]
"""With no line number, so that it outlives edits elsewhere in the file."""


def without_known(project: Project, notes: Sequence[Note]) -> list[Note]:
    """Return `notes` without their recorded findings. Each entry hides one finding."""
    entries: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for path, rule, text in _read(project):
        entries[path].append((rule, text))
    result = []
    for note in notes:
        hidden = _match_entries(project, note.findings, Counter(entries.get(note.path, ())))
        if hidden:
            indices = [index for index in range(len(note.findings)) if index not in hidden]
            kept = {old: new for new, old in enumerate(indices)}
            drafts = tuple(
                replace(draft, flags=tuple(kept[n] for n in draft.flags if n in kept))
                for draft in note.drafts
            )
            note = replace(note, findings=tuple(note.findings[n] for n in kept), drafts=drafts)
        result.append(note)
    return result


def _match_entries(
    project: Project, findings: Sequence[Finding], entries: Counter[tuple[str, str]]
) -> set[int]:
    """Return the indices of the recorded findings.

    An entry's text is a finding's claim, one side of that claim, or the part at fault, because an
    edit elsewhere can change which of them is blamed. Entries for whole claims are matched first.
    """
    texts = [_list_entry_texts(project, finding) for finding in findings if entries]
    matched: set[int] = set()
    for end in (1, None):
        for index, candidates in enumerate(texts):
            keys = [(findings[index].rule, text) for text in candidates[:end]]
            if index not in matched and (key := next((k for k in keys if entries[k]), None)):
                entries[key] -= 1
                matched.add(index)
    return matched


def _list_entry_texts(project: Project, finding: Finding) -> list[str]:
    """If the part at fault is a matrix, 0.1.0 recorded its wrong cell."""
    texts = [quoted(project, span) for span in (*finding.enclosing, finding.span)]
    cells = _MATRIX_SEPARATOR.split(texts[-1]) if r"\begin" in texts[-1] else []
    return texts + [cell.strip() for cell in cells]


def record(project: Project, notes: Sequence[Note]) -> None:
    """Replace what is recorded for those notes that were read, and forget those that are gone."""
    notes = [note for note in notes if not any(map(is_read_failure, note.diagnostics))]
    paths = {note.path for note in notes}
    lines = [key for key in _read(project) if key[0] not in paths and project.files.locate(key[0])]
    lines += [_key(project, note, finding) for note in notes for finding in note.findings]
    with replacing(project.root / BASELINE_FILE) as file:
        file.write(_FIRST_LINE + msgspec.json.Encoder().encode_lines(sorted(lines)))


def _key(project: Project, note: Note, finding: Finding) -> _Known:
    return note.path, finding.rule, quoted(project, (*finding.enclosing, finding.span)[0])


def _read(project: Project) -> list[_Known]:
    """Without a baseline of its own, a project takes its share of the nearest one above it."""
    files = (directory / BASELINE_FILE for directory in (project.root, *project.root.parents))
    if (file := next(filter(Path.exists, files), None)) is None:
        return []
    lines = read_source(file, BASELINE_FILE).lines
    try:
        keys = [msgspec.json.decode(line, type=_Known) for line in lines if line[:1] not in "#"]
    except msgspec.DecodeError:
        raise UserError(
            f"{file} is damaged. Restore it, or delete it and run `check --write-baseline`"
        ) from None
    prefix = composed(project.root.relative_to(file.parent).as_posix() + "/").removeprefix("./")
    return [(key[0][len(prefix) :], key[1], key[2]) for key in keys if key[0].startswith(prefix)]
