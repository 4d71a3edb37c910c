import errno
import io
import json

import pytest

import notes2cards
from notes2cards.model.errors import MAX_FILE_BYTES
from notes2cards.project import analysis
from tests.support.commands import cards, listed, run
from tests.support.history import theorem
from tests.support.notes import write_files

FRENCH_NOTE = theorem("Théorème de Rolle", "La dérivée s'annule.")
FRENCH_TEX = "\\begin{theorem}[Médiane] Elle sépare deux moitiés.\\end{theorem}\n"
LATIN_1 = "\\usepackage[latin1]{inputenc}"


def create_document(preamble, body):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\\end{{document}}\n"


def list_titles(root, *arguments):
    return sorted(card["title"] for card in cards(root, "--no-check", *arguments))


def make_oversized(file, monkeypatch):
    with file.open("ab") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)


def deny_access(file, monkeypatch):
    """The tests may run as root, whom no file mode stops."""

    def open_unless_denied(path, *arguments, **keywords):
        if str(path) == str(file):
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return original_open(path, *arguments, **keywords)

    original_open = io.open
    monkeypatch.setattr(io, "open", open_unless_denied)


def evict_to_icloud(file, monkeypatch):
    file.rename(file.with_name(f".{file.name}.icloud"))


def replace_by_dangling_link(file, monkeypatch):
    file.unlink()
    file.symlink_to("missing.md")


def create_encoder(encoding):
    return lambda file, monkeypatch: file.write_bytes(FRENCH_NOTE.encode(encoding))


DAMAGE = [
    (create_encoder("latin-1"), "not UTF-8 text (byte 0xE9 in line 1)"),
    (create_encoder("utf-16"), "UTF-16"),
    (create_encoder("utf-32"), "UTF-16 or binary"),
    (lambda file, _: file.write_bytes(theorem("Rolle").encode("utf-16-le")), "UTF-16"),
    (lambda file, _: file.write_bytes(bytes(4096)), "binary"),
    (make_oversized, "limit of 50 MB"),
    (deny_access, "Permission denied"),
    (evict_to_icloud, "iCloud"),
    (replace_by_dangling_link, "leads nowhere"),
]


@pytest.fixture
def root(tmp_path):
    root = write_files(tmp_path / "notes", {"a.md": theorem("Cauchy"), "odd/b.md": FRENCH_NOTE})
    run(root, "build", "--no-check")
    (root / "notes.apkg").unlink()
    return root


@pytest.mark.parametrize(("damage", "cause"), DAMAGE)
def test_an_unreadable_note_costs_only_itself(root, monkeypatch, damage, cause):
    ledger = (root / "notes2cards.lock").read_bytes()
    damage(root / "odd/b.md", monkeypatch)
    (diagnostic,) = run(root, "build", "--no-check").stderr.splitlines()
    assert diagnostic.startswith("odd/b.md") and cause in diagnostic
    assert (root / "notes.apkg").exists()
    assert (root / "notes2cards.lock").read_bytes() == ledger
    assert (list_titles(root), listed(root)["removed"]) == (["Cauchy"], [])
    write_files(root, {"a.md": "$6 \\times 9 = 56$"})
    result = run(root, "check", status=2)
    assert "a.md:1" in result.stdout and cause in result.stderr


@pytest.mark.parametrize("options", [["--hook"], ["--format", "json"], ["--format", "sarif"]])
def test_check_reports_the_other_notes_and_fails(root, options):
    write_files(root, {"a.md": "$6 \\times 9 = 56$", "c.md": FRENCH_NOTE.encode("latin-1")})
    result = run(root, "check", *options, "a.md", "c.md", status=2)
    assert "a.md" in result.stdout and "could not read c.md" in result.stderr


def test_the_api_raises_with_the_partial_report(root):
    write_files(root, {"a.md": "$6 \\times 9 = 56$", "c.md": FRENCH_NOTE.encode("latin-1")})
    with pytest.raises(notes2cards.UserError, match=r"c\.md") as failure:
        notes2cards.check_notes(root)
    assert len(failure.value.result.findings) == 1
    with pytest.raises(notes2cards.UserError, match="not UTF-8"):
        notes2cards.read(root / "c.md")


