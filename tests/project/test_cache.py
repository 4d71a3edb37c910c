import io
import os
import random
import subprocess
import sys
import time

import pytest
from PIL import Image

from notes2cards.project import batch, cache
from tests.support.commands import checked, run
from tests.support.history import theorem
from tests.support.notes import copy_fixtures, write_files


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return copy_fixtures(tmp_path / "notes")


def outcome(root, *options):
    run(root, "build", "-o", "../deck.apkg", *options)
    return (root.parent / "deck.apkg").read_bytes(), checked(root, *options)


def picture(shade):
    file = io.BytesIO()
    Image.new("L", (4, 4), shade).save(file, "PNG")
    return file.getvalue()


def swap(file, one, other):
    text = file.read_text()
    file.write_text(text.replace(one, other) if one in text else text.replace(other, one))


def toggle(file, content):
    file.unlink() if file.exists() else write_files(file.parent, {file.name: content})


EDITS = [
    lambda root, n: swap(root / "course/chapters/priors.tex", "r = 0,", "r = 2, "),
    lambda root, n: swap(root / "course/inference.tex", "\\mathbb{P}", "\\mathsf{P}"),
    lambda root, n: swap(root / "course/inference.tex", "{Lemma}", "{Remark}"),
    lambda root, n: swap(root / "course/inference.tex", "\\input{chapters/moments}", "%%%"),
    lambda root, n: (root / "course/figures/posterior.png").write_bytes(picture(n)),
    lambda root, n: toggle(root / "vault/Calculus/plot.png", picture(n)),
    lambda root, n: toggle(root / "preamble.sty", f"\\newcommand{{\\own}}{{{n}}}"),
    lambda root, n: write_files(root, {"vault/part.md": f"Embedded {n} times."}),
    lambda root, n: write_files(root, {"notes2cards.toml": f"macros = '\\def\\set{{{n}}}'"}),
    lambda root, n: write_files(root, {"notes2cards.toml": "kinds = ['theorems']"}),
]


@pytest.mark.parametrize("seed", range(2))
def test_a_cached_run_gives_what_a_fresh_one_gives(notes, seed):
    uses = theorem("Uses", "$\\own + \\set = 3$ ![[plot.png]]\n> ![[part]]")
    write_files(notes, {"vault/uses.md": uses})
    generator = random.Random(seed)
    outcome(notes)
    for edit in generator.sample(EDITS, len(EDITS)):
        edit(notes, generator.randrange(256))
        assert outcome(notes) == outcome(notes, "--no-cache")


def test_only_the_edited_note_is_read_again(notes, monkeypatch):
    outcome(notes)
    read, analyse = [], batch.analyse
    monkeypatch.setattr(
        batch, "analyse", lambda p, path, *rest: read.append(path) or analyse(p, path, *rest)
    )
    swap(notes / "course/chapters/moments.tex", "A fair die", "One fair die")
    swap(notes / "vault/Calculus/Derivatives.md", "the chord", "the secant")
    run(notes, "build")
    assert read == ["course/chapters/moments.tex", "vault/Calculus/Derivatives.md"]


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"mean", b"moan")]
)
def test_a_damaged_cache_is_rebuilt(notes, spoil):
    before = outcome(notes)
    for file in filter(os.path.isfile, cache.cache_folder().rglob("*")):
        file.write_bytes(spoil(file.read_bytes()))
    assert outcome(notes) == before


def test_a_cache_that_cannot_be_written_is_done_without(notes, tmp_path):
    (tmp_path / "cache").write_text("a file, where a folder should be")
    assert outcome(notes) == outcome(notes, "--no-cache")


def test_no_cache_writes_none(notes):
    outcome(notes, "--no-cache")
    assert not cache.cache_folder().exists()


def test_the_cache_drops_what_is_old_or_too_much(notes, monkeypatch):
    ages = {"a/stale": cache.MAX_AGE + 60, "b/older": 60, "b/newer": 0}
    folder = write_files(cache.cache_folder(), dict.fromkeys(ages, "0123456789"))
    for name, age in ages.items():
        os.utime(folder / name, (time.time() - age,) * 2)
    monkeypatch.setattr(cache, "MAX_BYTES", 15)
    cache.prune()
    assert [file.name for file in folder.glob("*/*")] == ["newer"]


def test_spawned_workers_give_the_same_deck(notes):
    script = (
        "import multiprocessing, notes2cards, notes2cards.project.batch as batch\n"
        "multiprocessing.set_start_method('spawn')\n"
        "batch._CHARACTERS_PER_PROCESS = 1\n"
        "notes2cards.build(output='../spawned.apkg', jobs=2)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=notes, check=True)
    assert (notes.parent / "spawned.apkg").read_bytes() == outcome(notes, "--no-cache")[0]
