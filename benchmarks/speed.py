"""Times notes2cards and its peers side by side, as whole commands.

    python benchmarks/speed.py CORPUS LECTURE TOOLS [SECTION...]

CORPUS holds projects as CORPUS/FORMAT/NAME, and LECTURE is one .tex file. This checkout and the
peers are installed into the folder TOOLS. The sections are peers, check, scale and commands.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from workloads import write_notes

PEERS = ["ankdown==0.7.1", "ankcompiler==0.6.0", "plasTeX==3.1"]
PLASTEX_PARSE = "from plasTeX.TeX import TeX; TeX(file='main.tex').parse()"


class Timing(NamedTuple):
    seconds: float
    megabytes: float


class Bench:
    def __init__(self, tools, scratch):
        self.scratch = scratch
        self.ours = install(tools / "ours", Path(__file__).parents[1]) / "notes2cards"
        self.peers = install(tools / "peers", *PEERS)
        folders = {"XDG_CACHE_HOME": scratch / "cache", "XDG_STATE_HOME": scratch / "state"}
        self.environment = os.environ | folders | {"TMPDIR": scratch}

    def notes(self, syntax, count, per_file=100):
        folder = self.scratch / f"{syntax}-{count}-{per_file}"
        return folder if folder.exists() else write_notes(folder, syntax, count, per_file)

    def time(self, folder, *command, before=lambda: None, runs=5):
        """The best time, and the memory of the largest process."""
        timings = []
        for _ in range(runs):
            before()
            started, quiet = time.perf_counter(), subprocess.DEVNULL
            process = subprocess.Popen(
                command, cwd=folder, env=self.environment, stdout=quiet, stderr=quiet
            )
            _, status, usage = os.wait4(process.pid, 0)
            timings.append(Timing(time.perf_counter() - started, usage.ru_maxrss / 1024))
            if os.waitstatus_to_exitcode(status) > ("check" in command):
                sys.exit(f"{command} failed in {folder}")
        return min(timings)

    def cold(self, folder, *arguments, runs=5):
        """With no cache and no ledger."""

        def forget():
            (folder / "notes2cards.lock").unlink(missing_ok=True)
            for name in ("cache", "state"):
                shutil.rmtree(self.scratch / name, ignore_errors=True)

        return self.time(folder, self.ours, *arguments, before=forget, runs=runs)

    def after_edit(self, folder, note, *arguments, old=" is ", runs=5):
        """With the cache of a run that came before one small edit."""
        self.time(folder, self.ours, *arguments, runs=1)

        def edit():
            note.write_text(note.read_text().replace(old, f"{old}truly ", 1))

        return self.time(folder, self.ours, *arguments, before=edit, runs=runs)

    def require_cards(self, folder, count):
        command = [self.ours, "list", "--no-check", "--format", "json"]
        listing = subprocess.check_output(command, cwd=folder, env=self.environment)
        if len(json.loads(listing)["cards"]) != count:
            sys.exit(f"{folder} did not give {count} cards")


def install(venv, *packages):
    if not venv.exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run(
        [venv / "bin/pip", "install", "--quiet", *packages], check=True, capture_output=True
    )
    return venv / "bin"


def in_turns(*measures, rounds=5):
    """The best of each. Taking turns spreads a busy spell of the machine over all of them."""
    timings = [[measure() for measure in measures] for _ in range(rounds)]
    return [min(column) for column in zip(*timings, strict=True)]


def show(work, ours, **others):
    against = [
        f"{name} {t.seconds:.2f} s ({t.seconds / ours.seconds:.2f}×)" for name, t in others.items()
    ]
    print(f"{work}: {ours.seconds:.2f} s, {ours.megabytes:.0f} MB", *against, sep="; ", flush=True)


def peers(bench, corpus, lecture):
    callouts, latex, tools = (
        bench.notes("callouts", 10_000),
        bench.notes("latex", 3_000),
        bench.peers,
    )
    bench.require_cards(callouts, 10_000)
    bench.require_cards(latex, 3_000)
    plain, marked = bench.notes("ankdown", 10_000), bench.notes("ankcompiler", 10_000)
    ankdown, rebuild, cold, checked, one_lecture = in_turns(
        lambda: bench.time(plain, tools / "ankdown", "-r", ".", "-p", "a.apkg", runs=2),
        lambda: bench.after_edit(callouts, callouts / "part50.md", "build", runs=2),
        lambda: bench.cold(callouts, "build", "--no-check", runs=2),
        lambda: bench.cold(callouts, "build", runs=1),
        lambda: bench.cold(lecture.parent, "check", lecture, runs=2),
    )
    ankcompiler = bench.time(marked, tools / "ankc", "build", "--all", runs=2)
    plastex, cold_latex = in_turns(
        lambda: bench.time(latex, tools / "python", "-c", PLASTEX_PARSE, runs=1),
        lambda: bench.cold(latex, "build", "--no-check", runs=2),
    )
    show("Rebuild of 10,000 callouts after one edit", rebuild, ankdown=ankdown)
    show("Cold build of them, unchecked", cold, ankdown=ankdown, ankcompiler=ankcompiler)
    show("Cold build of them, checked", checked)
    show("Cold build of 3,000 LaTeX cards, unchecked", cold_latex, plasTeX=plastex)
    show("Cold check of one lecture", one_lecture, ankdown=ankdown)


def check(bench, corpus, lecture):
    def notes_in(folder):
        return [file for file in folder.rglob("*") if file.suffix in (".tex", ".md")]

    def size(folder):
        return sum(file.stat().st_size for file in notes_in(folder))

    whole = bench.cold(corpus, "check", runs=3)
    show(f"Cold check of the corpus, {size(corpus) / 1000 / whole.seconds:.0f} KB/s", whole)
    project = max(corpus.glob("*/*"), key=size)
    (project / "notes2cards.toml").touch()
    note = sorted(notes_in(project), key=lambda file: file.stat().st_size)[
        len(notes_in(project)) // 2
    ]
    alone = bench.scratch / "alone"
    alone.mkdir()
    by_itself = bench.after_edit(alone, Path(shutil.copy(note, alone)), "check", note.name)
    changed = bench.after_edit(project, note, "check", note)
    show(f"Check of the changed {project.name}/{note.name}", changed, alone=by_itself)


def scale(bench, corpus, lecture):
    for syntax in ("callouts", "latex"):
        for layout, per_file in (("100 to a file", 100), ("in one file", 100_000)):
            small, large = (
                bench.cold(bench.notes(syntax, count, per_file), "build", runs=1)
                for count in (10_000, 100_000)
            )
            growth = f"{large.seconds / small.seconds:.1f}× the time of 10,000"
            show(f"Cold build of 100,000 {syntax} cards {layout}, {growth}", large)


def commands(bench, corpus, lecture):
    for arguments in (["--help"], ["explain", "wrong-sum"]):
        show(" ".join(arguments), bench.time(bench.scratch, bench.ours, *arguments))
    runs = [["build", "-o", f"../out.{suffix}"] for suffix in ("apkg", "md", "html", "json")]
    runs += [["check", "--format", form] for form in ("full", "json", "sarif")]
    runs += [["list"], ["list", "--format", "json"]]
    for arguments in runs:
        timings = []
        for count in (100, 10_000):
            notes = bench.notes("callouts", count)
            timings.append(bench.cold(notes, *arguments, runs=3))
            timings.append(bench.after_edit(notes, notes / "part0.md", *arguments, runs=3))
        figures = "100 cards {:.2f} s cold, {:.2f} s after an edit; 10,000 cards {:.2f} s, {:.2f} s"
        print(*arguments, figures.format(*(timing.seconds for timing in timings)), flush=True)


def main(corpus, lecture, tools, *names):
    sections = {section.__name__: section for section in (peers, check, scale, commands)}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        bench = Bench(Path(tools).resolve(), scratch)
        copy = shutil.copytree(corpus, scratch / "corpus", symlinks=True)
        (scratch / "lecture").mkdir()
        note = Path(shutil.copyfile(lecture, scratch / "lecture/lecture.tex"))
        for name in names or sections:
            sections[name](bench, copy, note)


if __name__ == "__main__":
    main(*sys.argv[1:])