@pytest.mark.parametrize(("damage", "cause"), DAMAGE)
@pytest.mark.parametrize(
    "files",
    [
        {".obsidian/app.json": json.dumps({"userIgnoreFilters": ["odd/"]})},
        {"notes2cards.toml": "exclude = ['odd/']"},
    ],
)
def test_an_unreadable_file_that_is_excluded_is_no_failure(root, monkeypatch, files, damage, cause):
    damage(write_files(root, files) / "odd/b.md", monkeypatch)
    assert run(root, "build", "--no-check").stderr == ""
    assert listed(root, "--no-check")["removed"] == []
    run(root, "check")


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
@pytest.mark.parametrize("name", ["calculus.tex", "header.tex", "own.sty"])
def test_an_undecodable_preamble_does_not_change_the_cards_of_chapters(tmp_path, name, encoding):
    files = {
        "calculus.tex": create_document(
            "\\input{header}\\usepackage{own}", "\\section{Sets}\\input{ch/a}"
        ),
        "header.tex": "\\newtheorem{keyidea}{Theorem}",
        "own.sty": "\\newcommand{\\reals}{\\mathbb{R}}",
        "ch/a.tex": "\\begin{keyidea}[Cantor] The set $\\reals$ is uncountable.\\end{keyidea}",
        "notes2cards.toml": "",
    }
    (expected,) = notes2cards.list_cards(write_files(tmp_path, files))
    write_files(tmp_path, {name: f"% Révisé\n{files[name]}".encode(encoding)})
    (card,) = notes2cards.list_cards(tmp_path)
    assert (card.id, card.deck, card.fields) == (expected.id, expected.deck, expected.fields)
    for path in (".", "ch/a.tex"):
        assert [d["path"] for d in listed(tmp_path, path)["diagnostics"]] == [name]
        run(tmp_path, "check", path, status=2)
    run(write_files(tmp_path, files), "check")


def test_an_unreadable_note_keeps_its_share_of_the_baseline(root):
    note = "Déjà vu: $6 \\times 9 = 56$"
    run(write_files(root, {"a.md": note}), "check", "--write-baseline")
    run(write_files(root, {"a.md": note.encode("latin-1")}), "check", "--write-baseline", status=2)
    run(write_files(root, {"a.md": note}), "check")


def test_an_oversized_drawing_is_no_failure(root):
    make_oversized(root / "sketch.excalidraw.md", None)
    run(root, "check")
    run(root, "check", "--hook", "sketch.excalidraw.md")


@pytest.mark.parametrize(
    "files",
    [
        {"main.tex": create_document(LATIN_1, FRENCH_TEX)},
        {"main.tex": create_document(LATIN_1, "\\input{ch/a}"), "ch/a.tex": FRENCH_TEX},
        {
            "main.tex": create_document("\\input{header}", "\\include{a}"),
            "header.tex": "% préambule\n\\usepackage[utf8,\n latin9]{inputenc}",
            "a.tex": "\\input{b}",
            "b.tex": FRENCH_TEX,
        },
        {
            "main.tex": create_document("\\usepackage{amsmath,cours}", "\\input{a}"),
            "cours.sty": "\\RequirePackage[ansinew]{inputenc}\\newcommand{\\med}{Médiane}",
            "a.tex": FRENCH_TEX.replace("Médiane", "\\med"),
        },
        {
            "main.tex": create_document("\\inputencoding{latin1}", ""),
            "other.tex": create_document("", ""),
            "a.tex": "% !TeX root = main.tex\n" + FRENCH_TEX,
        },
    ],
)
def test_inputenc_decodes_the_files_of_its_document(tmp_path, files):
    write_files(tmp_path, {name: text.encode("latin-1") for name, text in files.items()})
    write_files(tmp_path, {"z.md": FRENCH_NOTE, "notes2cards.toml": ""})
    assert list_titles(tmp_path) == ["Médiane", "Théorème de Rolle"]
    assert list_titles(tmp_path, cards(tmp_path)[0]["path"]) == ["Médiane"]
    run(tmp_path, "check")


