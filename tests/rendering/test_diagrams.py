"""Diagrams, drawn by the real TeX."""

import io
import re
import tempfile
from pathlib import Path

import pytest
from PIL import Image as Pixels

from notes2cards.media import programs
from notes2cards.media.toolchain import has_tex, toolchain
from notes2cards.model.nodes import Diagram
from notes2cards.writers.fields import render_fields
from notes2cards.writers.note_type import style_sheet
from tests.support.notes import write_files
from tests.support.rendering import SPAN, card, paragraph

needs_tex = pytest.mark.skipif(not has_tex(), reason="latex or dvisvgm is not on PATH")
ARROW = Diagram(SPAN, "tikz", r'\begin{tikzcd} A \ar[r, "σ"] & B \end{tikzcd}')


def xy(entry, preamble=""):
    """The quickest kind to draw."""
    return Diagram(SPAN, "xy", rf"\xymatrix{{{entry} \ar[r] & B}}", preamble)


@pytest.fixture
def runs(monkeypatch):
    started, run = [], programs.run

    def counted(command, *arguments, **options):
        started.append(command[0])
        run(command, *arguments, **options)

    monkeypatch.setattr(programs, "run", counted)
    return started


def messages(store):
    return [diagnostic.message for diagnostic in store.diagnostics]


def width(media):
    return int(re.search(r'<svg[^>]* width="(\d+)"', Path(media.file).read_text())[1])


@needs_tex
def test_a_diagram_is_cropped_and_visible_by_day_and_by_night(store, reviewer):
    fields, (media,) = render_fields(card(prompt=(paragraph(ARROW),)), store)
    assert 80 < width(media) < 140
    file = Path(media.file)
    html = f'<div class="n2c">{fields.front.replace(media.name, file.name)}</div>'
    for night in (False, True):
        assert reviewer.show([html], style_sheet(), file.parent, night)[0].faults == []
        shot = Pixels.open(io.BytesIO(reviewer.page.locator("img").screenshot())).convert("L")
        darkest, lightest = shot.getextrema()
        assert lightest - darkest > 120


@needs_tex
def test_a_batch_is_one_run_and_gives_the_bytes_of_a_run_alone(
    new_store, runs, tmp_path, monkeypatch
):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    diagrams = xy(r"\mine", r"\newcommand\mine{\mathbb{X}}"), xy(r"\mine", r"\newcommand\mine{y}")
    together = new_store()
    together.prepare(diagrams)
    first, second = map(together.picture, diagrams)
    assert runs == ["latex", "dvisvgm"]
    assert new_store("other").picture(diagrams[1]).name == second.name != first.name
    assert list(scratch.iterdir()) == []


@needs_tex
def test_the_cache_saves_a_run_unless_it_is_damaged(new_store, runs):
    media = new_store().picture(xy("A"))
    content = Path(media.file).read_bytes()
    assert new_store().picture(xy("A")) == media and len(runs) == 2
    Path(media.file).write_text("garbage")
    assert Path(new_store().picture(xy("A")).file).read_bytes() == content


@needs_tex
def test_a_broken_diagram_costs_only_itself(store):
    preamble = r"\usepackage{notinstalled} \nonsense stray words"
    diagrams = tuple(xy(entry, preamble) for entry in ("A", r"\typo", "{", "C"))
    store.prepare(diagrams)
    assert [store.picture(diagram) is not None for diagram in diagrams] == [
        True,
        False,
        False,
        True,
    ]
    assert r"\typo is not defined" in messages(store)[0] and len(messages(store)) == 2


@needs_tex
def test_a_diagram_reads_the_projects_files_and_follows_their_changes(new_store, root):
    widths = []
    for label in ("A", "AAAAAA"):
        write_files(root, {"parts/label.tex": label})
        widths.append(width(new_store().picture(xy(r"\hbox{\input{parts/label}}"))))
    assert widths[0] < widths[1]


@needs_tex
def test_a_diagram_cannot_read_outside_the_project_or_run_a_program(store, root, monkeypatch):
    outside = write_files(root.parent, {"private.tex": "words"})
    (root / "link.tex").symlink_to(outside / "private.tex")
    monkeypatch.setenv("ELSEWHERE", str(outside))
    names = (f"{outside}/private", "../private", "link", r"\string$ELSEWHERE/private")
    reading = tuple(xy(rf"\hbox{{\input{{{name}}}}}") for name in names)
    running = xy(rf"\immediate\write18{{touch {outside}/ran}}A")
    store.prepare((*reading, running))
    assert [store.picture(diagram) for diagram in reading] == [None] * 4
    assert store.picture(running) and not (outside / "ran").exists()


@needs_tex
def test_an_endless_diagram_is_stopped(store, monkeypatch):
    monkeypatch.setattr(programs, "TIME_LIMIT", 1)
    assert store.picture(xy(r"\def\again{\again}\again")) is None
    assert "limit of 1 seconds" in messages(store)[0]


@needs_tex
def test_a_blank_in_a_diagram_is_hidden_on_the_front(store):
    fields, (gap, whole) = render_fields(card(prompt=(paragraph(xy(r"\cloze{WWWWW}")),)), store)
    assert gap.name in fields.front and whole.name in fields.back and width(gap) < width(whole)


def test_without_tex_there_is_a_placeholder_and_one_line_on_what_to_install(store, monkeypatch):
    monkeypatch.setenv("PATH", "")
    fields, media = render_fields(card(prompt=(paragraph(ARROW, xy("A")),)), store)
    assert (fields.front.count("placeholder"), media, toolchain()) == (2, (), "")
    assert len(messages(store)) == 1 and "Install TeX Live" in messages(store)[0]


def test_asymptote_is_never_run(store, runs):
    assert store.picture(Diagram(SPAN, "asymptote", "draw((0,0)--(1,1));")) is None
    assert (runs, store.diagnostics[0].code) == ([], "undrawn-diagram")
