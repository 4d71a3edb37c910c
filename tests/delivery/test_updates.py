"""A package updates a card when its question, its answer or its flag changes, and only then."""

import os
import time

import pytest

from tests.support.anki_delivery import format_question
from tests.support.commands import commit, git, run

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="2"/></svg>'
NOTE = """\
---
tags: [exam]
---
# Sequences

> [!theorem] Squeeze
> A sequence between two others with limit $x^{2}y$ has *that* limit
> too, see [the book](https://example.org/1). ![[plot.svg]]

> [!proof]
> Both differences are small.

> [!question] What is seven times eight?
> $7 \\times 8 = 54$

> [!card] Sums
> The ==sum== of two convergent sequences converges.
"""
PATH = "analysis/week/limits.md"


@pytest.fixture
def marked(delivery):
    delivery.write({PATH: NOTE, "plot.svg": PICTURE})
    delivery.build_and_import()
    assert len(delivery.anki.notes()) == 3
    delivery.mark_all_notes()
    return delivery


def rename_path(delivery, old, new):
    (delivery.root / old).rename(delivery.root / new)


def rename_picture(delivery):
    rename_path(delivery, "plot.svg", "figure.svg")
    delivery.replace_text(PATH, "plot.svg", "figure.svg")


METADATA_CHANGES = {
    "heading": lambda d: d.replace_text(PATH, "# Sequences", "# Convergence\n## Basics"),
    "file": lambda d: rename_path(d, PATH, "analysis/week/convergence.md"),
    "directory": lambda d: rename_path(d, "analysis/week", "analysis/term"),
    "course": lambda d: rename_path(d, "analysis", "calculus"),
    "tags": lambda d: d.replace_text(PATH, "[exam]", "[resit]"),
    "picture name": rename_picture,
}


@pytest.mark.parametrize("change", METADATA_CHANGES)
def test_a_change_around_a_card_keeps_the_users_tags(marked, change):
    METADATA_CHANGES[change](marked)
    marked.build_and_import()
    assert (marked.get_overwritten_ids(), len(marked.anki.notes())) == (set(), 3)


def test_renaming_a_latex_section_and_file_and_reflowing_lines_keeps_the_users_tags(delivery):
    theorem = "\\begin{theorem}[Rolle]\nSome tangent is horizontal.\n\\end{theorem}\n"
    delivery.write({"ch1.tex": "\\section{Derivatives}\n" + theorem})
    delivery.build_and_import()
    delivery.mark_all_notes()
    (delivery.root / "ch1.tex").unlink()
    delivery.write({"slopes.tex": "\\section{Slopes}\n" + theorem.replace(" is ", "\n  is ")})
    delivery.build_and_import()
    assert (delivery.get_overwritten_ids(), len(delivery.anki.notes())) == (set(), 1)


def test_sync_delivers_what_the_package_left(marked):
    METADATA_CHANGES["heading"](marked)
    METADATA_CHANGES["tags"](marked)
    marked.build_and_import()
    marked.clock_offset = 0
    marked.sync()
    note = marked.get_note("Squeeze")
    assert "Convergence" in note.fields["Context"]
    assert {"marked", "resit", "exam"} & {*note.tags} == {"marked", "resit"}


@pytest.mark.parametrize(
    ("front", "path", "old", "new"),
    [
        ("Squeeze", PATH, "two others", "two bounds"),
        ("Squeeze", PATH, "x^{2}y", "x^{2y}"),
        ("Squeeze", PATH, "*that*", "**that**"),
        ("Squeeze", PATH, "org/1", "org/2"),
        ("Squeeze", PATH, "are small", "are tiny"),
        ("Squeeze", PATH, "[!theorem]", "[!lemma]"),
        ("Squeeze", PATH, "plot.svg", "plot.svg|200"),
        ("Squeeze", "plot.svg", 'r="2"', 'r="3"'),
        ("seven", PATH, "54", "56"),
        ("seven", "notes2cards.toml", "[sync]", "ignore-rules = ['false-arithmetic']\n[sync]"),
        ("Sums", PATH, "==sum== of two", "==sum of two=="),
    ],
)
def test_each_visible_change_updates_its_card_alone(marked, front, path, old, new):
    before = marked.get_note(front)
    marked.replace_text(path, old, new)
    marked.build_and_import()
    assert marked.get_overwritten_ids() == {before.guid}
    assert marked.anki.note(before.guid).back != before.back


@pytest.mark.parametrize(("old", "new", "expected"), [("13", "17", "17"), ("s 4", "s 6", "is 18")])
def test_a_flag_is_updated_when_a_line_of_its_claim_changes(delivery, old, new, expected):
    flashcard = "\\begin{flashcard}\nThe area is \\cloze{a product}.\n\\end{flashcard}\n"
    example = f"\\begin{{example}}\nWe have $3 \\times 4\n= 13$.\n{flashcard}\\end{{example}}\n"
    delivery.write({"a.tex": example})
    delivery.build_and_import()
    delivery.replace_text("a.tex", old, new)
    delivery.build_and_import()
    assert expected in delivery.get_note("The area").fields["Warning"]


@pytest.mark.parametrize("differences", [("html",), ("messages",), ("html", "messages")])
def test_a_later_version_updates_only_the_edited_card(marked, upgrade, differences):
    upgrade(*differences)
    METADATA_CHANGES["heading"](marked)
    marked.build("--locked", "--no-cache", status=2)
    marked.replace_text(PATH, "are small", "are tiny")
    marked.build_and_import("--no-cache")
    assert marked.get_overwritten_ids() == {marked.get_note("Squeeze").guid}


def test_a_later_version_does_not_outdate_the_ledger(marked, upgrade):
    ledger = (marked.root / "notes2cards.lock").read_bytes()
    upgrade("html", "messages")
    marked.build("--locked", "--no-cache")
    assert (marked.root / "notes2cards.lock").read_bytes() == ledger


def test_a_later_tree_with_the_same_html_updates_nothing(marked, monkeypatch):
    from notes2cards.model.nodes import Text
    from notes2cards.project.revision import RevisionHasher

    serialize_nodes = RevisionHasher._serialize_nodes
    monkeypatch.setattr(
        RevisionHasher,
        "_serialize_nodes",
        lambda self, nodes, tokens: serialize_nodes(self, (*nodes, Text(None, "x")), tokens),
    )
    marked.build_and_import("--no-cache")
    assert marked.get_overwritten_ids() == set()


def test_reverting_a_renamed_heading_keeps_the_users_tags(marked):
    commit(marked.root)
    METADATA_CHANGES["heading"](marked)
    marked.build()
    commit(marked.root)
    git(marked.root, "revert", "--no-edit", "HEAD")
    marked.build_and_import()
    assert marked.get_overwritten_ids() == set()


def test_a_deck_built_from_a_new_markdown_export_updates_only_the_edited_card(delivery, tmp_path):
    delivery.write({"a.md": format_question("First?", "One.") + format_question("Second?")})
    (shared := tmp_path / "shared").mkdir()

    def import_export(modified_at):
        run(delivery.root, "build", "-o", shared / "cards.md")
        os.utime(shared / "cards.md", (modified_at, modified_at))
        run(shared, "build", "cards.md", "-o", delivery.package)
        delivery.anki.import_package(delivery.package)

    import_export(time.time() - 900)
    first_id = delivery.get_note("First").guid
    delivery.mark_all_notes()
    delivery.col.db.execute("update notes set mod = mod - 500")
    delivery.replace_text("a.md", "One.", "Just one.")
    import_export(time.time())
    assert delivery.get_overwritten_ids() == {first_id}