def test_each_document_has_its_own_encoding_and_an_edit_reaches_cached_chapters(tmp_path):
    chapter = "\\begin{theorem}[Łuk] Tekst.\\end{theorem}"
    files = {
        "fr/main.tex": create_document(LATIN_1, "\\input{a}"),
        "fr/a.tex": FRENCH_TEX.encode("latin-1"),
        "pl/main.tex": create_document(LATIN_1, "\\input{a}"),
        "pl/a.tex": chapter.encode("latin2"),
    }
    assert list_titles(write_files(tmp_path, files)) == ["Médiane", "£uk"]
    write_files(tmp_path, {"pl/main.tex": files["pl/main.tex"].replace("latin1", "latin2")})
    assert list_titles(tmp_path) == ["Médiane", "Łuk"]


def test_a_declaration_that_is_commented_out_does_not_count(tmp_path):
    write_files(tmp_path, {"a.tex": create_document("%" + LATIN_1, FRENCH_TEX).encode("latin-1")})
    assert [d["code"] for d in listed(tmp_path)["diagnostics"]] == ["unreadable-file"]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16", "utf-16-le", "gbk", "iso-2022-jp"])
def test_the_encoding_setting_leaves_utf8_notes_alone(tmp_path, encoding):
    title = "Médiane" if encoding == "latin-1" else "中央"
    files = {
        "a.md": theorem(title, "Text.").encode(encoding),
        "b.md": FRENCH_NOTE,
        "c.tex": create_document(LATIN_1, FRENCH_TEX.replace("Médiane", "Écart")),
        "notes2cards.toml": f"encoding = '{encoding}'",
    }
    expected = sorted([title, "Théorème de Rolle", "Écart"])
    assert list_titles(write_files(tmp_path, files)) == expected


@pytest.mark.parametrize("content", [FRENCH_NOTE.encode("utf-16"), FRENCH_NOTE.encode() + b"\xc3"])
def test_the_encoding_setting_is_not_applied_to_bytes_that_refute_it(tmp_path, content):
    result = listed(write_files(tmp_path, {"a.md": content, "notes2cards.toml": "encoding='l1'"}))
    assert (result["cards"], [d["code"] for d in result["diagnostics"]]) == (
        [],
        ["unreadable-file"],
    )


@pytest.fixture
def failing_reader(monkeypatch):
    def read_unless_odd(source, *arguments):
        return 1 / 0 if source.path == "odd/b.md" else read_note(source, *arguments)

    read_note = analysis.read_note
    monkeypatch.setattr(analysis, "read_note", read_unless_odd)
    monkeypatch.delenv("NOTES2CARDS_DEBUG")


@pytest.mark.parametrize(
    "command", [["build"], ["list"], ["check"], ["check", "--hook", "odd/b.md"]]
)
def test_a_note_lost_to_an_internal_error_fails_the_run(root, failing_reader, command):
    assert "ZeroDivisionError" in run(root, *command, status=2).stderr
    assert (root / "notes.apkg").exists() == (command == ["build"])


def test_a_card_lost_to_an_internal_error_fails_the_build(root, monkeypatch):
    monkeypatch.setattr("notes2cards.cards.make.read_title", lambda node: 1 / 0)
    monkeypatch.delenv("NOTES2CARDS_DEBUG")
    assert "ZeroDivisionError" in run(root, "build", status=2).stderr


@pytest.mark.parametrize("name", ["build", "check_notes", "list_cards"])
def test_the_api_raises_for_an_internal_error(root, failing_reader, monkeypatch, name):
    monkeypatch.chdir(root)
    with pytest.raises(notes2cards.UserError, match=r"odd/b\.md"):
        getattr(notes2cards, name)()
