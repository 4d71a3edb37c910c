"""Text that the author does not show reaches no export."""

import zipfile

import pytest

from notes2cards.model.nodes import Diagram
from notes2cards.model.tree import plain_text
from tests.support.commands import listed, run
from tests.support.fronts import callout, make, only_card, statement
from tests.support.latex import document, nodes_of, troubles
from tests.support.notes import read_text, write_files

# Each shows "kept" and hides "secret".
COMMANDS = [
    r"kept\todo[inline]{secret}",
    r"kept\missingfigure{secret}",
    r"kept\pdfcomment[author=secret]{secret {nested}}",
    r"kept\pdfmargincomment{secret}",
    r"\pdfmarkupcomment[markup=Highlight]{kept}{secret}",
    r"\pdftooltip{kept}{secret}",
    r"kept\fxnote{secret}\fxwarning[inline]{secret}\fxerror{secret}\fxfatal{secret}",
    r"\fxnote*{secret}{kept}",
    r"kept\deleted[id=A]{secret}",
    r"\replaced[id=A, comment=secret]{kept}{secret}",
    r"\added[comment={secret}]{kept\deleted{secret}}",
    r"kept\comment{secret}",
    r"kept\DIFdel{secret}",
]
LATEX_ONLY = [
    ("", r"kept\begin{anfxnote}{secret} secret \end{anfxnote}"),
    ("", r"\begin{anfxnote*}{secret}{kept} secret \end{anfxnote*}"),
    ("", r"\begin{pdfsidelinecomment}{secret}kept\end{pdfsidelinecomment}"),
    (r"\FXRegisterAuthor{ab}{anab}{AB}", r"kept\abnote{secret}"),
    (r"\usepackage{changes}", r"\highlight[comment=secret]{kept}"),
    (r"\usepackage{trackchanges}", r"\change[A]{secret}{kept}\remove{secret}\note[A]{secret}"),
    (r"\usepackage{easyReview}", r"\replace{secret}{kept}"),
    (r"\newcommand\ask[1]{\fxnote{#1}}", r"kept\ask{secret}"),
    ("", r"\only<2>{kept}\only<0>{secret}\uncover<beamer:0|handout:0>{secret}"),
    ("", r"kept\begin{invisibleenv}secret\end{invisibleenv}\begin{onlyenv}<0>secret\end{onlyenv}"),
    (r"\excludeversion{draft}", r"kept\begin{draft}secret\end{draft}"),
]
MARKDOWN = [
    'kept<span style="display:none">secret</span>',
    "kept<span style='color: red; DISPLAY : none !important'>secret</span>",
    'kept<span style="visibility: hidden">a <span>secret</span> secret</span>',
    'kept<span style="opacity:0">secret</span><b style="font-size:0px">secret</b>',
    'kept<span hidden>secret $secret$</span><SPAN class=a HIDDEN="">secret</SPAN>',
    "kept\n<div hidden>\n\nsecret\n\n- secret\n</div>",
    'kept<img hidden src="secret.png"><noscript>secret</noscript>',
    "<table><tr><td>kept</td></tr><tr hidden><td>secret</td></tr></table>",
    'kept<span title="a<b>" hidden>secret</span><dialog>secret</dialog><STYLE>secret</style>',
    'kept\n\n[//]: # (secret)\n[comment]: <> "secret"',
    "[[Note|kept%%secret%%]]",
    r"$kept\style{display:none}{secret}\marginpar{secret}$",
]


def get_answer(text, name="note.tex"):
    return plain_text(only_card(text, name).answer)


@pytest.mark.parametrize("command", COMMANDS)
def test_annotation_is_left_out_of_text_and_maths(command):
    assert get_answer(statement("lemma", f"{command} ${command}$", "Zorn")) == "kept $kept$"
    assert get_answer(callout("lemma", f"${command}$", "Zorn"), "a.md") == "$kept$"


@pytest.mark.parametrize(("preamble", "body"), LATEX_ONLY)
def test_package_annotation_is_left_out(preamble, body):
    assert get_answer(document(preamble, statement("lemma", body, "Zorn"))) == "kept"


def test_redaction_leaves_a_bar():
    assert get_answer(statement("lemma", r"By \censor{secret}.", "Zorn")) == "By █████."


def test_own_definition_takes_precedence():
    text = document(
        r"\newcommand\deleted[1]{#1 removed}", statement("lemma", r"\deleted{a}", "Zorn")
    )
    assert get_answer(text) == "a removed"


def test_annotation_is_left_out_of_a_diagram():
    text = r"\begin{tikzpicture}\node{\replaced{kept}{secret}\todo{secret}};\end{tikzpicture}"
    (diagram,) = nodes_of(read_text(text), Diagram)
    assert diagram.code == r"\begin{tikzpicture}\node{kept};\end{tikzpicture}"


