# ruff: noqa: E501
import random

import pytest

from notes2cards.model.mapped import COPIED
from notes2cards.model.nodes import Math, Parent, Text
from notes2cards.model.resolver import ReadOptions
from notes2cards.model.source import Source
from notes2cards.model.tree import is_inline, walk
from notes2cards.project.files import Files
from notes2cards.project.resolver import ProjectResolver
from notes2cards.readers.formats import read_note
from tests.support.outline import outline, outline_of, read_markdown

PIECES = [
    *["\n", "\n\n", "\n> ", "\n>", "\n> > ", "\n> [!thm] ", "\n> [!card] ", "\n- ", "\n\t", "\n1. "],
    *["\n# ", "$", "$$", "$x$", "$$y$$", "\\", "\\(", "\\)", "\\cloze{", "{", "}", "}}", "{{c1::"],
    *["::", "\n?\n", "*", "**", "_", "==", "`", "\n```\n", "\n```ad-thm\n", "\n```anki\n", "\n---\n"],
    *["%%", "<!--", "-->", "[[", "]]", "![[", "#^a", " ^a\n", "|", "\n|a|\n|-|\n", "[", "](", ")"],
    *["[^1]", "\n[^1]: ", "^[", "<b>", "</b>", "\n<table><tr><td>", "</table>", "&amp;", " #card"],
    *["\nSTART\nCloze\n", "\nBack: ", "\nEND\n", "#flashcards ", "`\\begin{proof}`", "\n<!--ID: 1-->"],
    *[" ", "a", "Word ", "5", "é", "\xa0"],
]  # fmt: skip


def test_any_input_gives_a_sound_tree_that_maps_back(tmp_path):
    resolver, chance = ProjectResolver(Files(tmp_path)), random.Random(1)
    for _ in range(4000):
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 30)))
        for node in walk(read_note(Source("a.md", text), resolver, ReadOptions()).children):
            written = text[node.span.start : node.span.end]
            assert 0 <= node.span.start <= node.span.end <= len(text), text
            if isinstance(node, Text) and len(node.text) == len(written):
                assert node.text == written, text
            elif isinstance(node, Parent):
                assert len(set(map(is_inline, node.children))) <= 1, text
            elif isinstance(node, Math):
                for offset, start, end in node.tex.pieces:
                    assert end != COPIED or node.tex.text[offset] == text[start], text


@pytest.mark.parametrize("marker", [">", "> ", "- ", "> 1. "])
def test_deep_nesting_is_refused_and_the_rest_is_read(marker):
    document = read_markdown(marker * 50_000 + "a\n\n> [!def] A\n> a")
    assert [(note.code, note.loses_cards) for note in document.diagnostics] == [("too-deep", True)]
    assert outline(document.children[-1:]) == "definition[A](a)"


@pytest.mark.parametrize("opener", ["{{c1::", "^[", "[[", "[a](", "<em>", "*a ", "$\\text{", "\\("])
def test_thousands_of_openers_leave_the_rest_readable(opener):
    assert outline_of(opener * 5_000 + "\n\n> [!def] A\n> a").endswith("definition[A](a)")


def test_control_characters_cannot_pose_as_masks():
    assert outline_of("a\x01\x07\x07b\x03") == "a   b"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("> ", ">\t"),
        lambda text: text.replace("> ", ">\xa0"),
        lambda text: text.replace("é", "e\u0301"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    text = "---\ndeck: A\n---\n> [!théorème] A\n> $$\n> x\n> $$\n> - b\n^id\n"
    assert outline_of(saved(text)) == "theorem[A]^id(⟨$$x⟩ ¶ itemlist(item(b)))"
