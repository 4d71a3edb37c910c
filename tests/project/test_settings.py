import json
import re

import pytest

from notes2cards.project.settings import Settings, load_settings
from tests.support.commands import cards, checked, listed, run
from tests.support.history import theorem
from tests.support.notes import write_files

NOTE = (
    theorem("Rolle")
    + "> [!definition] Even\n> Divisible by $2$.\n\n"
    + "> [!card] Six nines?\n> $6 \\times 9 = 56$\n"
)


def project(folder, settings, **files):
    return write_files(folder, {"course/a.md": NOTE, "notes2cards.toml": settings, **files})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("exlude = []", "Did you mean `exclude`?"),
        ("ignore_rules = []", "Did you mean `ignore-rules`?"),
        ("[sync]\nadress = ''", "Did you mean `address`?"),
        ("kinds = ['theorm']", "Did you mean `theorem`?"),
        ("ignore-rules = ['nothing-of-the-kind']", "unknown rule"),
        ("derived = 'no'", "Expected `bool`, got `str` - at `derived`"),
        ("deck = ", "notes2cards.toml"),
        ("encoding = 'klingon'", "unknown `encoding`"),
        ("preambles = ['../elsewhere.tex']", "allow-folders"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, settings, message):
    assert message in run(project(tmp_path, settings), "list", status=2).stderr


@pytest.mark.parametrize(
    ("settings", "kinds"),
    [
        ("", ["theorem", "definition", "flashcard"]),
        ("kinds = ['theorems']", ["theorem"]),
        ("derived = false", ["flashcard"]),
        ("export-flagged = false", ["theorem", "definition"]),
    ],
)
def test_which_cards_are_made(tmp_path, settings, kinds):
    result = listed(project(tmp_path, settings))
    assert [card["kind"] for card in result["cards"]] == kinds


def test_deck_names(tmp_path):
    settings = "deck = 'Degree'\nderived = false\n[decks]\ncourse = 'Year 1::Sums'"
    assert cards(project(tmp_path, settings))[0]["deck"] == "Degree::Year 1::Sums"


def test_a_rule_can_be_turned_off(tmp_path):
    (finding,) = checked(project(tmp_path, ""))["findings"]
    assert checked(project(tmp_path, f"ignore-rules = ['{finding['rule']}']"))["findings"] == []


def test_macros_preambles_and_kind_names(tmp_path):
    settings = (
        "preambles = ['defs.sty']\nmacros = '\\newcommand{\\mine}{\\mathbb{M}}'\n"
        "[kind-names]\nKeyidea = 'lemma'"
    )
    files = {
        "defs.sty": "\\newcommand{\\yours}{\\mathbb{Y}}",
        "b.tex": "\\begin{keyidea}[Sets]\nWe have $\\mine \\subset \\yours$.\n\\end{keyidea}",
    }
    root = project(tmp_path, settings, **files)
    run(root, "build", "b.tex", "-o", "out.json")
    exported = json.dumps(json.loads((root / "out.json").read_text()))
    assert all(part in exported for part in ("mathbb{M}", "mathbb{Y}", "lemma"))


def test_init_writes_every_setting_at_the_root_and_changes_nothing(tmp_path):
    write_files(tmp_path, {".obsidian/app.json": "{}", "deep/a.md": ""})
    assert "notes2cards-check" in run(tmp_path / "deep", "init").stdout
    file = tmp_path / "notes2cards.toml"
    assert load_settings(tmp_path) == Settings()
    active = re.sub(r"(?m)^# ", "", file.read_text())
    file.write_text(active)
    assert load_settings(tmp_path).deck == "Mathematics"
    assert all(re.search(rf"(?m)^\[?{key}\b", active) for key in Settings.__struct_encode_fields__)
    run(tmp_path, "init")
    assert file.read_text() == active