@pytest.mark.parametrize("body", MARKDOWN)
def test_hidden_markdown_is_left_out(body):
    assert get_answer(callout("lemma", body, "Zorn"), "a.md").strip("$") == "kept"


@pytest.mark.parametrize(
    "tag", ['span title="hidden"', 'span aria-hidden="true"', 'span style="opacity:0.5"']
)
def test_visible_element_is_kept(tag):
    assert get_answer(callout("lemma", f"<{tag}>kept</span>", "Zorn"), "a.md") == "kept"


def test_hidden_block_gives_no_card():
    assert make(f"<div hidden>\n\n{callout('lemma', 'secret', 'Zorn')}</div>", "a.md") == ([], [])


@pytest.mark.parametrize("output", ["deck.md", "deck.json", "deck.html", "deck.apkg"])
def test_no_export_holds_hidden_text(tmp_path, output):
    formulas = " ".join(f"${command}$" for command in COMMANDS)
    markdown = "\n".join([*MARKDOWN, formulas, "![kept %%secret%%](https://example.org/a.png)"])
    notes = {
        "a.tex": statement("lemma", " ".join([*COMMANDS, formulas]), "Zorn"),
        "b.md": callout("lemma", markdown, "Fatou"),
    }
    run(write_files(tmp_path / "notes", notes), "build", "--no-check", "-o", tmp_path / output)
    content = (tmp_path / output).read_bytes()
    if output.endswith(".apkg"):
        with zipfile.ZipFile(tmp_path / output) as package:
            content = b"".join(map(package.read, package.namelist()))
    assert b"Zorn" in content
    assert b"Fatou" in content
    assert b"secret" not in content


@pytest.mark.parametrize(
    "others",
    [
        {"Diary.md": "---\nnotes2cards: false\n---\nsecret"},
        {"Diary.md": "secret", ".obsidian/app.json": '{"userIgnoreFilters": ["Diary"]}'},
    ],
)
def test_excluded_note_is_not_embedded(tmp_path, others):
    text = callout("lemma", "![[Diary]]", "Zorn")
    assert plain_text(only_card(text, "a.md", others=others).answer) == "Diary"
    (diagnostic,) = listed(write_files(tmp_path, others | {"a.md": text}))["diagnostics"]
    assert "excluded" in diagnostic["message"]


@pytest.mark.parametrize(
    "front_matter",
    [
        '{"notes2cards": false}',
        '{\n\t"title": "a } b",\n\t"meta": {"deck": "x"},\n\t"notes2cards":false\n}',
        '{\n  "notes2cards": false,\n}',
        "{notes2cards: false}",
        '"notes2cards": false',
        "  title: a\n  notes2cards: false",
    ],
)
def test_front_matter_opts_out_in_any_form(front_matter):
    assert make(f"---\n{front_matter}\n---\n" + callout("lemma", "a", "Zorn"), "a.md") == ([], [])


def test_json_front_matter_sets_deck_and_tags():
    front_matter = '{\n"meta": {"notes2cards": false},\n"deck": "A::B",\n"tags": [\n"x",\n"y/z"]\n}'
    note = read_text(f"---\n{front_matter}\n---\nText", "a.md")
    assert (note.deck, note.tags) == (("A", "B"), ("x", "y::z"))
    assert plain_text(note.children) == "Text"


@pytest.mark.parametrize(
    "conflict",
    [
        "<<<<<<< HEAD\nkept\n=======\nsecret\n>>>>>>> topic",
        "<<<<<<< HEAD\nkept\n||||||| base\nsecret\n=======\nsecret\n>>>>>>> topic",
        "<<<<<<<\n||||||| base\nsecret\n=======\nkept\n>>>>>>>",
        "<<<<<<< a\nkept\n=======\n<<<<<<< b\nsecret\n=======\n>>>>>>> b\nsecret\n>>>>>>> a",
    ],
)
def test_merge_conflict_in_latex_is_read_on_one_side(conflict):
    text = statement("lemma", f"It is % comment\n{conflict}\nhere.", "Zorn")
    assert get_answer(text) == "It is kept here."
    assert troubles(text) == [("conflict", 3)]


def test_merge_conflict_in_an_input_or_a_preamble_is_read_on_one_side():
    conflict = "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> topic\n"
    others = {
        "part.tex": conflict.format(r"\word", "secret"),
        "macros.tex": conflict.format(r"\def\word{kept}", r"\def\word{secret}"),
    }
    text = document(r"\input{macros}", statement("lemma", r"\input{part}", "Zorn"))
    assert plain_text(only_card(text, others=others).answer) == "kept"


@pytest.mark.parametrize("markers", ["<<<<<<< HEAD\na", "a\n=======\nb\n>>>>>>> topic"])
def test_leftover_merge_marker_costs_its_card(markers):
    cards, (skipped,) = make(statement("lemma", markers, "Zorn") + statement("lemma", "b", "Fatou"))
    assert [plain_text(card.title) for card in cards] == ["Fatou"]
    assert "merge conflict" in skipped.reason
