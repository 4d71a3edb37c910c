"""What a card shows from elsewhere: embedded blocks and pictures pasted into the note."""

import json
from base64 import b64encode

import pytest

from tests.support.commands import cards, checked, run
from tests.support.notes import FIXTURES, write_files

TABLE = "> [!theorem] Table\n> $6 \\times 9 = 56$\n^table\n\n$2 + 2 = 4$ ^sum\n"
USES = "> [!card] Six nines?\n> ![[Facts#^table]]\n\n> [!card] Two twos?\n> ![[Facts#^sum]]\n"
PNG = b64encode((FIXTURES / "course/figures/posterior.png").read_bytes()).decode()
SVG = "%3Csvg%20xmlns='http://www.w3.org/2000/svg'%3E%3Cscript%3Ego%3C/script%3E%3C/svg%3E"


def flagged(root):
    return [card["kind"] for card in cards(root) if card["flagged"]]


def test_a_slip_flags_the_cards_that_embed_it_and_is_reported_once(tmp_path):
    root = write_files(tmp_path, {"Facts.md": TABLE, "Uses.md": USES})
    assert flagged(root) == ["theorem", "flashcard"]
    assert [card["flagged"] for card in cards(root, "Uses.md")] == [True, False]
    assert [finding["path"] for finding in checked(root)["findings"]] == ["Facts.md"]
    write_files(root, {"Facts.md": "%% notes2cards: ignore-file %%\n\n" + TABLE})
    assert flagged(root) == []


def test_a_slip_flags_a_card_of_the_same_note_that_embeds_it(tmp_path):
    root = write_files(tmp_path, {"Facts.md": f"{TABLE}\n{USES}"})
    assert flagged(root) == ["theorem", "flashcard"]


def built(folder, answer):
    root = write_files(folder, {"note.md": f"> [!card] Plot?\n> {answer}\n"})
    said = run(root, "build", "-o", "out.json").output
    return json.loads((root / "out.json").read_text())["cards"][0], said


@pytest.mark.parametrize(
    ("written", "suffix"),
    [
        (f"![](data:image/png;base64,{PNG})", ".png"),
        (f'<img src="data:image/png;base64,{PNG}">', ".png"),
        (f"![](data:image/svg+xml,{SVG})", ".svg"),
    ],
    ids=["markdown", "html", "svg"],
)
def test_a_picture_in_a_data_url_is_packed(tmp_path, written, suffix):
    card, _ = built(tmp_path, written)
    [name] = card["media"]
    assert name.endswith(suffix) and f'src="{name}"' in card["back"]


@pytest.mark.parametrize("url", ["data:image/png;base64,abcde", "data:text/html,hello"])
def test_a_data_url_that_holds_no_picture_is_a_placeholder(tmp_path, url):
    card, said = built(tmp_path, f"![]({url})")
    assert card["media"] == [] and "placeholder" in card["back"] and "data:" not in card["back"]
    assert "cannot be shown" in said
