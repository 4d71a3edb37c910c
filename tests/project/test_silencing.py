import pytest

from tests.support.commands import cards, checked, listed, run
from tests.support.notes import write_files

SLIP, OTHER = "$6 \\times 9 = 56$", "$7 \\times 8 = 54$"


def lines_found(folder, name, text):
    write_files(folder, {name: text})
    return [finding["line"] for finding in checked(folder)["findings"]]


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("a.tex", f"{SLIP} % notes2cards: ignore\n{OTHER}", [2]),
        ("a.tex", f"% notes2cards: ignore\n{SLIP}\n{OTHER}", [3]),
        ("a.tex", f"% notes2cards: ignore[another-rule]\n{SLIP}", [2]),
        ("a.tex", f"% notes2cards: ignore\n\\[\n6 \\times 9\n= 56\n\\]\n{OTHER}", [6]),
        (
            "a.tex",
            f"% notes2cards: ignore\n\\begin{{example}}\n{SLIP}\n\\end{{example}}\n{OTHER}",
            [5],
        ),
        ("a.tex", f"{SLIP}\n{OTHER}\n% notes2cards: ignore-file", []),
        ("a.md", f"{SLIP} %% notes2cards: ignore %%\n{OTHER}", [2]),
        ("a.md", f"> [!example]\n> <!-- notes2cards: ignore -->\n> {SLIP}\n> {OTHER}", [4]),
    ],
)
def test_a_comment_silences_what_it_stands_by(tmp_path, name, text, left):
    assert lines_found(tmp_path, name, text) == left


def test_a_silenced_finding_flags_no_card_and_a_needless_comment_is_reported(tmp_path):
    write_files(tmp_path, {"a.md": f"> [!card] Product?\n> {SLIP}\n"})
    rule = checked(tmp_path)["findings"][0]["rule"]
    note = f"> [!card] Product?\n> {SLIP} %% notes2cards: ignore[{rule}] %%\n"
    write_files(tmp_path, {"a.md": note})
    assert not cards(tmp_path)[0]["flagged"]
    assert (checked(tmp_path)["claims"]["refuted"], checked(tmp_path)["diagnostics"]) == (0, [])
    write_files(tmp_path, {"a.md": note.replace("56", "54")})
    assert [d["code"] for d in checked(tmp_path)["diagnostics"]] == ["unused-ignore"]


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        (
            "a.tex",
            "% notes2cards: skip\n\\begin{theorem}[One]\nIt holds.\n\\end{theorem}\n",
            "\\begin{theorem}[Two]\nIt fails.\n\\end{theorem}\n",
        ),
        (
            "a.tex",
            "\\begin{theorem}[One]\nIt holds.\n% notes2cards: skip\n\\end{theorem}\n",
            "\\begin{theorem}[Two]\nIt fails.\n\\end{theorem}\n",
        ),
        (
            "a.md",
            "> [!theorem] One\n> It holds.\n> %% notes2cards: skip %%\n\n",
            "> [!theorem] Two\n> It fails.\n",
        ),
        (
            "a.md",
            "%% notes2cards: skip %%\n> [!theorem] One\n> It holds.\n\n",
            "> [!theorem] Two\n> It fails.\n",
        ),
    ],
)
def test_skip_leaves_one_statement_out(tmp_path, name, first, second):
    result = listed(write_files(tmp_path, {name: first + second}))
    assert [card["title"] for card in result["cards"]] == ["Two"]
    assert "skip" in result["skipped"][0]["reason"]


def test_a_baseline_lets_only_new_findings_block(tmp_path):
    write_files(tmp_path, {"a.md": f"> [!card] Product?\n> {SLIP}\n", "b.md": OTHER})
    run(tmp_path, "check", "--write-baseline")
    run(tmp_path, "check", "--write-baseline", "b.md")
    write_files(tmp_path, {"b.md": f"Prose that shifts it.\n\n{OTHER}"})
    assert "2 findings recorded" in run(tmp_path, "check").stderr
    assert cards(tmp_path)[0]["flagged"]
    assert lines_found(tmp_path, "b.md", f"{OTHER}\n\n{SLIP}\n\n{OTHER}") == [3, 5]
