"""A deck is shared, so it holds nothing but what the notes show."""

import json
import zipfile

import pytest

from tests.support.anki_collection import open_anki
from tests.support.commands import run
from tests.support.notes import FIXTURES, write_files

SECRET = "PRIVATEWORD"
PICTURE = (FIXTURES / "course/figures/posterior.png").read_bytes()


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    outside = {
        "secret.tex": f"\\newcommand{{\\leak}}{{{SECRET}}}{SECRET}",
        "secret.md": SECRET,
        "secret.png": PICTURE,
    }
    latex = f"""\\documentclass{{article}}
\\input{{../secret}} \\input{{{home}/secret}} \\input{{link}}
\\begin{{document}}
\\begin{{theorem}}[Reach] % {SECRET}
It holds: \\leak \\input{{../secret}} \\input{{{home}/secret.tex}} \\input{{link}}
\\includegraphics{{../secret}} \\includegraphics{{{home}/secret.png}} \\includegraphics{{link.png}}
\\iffalse {SECRET} \\fi
$6 \\times 9 % {SECRET}
= 56$ % {SECRET}
\\end{{theorem}}
\\end{{document}}"""
    markdown = f"""> [!theorem] Embeds
> It holds: ![[../secret]] ![[link]] ![[link.png]] ![](../secret.png) ![]({home}/secret.png)
> <img src="{home}/secret.png"> ![](file://{home}/secret.png) [here](file://{home}/secret.md)
> %% {SECRET} %% <!-- {SECRET} --> $$7 \\times 8 = 54 % {SECRET}
> $$
"""
    root = write_files(write_files(home, outside) / "notes", {"a.tex": latex, "b.md": markdown})
    for suffix in (".tex", ".md", ".png"):
        (root / f"link{suffix}").symlink_to(home / f"secret{suffix}")
    return root


@pytest.mark.parametrize("suffix", [".apkg", ".md", ".html", ".json"])
def test_no_outside_file_absolute_path_or_comment_gets_out(notes, suffix):
    output = notes.parent / f"shared{suffix}"
    run(notes, "build", "-o", output)
    content = output.read_bytes()
    if suffix == ".apkg":
        with zipfile.ZipFile(output) as package:
            assert json.loads(package.read("media")) == {}
            content = package.read("collection.anki2")
    assert b"It holds" in content
    assert SECRET.encode() not in content
    assert bytes(notes.parent) not in content
    assert b"iVBORw0KGgo" not in content


def test_names_stay_names_in_decks_and_tags(tmp_path):
    note = '---\ntags: ["two words", "z::", "a\\u001fb"]\n---\n'
    note += '# <b>x</b> "y"::z\n> [!card] Why?\n> So.\n'
    root = write_files(tmp_path / "top", {"a::b \x1f<i>/c d/n.md": note})
    run(root, "build")
    with open_anki(root / "top.apkg") as anki:
        (card,) = anki.notes()
    assert card.deck == "top::a:b <i>"
    assert {"notes2cards::folder::c_d", "notes2cards::section::x_y_z", "z"} <= set(card.tags)
    assert "<i>" not in card.back
