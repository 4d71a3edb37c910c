"""Work that is counted, on vaults of two sizes."""

import sys

import pytest

from notes2cards.model.nodes import Embed, Image
from notes2cards.model.resolver import ReadOptions
from notes2cards.project.files import Files
from notes2cards.project.resolver import ProjectResolver
from notes2cards.readers.formats import read_note
from tests.support.latex import nodes_of
from tests.support.notes import read_text, write_files


@pytest.mark.parametrize("note_count", [12, 60])
def test_notes_that_embed_one_another_bring_in_few_copies(note_count):
    def build_note(index):
        first, second = (index + 1) % note_count, (index * 7 + 2) % note_count
        return f"> [!def] Term {index}\n> ![[{first}]] ![[{second}]]\n"

    notes = {f"{index}.md": build_note(index) for index in range(note_count)}
    document = read_text(notes["0.md"], "0.md", notes)
    assert 2 <= len(nodes_of(document, Embed)) <= 2 * min(note_count, 51)
    assert document.diagnostics


def test_snippet_is_shown_wherever_it_is_embedded():
    others = {"a.md": "![[b]] ![[b]]", "b.md": "text"}
    document = read_text("> [!def] Term\n> ![[a]] ![[a]]", "note.md", others)
    assert (len(nodes_of(document, Embed)), document.diagnostics) == (6, ())


def count_calls(root, name, template, note_count):
    """Read notes that each show their own `fig.png`, and return the number of function calls."""
    files = {}
    for index in range(note_count):
        files[f"{index}/{name}"] = template.replace("INDEX", str(index))
        files[f"{index}/images{index}/deep/fig.png"] = ""
    resolver = ProjectResolver(Files(write_files(root, files)))
    call_count = 0

    def count_call(*_):
        nonlocal call_count
        call_count += 1

    for index in range(note_count):
        source = resolver.read(f"{index}/{name}")
        sys.setprofile(count_call if index else None)
        document = read_note(source, resolver, ReadOptions())
        sys.setprofile(None)
        (image,) = nodes_of(document, Image)
        assert image.path == f"{index}/images{index}/deep/fig.png"
    return call_count / (note_count - 1)


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.md", "![[fig.png]]"),
        ("a.md", "![[deep/fig.png]]"),
        ("a.tex", r"\includegraphics{../../imagesINDEX/deep/fig.png}"),
    ],
)
def test_finding_an_image_does_not_grow_with_its_namesakes(tmp_path, name, template):
    few = count_calls(tmp_path / "few", name, template, 10)
    many = count_calls(tmp_path / "many", name, template, 200)
    assert many < 1.1 * few
