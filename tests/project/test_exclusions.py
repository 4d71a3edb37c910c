import io

import pytest
from PIL import Image

import notes2cards
from notes2cards.project.project import Project, Request
from tests.support.commands import cards, listed, run
from tests.support.history import theorem
from tests.support.notes import write_files

SETTINGS = {"notes2cards.toml": "exclude = ['private/']"}
SECRET = "Confidential"


def create_png():
    stream = io.BytesIO()
    Image.new("L", (4, 4)).save(stream, "PNG")
    return stream.getvalue()


def create_statement(body):
    return f"\\begin{{theorem}}[Name] We have {body}.\\end{{theorem}}\n"


def render_cards(*paths):
    return repr([(card.fields, card.tags, card.media) for card in notes2cards.list_cards(*paths)])


def list_paths(root, *arguments):
    return [card["path"] for card in cards(root, "--no-check", *arguments)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", theorem("Name", "See ![[diary]]")),
        ("a.md", theorem("Name", "See ![](sub/../private/diary.md)")),
        ("a.md", theorem("Name", "See ![[../notes/private/diary]]")),
        ("a.md", theorem("Name", "See ![[file-link]]")),
        ("a.md", theorem("Name", "See ![[directory-link/diary]]")),
        ("a.md", theorem("Name", "See ![[photo.png]]")),
        ("a.tex", create_statement("\\input{private/diary}")),
        ("a.tex", create_statement("\\includegraphics{private/photo}")),
    ],
)
def test_an_excluded_file_reaches_no_card(tmp_path, name, text):
    private = {"private/diary.md": SECRET, "private/diary.tex": SECRET}
    files = {name: text, **private, "private/photo.png": create_png(), "notes2cards.toml": ""}
    root = write_files(tmp_path / "notes", files)
    (root / "file-link.md").symlink_to("private/diary.md")
    (root / "directory-link").symlink_to("private")

    def is_shown():
        (card,) = notes2cards.list_cards(root)
        return bool(card.media) if "photo" in text else SECRET in repr(card.fields)

    assert is_shown()
    write_files(root, SETTINGS)
    assert not is_shown()
    run(root, "build", "-o", "../cards.html")
    assert SECRET not in (tmp_path / "cards.html").read_text()
    assert "exclude" in run(root, "build", "--verbose").stderr


@pytest.mark.parametrize(
    ("files", "is_shown"),
    [
        ({"a.md": theorem("Name", "See ![[b]]")}, False),
        ({"a.md": "> [!card] Why?\n> ![[b#Part]]\n"}, False),
        ({"a.md": theorem("Name", "See ![[b#^id]]")}, True),
        ({"a.tex": create_statement("\\input{c}")}, False),
    ],
)
def test_an_embed_shows_a_skipped_statement_only_if_it_names_it(tmp_path, files, is_shown):
    skipped = {
        "b.md": "# Part\nProse.\n\n%% notes2cards: skip %%\n" + theorem("Other", SECRET, "id"),
        "c.tex": "Prose.\n% notes2cards: skip\n" + create_statement(SECRET),
    }
    rendered = render_cards(write_files(tmp_path, {**files, **skipped}))
    assert (SECRET in rendered, "Prose" in rendered) == (is_shown, not is_shown)


def test_no_namesake_replaces_an_excluded_image(tmp_path):
    images = dict.fromkeys(["private/plot.png", "other/plot.png"], create_png())
    write_files(tmp_path, {"a.md": theorem("Name", "![[private/plot.png]]"), **images, **SETTINGS})
    assert notes2cards.list_cards(tmp_path)[0].media == ()


def test_excluded_notes_lend_no_macros_and_no_headings(tmp_path):
    files = {
        "a.md": theorem("Name", "We have $\\own$."),
        "private/diary.md": f"$\\newcommand{{\\own}}{{{SECRET}}}$",
        "main.tex": "\\documentclass{book}\\begin{document}"
        "\\input{private/c}\\input{b}\\end{document}",
        "private/c.tex": f"\\chapter{{{SECRET}}}",
        "b.tex": create_statement("$1$"),
    }
    assert render_cards(write_files(tmp_path, files)).count(SECRET) >= 2
    assert SECRET not in render_cards(write_files(tmp_path, SETTINGS))


def test_an_excluded_preamble_still_defines_macros(tmp_path):
    files = {
        "calculus.tex": "\\documentclass{book}\\input{header}\\usepackage{own}\\def\\three{333}"
        f"\\begin{{document}}\\chapter{{{SECRET}}}\\input{{ch/a}}\\end{{document}}",
        "header.tex": "\\def\\one{111}",
        "own.sty": "\\def\\two{222}",
        "given.tex": "\\def\\four{444}",
        "ch/a.tex": create_statement("$\\one, \\two, \\three, \\four$"),
        "notes2cards.toml": "exclude = ['/*.tex', '*.sty']\npreambles = ['given.tex']",
    }
    rendered = render_cards(write_files(tmp_path, files))
    assert "111, 222, 333, 444" in rendered and SECRET not in rendered
    assert cards(tmp_path)[0]["deck"].endswith("::calculus")


def test_an_exclusion_holds_for_a_path_in_another_letter_case(tmp_path):
    write_files(tmp_path, {"private/diary.md": SECRET, **SETTINGS})
    assert Project(tmp_path, Request()).exclusions.is_excluded("Private/Diary.md")


def test_the_settings_of_a_nested_project_hold_when_its_parent_is_built(tmp_path):
    files = {
        "course/notes2cards.toml": "include = ['*.md']\nexclude = ['/private/']",
        "course/private/diary.md": theorem("Cauchy", SECRET),
        "course/a.md": theorem("Name", "See ![[diary]]"),
        "course/b.tex": create_statement("$1$"),
        "private/c.md": theorem("Rolle"),
    }
    assert list_paths(write_files(tmp_path, files)) == ["course/a.md", "private/c.md"]
    assert SECRET not in render_cards(tmp_path)


def test_invalid_nested_settings_cost_their_directory(tmp_path):
    notes = {"a.md": theorem("Rolle"), "course/private/b.md": theorem("Cauchy")}
    write_files(tmp_path, {**notes, "course/notes2cards.toml": "exclud = ['private/']"})
    assert list_paths(tmp_path) == ["a.md"]
    assert "Did you mean `exclude`" in listed(tmp_path)["diagnostics"][0]["message"]
    run(tmp_path, "check", status=2)
    run(write_files(tmp_path, {"notes2cards.toml": "exclude = ['course/']"}), "check")


@pytest.mark.parametrize("marker", [".git/HEAD", ".obsidian/app.json", "notes2cards.toml"])
def test_the_exclusions_of_a_parent_hold_when_a_nested_project_is_built(tmp_path, marker):
    notes = {"course/a.md": theorem("Rolle"), "course/private/b.md": theorem("Cauchy")}
    settings = "exclude = ['course/', 'course/private/']"
    write_files(tmp_path, {**notes, f"course/{marker}": "", "notes2cards.toml": settings})
    assert list_paths(tmp_path / "course") == ["a.md"]
