"""From a vault to the fields of its cards, on input where other tools are known to fail."""

import io
import json
import re

from PIL import Image

from tests.support.commands import run
from tests.support.notes import write_files


def built(folder, files):
    vault = write_files(folder / "vault", files)
    before = {name: (vault / name).read_bytes() for name in files}
    run(folder, "build", "vault", "--no-check", "-o", "cards.json")
    assert {name: (vault / name).read_bytes() for name in files} == before
    return json.loads((folder / "cards.json").read_text())["cards"]


def picture(colour, kind):
    file = io.BytesIO()
    Image.new("RGB", (4, 4), colour).save(file, kind)
    return file.getvalue()


def test_a_blank_hides_all_of_its_text(tmp_path):
    note = "> [!card]\n> Grow as ==$e^{x^{2}}$==, kept in ==std::vector==."
    preamble = "\\newcommand{\\cloze}[2][]{#2}"
    files = {"a.md": note + "\n\n$$V = \\cloze{p(1-p)}$$", "preamble.sty": preamble}
    prose, formula = built(tmp_path, files)
    assert not re.search("e\\^|std|vector", prose["front"])
    assert "e^{x^{2}}" in prose["back"] and "std::vector" in prose["back"]
    assert "p(1-p)" not in formula["front"] and "p(1-p)" in formula["back"]


def test_only_cards_are_cards(tmp_path):
    note = "#flashcards\nA third is $\\frac{1}{3}$.\n\nstatus:: draft\n\n<!-- ==x== -->\n\nWhy?::So"
    files = {"a.md": note, ".trash/b.md": "> [!card] Old?\n> Yes"}
    assert [card["line"] for card in built(tmp_path, files)] == [8]


def test_a_box_an_embed_and_pictures_stand_in_the_answer(tmp_path):
    note = (
        "> [!card] Why?\n> > [!tip]\n> > Mind $a<b$. %%secret%%\n>\n> ![[Bayes#^ab12]]\n"
        "> $$x$$![[plot.webp#invert|400]] ![](a/f.png) ![](b/f.png)<script>steal()</script>"
    )
    files = {
        "a.md": note,
        "stats/Bayes.md": "Priors are updated. ^ab12",
        "files/plot.webp": picture("red", "WEBP"),
        "a/f.png": picture("green", "PNG"),
        "b/f.png": picture("blue", "PNG"),
    }
    (card,) = built(tmp_path, files)
    assert len(set(card["media"])) == card["back"].count("<img") == 3
    assert "Priors are updated." in card["back"] and "a&lt;b" in card["back"]
    assert not re.search(r"\[!|ab12|secret|steal", card["back"])


def test_two_callouts_of_one_title_can_be_told_apart(tmp_path):
    note = "# Poisson\n> [!def] Mean\n> $\\lambda$\n# Binomial\n> [!def] Mean\n> $np$"
    first, second = built(tmp_path, {"a.md": note})
    assert first["id"] != second["id"]
    assert "Poisson" in first["context"] and "Binomial" in second["context"]
