import json

import pytest

from notes2cards.model.resolver import ReadOptions
from notes2cards.model.source import Source
from notes2cards.project.files import Files
from notes2cards.project.resolver import ProjectResolver
from notes2cards.readers.formats import read_note
from tests.support.notes import write_files
from tests.support.outline import outline, outline_of, read_markdown

CALLOUT = "> [!def] A\n> a"
PICTURES = dict.fromkeys(["a/f.png", "b/f.png", "files/My Plot.WEBP", "d.excalidraw.svg"], b"")


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "![[my plot.webp#invert|400]]": "image(files/My Plot.WEBP 400px)",
        "$$x$$![[My Plot.WEBP|A plot|center|40x30]]": "⟨$$x⟩image(files/My Plot.WEBP 40px)",
        "![](a/f.png)![b|20](b/f.png)": "image(a/f.png)image(b/f.png 20px)",
        "![](My%20Plot.WEBP)": "image(files/My Plot.WEBP)",
        "![[d.excalidraw]]": "image(d.excalidraw.svg)",
        "![[c/f.png]]": "image(None)",
        "![](https://x.org/a/f.png)": "image(None)",
    }.items(),
)
def test_pictures_are_found_as_obsidian_finds_them(text, expected):
    assert outline_of(text, PICTURES) == expected


def test_the_nearest_of_equal_names_is_taken():
    assert outline_of("![[f.png]]", PICTURES, name="b/c/note.md") == "image(b/f.png)"


def test_a_picture_that_cannot_be_packed_is_reported():
    document = read_markdown("![[gone.png]] ![](https://x.org/a.png) ![](../../etc/x.png)")
    codes = [note.code for note in document.diagnostics]
    assert codes == ["missing-image", "remote-image", "missing-image"]


BAYES = """---
tags: stats
---
Intro. ^ab12

## Rule: $p$
> [!thm] Bayes
> $\\own$ holds

^thm

- one
- two ^item
### Below
It is {{c1::so}}. %%private%%

%%ANKI
Basic
Hidden?
Back: Yes
END%%
## Other
$\\newcommand{\\own}{y}$
"""
THEOREM = "theorem[Bayes]^thm(⟨$y⟩ holds)"


@pytest.mark.parametrize(
    ("target", "expected"),
    {
        "Bayes#^ab12": "Intro.",
        "bayes#^thm|alias": THEOREM,
        "stats/Bayes.md#^item": "two",
        "Bayes#Rule $p$#Below": "heading(Below) ¶ card(It is so.)",
        "Bayes#Other": "heading(Other)",
        "#^own": "Mine.",
        "Short": "All of it.",
    }.items(),
)
def test_an_embed_stands_in_the_card(target, expected):
    others = {"stats/Bayes.md": BAYES, "Short.md": "---\na: b\n---\nAll of it."}
    text = f"> [!def] A\n> See ![[{target}]] too\n\nMine. ^own"
    assert outline_of(text, others) == f"definition[A](See ¶ embed({expected}) ¶ too) ¶ Mine."


def test_outside_a_card_an_embed_is_a_mention():
    assert outline_of("![[B]]", {"B.md": CALLOUT}) == "link(B)"


def chain(length, copies):
    return {f"{i}.md": f"![[{i + 1}]] " * copies for i in range(length)} | {f"{length}.md": "end"}


@pytest.mark.parametrize(
    ("others", "code"),
    [
        ({}, "missing-embed"),
        ({"0.md": "![[1]]", "1.md": "![[0]]"}, "embed-cycle"),
        ({"0.md": "![[note]]"}, "embed-cycle"),
        (chain(20, 1), "too-deep"),
        (chain(14, 9), "too-large"),
    ],
)
def test_an_embed_that_cannot_be_followed_is_reported_in_the_note(others, code):
    document = read_markdown("> [!def] A\n> ![[0]]", others)
    assert {(note.code, note.span.path) for note in document.diagnostics} == {(code, "note.md")}


@pytest.mark.parametrize(
    "others",
    [
        {"preamble.sty": "\\require{physics}\n\\newcommand{\\own}{y} % mine"},
        {"setup/preamble.sty": "\\def\\own{y}"},
        {"Macros.md": "$$\n\\newcommand{\\own}{y}\n$$"},
        {"x/Lecture.md": "> $\\def\\own{y}$\n\n`$\\def\\own{z}$`"},
        {"x/Lecture.md": "%% $\\def\\own{y}$ %%"},
        {"preamble.sty": "\\def\\own{y}", "Lecture.md": "$\\def\\own{z}\\def\\odd{}$"},
        {
            ".obsidian/plugins/obsidian-latex/data.json": '{"preamblePath": "x/mine.sty"}',
            "x/mine.sty": "\\def\\own{y}",
        },
    ],
)
def test_macros_hold_across_the_vault(others):
    assert outline_of("$\\own$", others, name="a/note.md") == "⟨$y⟩"


def test_a_notes_own_macro_wins_wherever_it_is_defined():
    others = {"preamble.sty": "\\def\\own{z}"}
    assert outline_of("$\\own$ $\\newcommand{\\own}{y}$", others) == "⟨$y⟩"


def test_a_given_preamble_wins_over_the_vaults():
    preambles = (Source("p.tex", "\\def\\own{y}"),)
    assert outline_of("$\\own$", {"preamble.sty": "\\def\\own{z}"}, preambles=preambles) == "⟨$y⟩"


def test_only_a_note_named_for_macros_can_change_a_standard_command_elsewhere():
    text, change = "$\\vec{a} \\RR$", "$\\renewcommand{\\vec}{\\hat}$"
    assert "\\vec" in outline_of(text, {"Lecture.md": change})
    assert "\\hat" in outline_of(text, {"Preamble.md": change})


def test_one_vault_does_not_lend_macros_to_another():
    others = {"a/.obsidian/app.json": "{}", "ab/.obsidian/app.json": "{}"}
    others |= {"ab/Macros.md": "$\\def\\own{y}$", "ab/preamble.sty": "\\def\\own{y}"}
    document = read_markdown("$\\own$", others, name="a/note.md")
    assert [note.code for note in document.diagnostics] == ["unknown-command"]


@pytest.mark.parametrize(
    ("change", "outdates"),
    [
        ({"b.md": "Other words, $\\def\\own{y}$"}, False),
        ({"new.md": "A new note."}, False),
        ({".obsidian/app.json": '{"vimMode": true}'}, False),
        ({"b.md": "Words, $\\def\\own{z}$"}, True),
    ],
)
def test_a_note_depends_on_other_notes_definitions_alone(tmp_path, change, outdates):
    write_files(tmp_path, {"a.md": "$\\own$", "b.md": "Words, $\\def\\own{y}$"})
    resolver = ProjectResolver(Files(tmp_path))
    with resolver.recording() as asked:
        read_note(resolver.read("a.md"), resolver, ReadOptions())
    write_files(tmp_path, change)
    assert ProjectResolver(Files(tmp_path)).unchanged(asked) != outdates


@pytest.mark.parametrize(
    ("name", "file", "settings"),
    [
        ("Forms/a.md", "templates.json", {"folder": "Forms/"}),
        ("x/y/a.md", "plugins/templater-obsidian/data.json", {"templates_folder": "x/y"}),
        ("Day.md", "daily-notes.json", {"template": "Day"}),
        ("Old/a.md", "app.json", {"userIgnoreFilters": ["Old/"]}),
        ("a draft.md", "app.json", {"userIgnoreFilters": ["/(/", "/draft/"]}),
        ("99 Templates/a.md", "app.json", []),
        ("a.excalidraw.md", "app.json", {}),
    ],
)
@pytest.mark.parametrize("vault", ["", "vault/"])
def test_templates_and_excluded_files_give_nothing(vault, name, file, settings):
    others = {f"{vault}.obsidian/app.json": "{", f"{vault}.obsidian/{file}": json.dumps(settings)}
    assert outline_of(CALLOUT, others, name=vault + name) == ""
    assert outline_of(CALLOUT, others, name=f"{vault}Formsheet.md") == "definition[A](a)"


@pytest.mark.parametrize(
    "text",
    [
        f"---\nnotes2cards: false\n---\n{CALLOUT}",
        f"---\nflashcards: no\n---\n{CALLOUT}",
        f"---\n\nexcalidraw-plugin: parsed\n---\n{CALLOUT}",
        "> [!def] <% tp.file.title %>\n> Fill in",
        "> [!def] {{title}}\n> Fill in",
    ],
)
def test_a_note_or_callout_can_be_no_source_of_cards(text):
    assert outline_of(text) == ""


@pytest.mark.parametrize(
    "tags", ["[a/b, c]", "a/b, c", "#a/b #c", "\n  - '#a/b'\n  - c", "\n- a/b\n- flashcards\n- c"]
)
def test_front_matter_sets_deck_and_tags_despite_a_slip_elsewhere(tags):
    text = f'---\nup: [[A]]: "\ndeck: Maths::2026\ntags: {tags}\nlang: fr-CA\n---\n{CALLOUT}'
    document = read_markdown(text)
    assert (document.deck, document.tags) == (("Maths", "2026"), ("a::b", "c"))
    assert (document.language, outline(document.children)) == ("fr", "definition[A](a)")


def test_a_divider_on_the_first_line_is_no_front_matter():
    assert outline_of(f"---\n{CALLOUT}\n---") == "divider() ¶ definition[A](a) ¶ divider()"


def test_strict_line_breaks_join_lines():
    assert outline_of("a\nb", {".obsidian/app.json": '{"strictLineBreaks": true}'}) == "a b"
