import pytest

from notes2cards.model import nodes as ir
from notes2cards.model.resolver import ReadOptions
from notes2cards.model.source import Source
from notes2cards.project.files import Files
from notes2cards.project.resolver import ProjectResolver
from notes2cards.readers.formats import read_note
from tests.support.latex import document, nodes_of, sketch, sketched, troubles
from tests.support.notes import read_file, read_text, write_files

MACROS = r"\newcommand\V{W}\newtheorem{t}{Theorem}"
CHAPTER = r"\begin{t}$\V$\end{t}"
READ = "theorem<$W$>"


@pytest.mark.parametrize(
    "body",
    [
        r"\input{ch/one}",
        r"\input ch/one.tex ",
        r"\include{./ch/one}",
        r"\subfile{ch/one}",
        r"\import{ch/}{one}",
        r"\subimport{ch/}{all}",
        "% \\include{ch/one}",
        r"\foreach \n in {one} {\input{ch/\n}}",
        r"\input{ch/sibling}",
    ],
)
def test_a_chapter_gets_the_preamble_and_the_course_of_its_document(body):
    others = {
        "algebra/main.tex": document(MACROS, body),
        "algebra/ch/all.tex": r"\input{one}",
        "algebra/ch/sibling.tex": "",
        "analysis.tex": document(r"\newcommand\V{other}", ""),
    }
    note = read_text(CHAPTER, "algebra/ch/one.tex", others)
    assert (sketch(note.children), note.course, note.diagnostics) == (READ, "algebra", ())


@pytest.mark.parametrize(
    "chapter",
    [
        "% !TEX root = ../b/rings.tex\n" + CHAPTER,
        "%!TeX root=../b/rings\n" + CHAPTER,
        CHAPTER + '\n%%% Local Variables:\n%%% TeX-master: "../b/rings"\n%%% End:\n',
        rf"\documentclass[../b/rings.tex]{{subfiles}}\begin{{document}}{CHAPTER}\end{{document}}",
    ],
)
def test_a_chapter_may_name_its_document(chapter):
    note = read_text(chapter, "a/one.tex", {"b/rings.tex": document(MACROS, "")})
    assert (sketch(note.children), note.course) == (READ, "rings")


@pytest.mark.parametrize(
    ("opening", "files"),
    [
        (r"\documentclass{article}\input{../header}\begin{document}", {"header.tex": MACROS}),
        (
            r"\documentclass{article}\usepackage{amsmath,mine}\begin{document}",
            {"c/mine.sty": MACROS},
        ),
        (r"\documentclass{article}\usepackage{mine}\begin{document}", {"texmf/mine.sty": MACROS}),
        (
            r"\documentclass{mine}\begin{document}",
            {"c/mine.cls": r"\RequirePackage{m}", "c/m.sty": MACROS},
        ),
        (r"\input{header}\begin{document}", {"c/header.tex": r"\documentclass{article}" + MACROS}),
        (
            r"\input{header}",
            {"c/header.tex": r"\documentclass{article}" + MACROS + r"\begin{document}"},
        ),
        (
            r"\input{header}\begin{document}",
            {"c/header.tex": "../header.tex", "header.tex": MACROS},
        ),
        (r"\def\up{..}\input{\up/header}\begin{document}", {"header.tex": MACROS}),
        (r"\documentclass{article}\begin{document}\input{macros}", {"c/macros.tex": MACROS}),
    ],
)
@pytest.mark.parametrize("in_chapter", [False, True])
def test_where_a_preamble_may_be(tmp_path, opening, files, in_chapter):
    body = r"\input{one}" if in_chapter else CHAPTER
    main = f"{opening}\n{body}\n\\end{{document}}"
    write_files(tmp_path, {"c/rings.tex": main, "c/one.tex": CHAPTER, **files})
    note = read_file(tmp_path, "c/one.tex" if in_chapter else "c/rings.tex")
    assert (sketch(note.children), note.course, note.diagnostics) == (READ, "rings", ())


def test_a_symlinked_header_counts_only_within_the_project(tmp_path):
    main = document(r"\input{header}", CHAPTER)
    write_files(tmp_path, {"notes/header.tex": MACROS, "notes/c/rings.tex": main})
    (tmp_path / "notes/c/header.tex").symlink_to("../header.tex")
    assert sketch(read_file(tmp_path / "notes", "c/rings.tex").children) == READ
    fenced = read_file(tmp_path / "notes/c", "rings.tex")
    assert "W" not in sketch(fenced.children)
    assert fenced.diagnostics[0].code == "missing-file"


@pytest.mark.parametrize(("options", "value"), [("", "plain"), ("[bold]", "bold")])
def test_the_options_of_a_package(options, value):
    package = r"""\newif\ifbold \DeclareOption{bold}{\boldtrue}\DeclareOption{never}{\boldtrue}
        \ProcessOptions\relax \ifbold\def\V{bold}\else\def\V{plain}\fi"""
    text = document(rf"\usepackage{options}{{mine}}", r"\V")
    assert sketched(text, others={"mine.sty": package}) == value


@pytest.mark.parametrize(
    "others", [{"preamble.tex": MACROS}, {"main.tex": document(MACROS, r"\input{x}"), "x.tex": ""}]
)
def test_a_file_that_nothing_includes_borrows_a_preamble_but_no_course(others):
    note = read_text(CHAPTER, "drafts/one.tex", others)
    assert (sketch(note.children), note.course) == (READ, None)


@pytest.mark.parametrize(
    ("path", "course"),
    [
        ("year1/groups.tex", "groups"),
        ("Groups/tex/main.tex", "Groups"),
        ("Groups/lecture03.tex", "Groups"),
        ("main.tex", None),
    ],
)
def test_the_name_of_a_course(path, course):
    assert read_text(document("", ""), path).course == course


def test_a_package_that_cannot_be_read_is_reported_in_each_chapter():
    others = {"main.tex": document(r"\usepackage{m}", r"\input{note}"), "m.sty": b"% \xe9"}
    (found,) = read_text("Words", others=others).diagnostics
    assert (found.code, found.span.path, found.loses_cards) == ("unreadable-file", "note.tex", True)
    assert "m.sty" in found.message


def test_the_last_chapter_may_end_the_document():
    others = {"rings.tex": document(MACROS, r"\input{note}")}
    note = read_text(CHAPTER + r"\end{document}", others=others)
    assert (sketch(note.children), note.course) == (READ, "rings")


def test_the_document_overrides_a_preamble_that_the_user_names():
    given = (Source("given.tex", MACROS + r"\newcommand\U{1}"),)
    assert sketched(CHAPTER, preambles=given) == READ
    assert sketched(document(r"\def\V{X}", r"$\V\U$"), preambles=given) == "$X1$"


def test_no_statement_is_read_twice(tmp_path):
    files = {
        "main.tex": document(r"\input{macros}", r"\input{one}\begin{t}See \input{part}\end{t}"),
        "macros.tex": MACROS + r"\newcommand\sample{\begin{t}x\end{t}} stray",
        "one.tex": CHAPTER,
        "part.tex": r"$\V$",
    }
    write_files(tmp_path, files)
    read = {path: sketch(read_file(tmp_path, path).children) for path in files}
    main = "theorem<See | embed<$W$>>"
    assert read == {"main.tex": main, "macros.tex": "", "one.tex": READ, "part.tex": "$W$"}


def test_definitions_and_headings_carry_over_to_later_files(tmp_path):
    files = {
        "main.tex": document("", r"\chapter{Rings}\input{one}\input{two}\input{three}"),
        "one.tex": "\\section{Ideals}\n\\newcommand{\\I}{\n  J}",
        "two.tex": "$\\I$\n\\renewcommand\\I{K}",
        "three.tex": r"\section{Units}$\I$",
    }
    write_files(tmp_path, files)
    assert (
        sketch(read_file(tmp_path, "two.tex").children) == "heading<Rings> | heading<Ideals> | $J$"
    )
    assert (
        sketch(read_file(tmp_path, "three.tex").children) == "heading<Rings> | heading<Units> | $K$"
    )


@pytest.mark.parametrize(
    ("path", "old", "new", "outdates"),
    [
        ("one.tex", "Words", "Other words", False),
        ("main.tex", "Preface", "A longer preface", False),
        ("one.tex", "Rolle", "Fermat", True),
        ("macros.tex", "{W}", "{X}", True),
    ],
)
def test_a_chapter_depends_only_on_what_it_uses(tmp_path, path, old, new, outdates):
    files = {
        "main.tex": document(r"\input{macros}", r"Preface \input{one}\input{two}"),
        "macros.tex": MACROS,
        "one.tex": r"Words \begin{t}[Rolle]\label{r}x\end{t}",
        "two.tex": CHAPTER + r"\ref{r}",
    }
    resolver = ProjectResolver(Files(write_files(tmp_path, files)))
    with resolver.recording() as asked:
        read_note(resolver.read("two.tex"), resolver, ReadOptions())
    write_files(tmp_path, {path: files[path].replace(old, new)})
    assert ProjectResolver(Files(tmp_path)).unchanged(asked) != outdates


def test_a_document_that_is_only_shown_as_code_does_not_begin():
    text = "a\n\\begin{verbatim}\n\\begin{document}\n\\end{document}\n\\end{verbatim}\nb"
    assert sketched(text) == r"a | codeblock<\begin{document} \end{document}> | b"


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("plot", "c/figs/plot.pdf"),
        ("figs/plot.pdf", "c/figs/plot.pdf"),
        ("../shared/v1.2", "shared/v1.2.png"),
        ("my photo.JPG", "c/ch/my photo.JPG"),
        ("elsewhere", "other/Elsewhere.PNG"),
        ("C:/Users/me/v1.2.png", "shared/v1.2.png"),
        ("absent", None),
    ],
)
def test_finding_pictures(name, path):
    others = dict.fromkeys(
        [
            "c/figs/plot.pdf",
            "plot.png",
            "shared/v1.2.png",
            "c/ch/my photo.JPG",
            "other/Elsewhere.PNG",
        ],
        "",
    )
    others["c/main.tex"] = document(r"\graphicspath{{img/}{figs/}}", r"\input{ch/one}")
    text = rf"\begin{{lemma}}\includegraphics[width=.6\linewidth,page=2]{{{name}}}\end{{lemma}}"
    (image,) = nodes_of(read_text(text, "c/ch/one.tex", others), ir.Image)
    assert (image.path, image.width, image.page) == (path, "60%", 2)
    assert troubles(text, name="c/ch/one.tex", others=others) == [("missing-image", 1)] * (not path)


def test_a_diagram_takes_what_it_needs_of_the_preamble():
    preamble = r"""\usepackage{tikz,hyperref}\usetikzlibrary{calc}\definecolor{sea}{rgb}{0,0,1}
        \newcommand\inner{x}\newcommand\outerpoint{\inner\RR}\newcommand\unused{y}"""
    code = r"\begin{tikzpicture}\draw (\r,0) node {$\outerpoint$};\end{tikzpicture}"
    body = rf"\def\r{{1}}{code}\def\r{{2}}\tikzset{{later/.style=}}{code} % private"
    first, second = nodes_of(read_text(document(preamble, body)), ir.Diagram)
    assert first.code == second.code == code
    for needed in (
        "{tikz}",
        "{calc}",
        "{sea}",
        r"\mathbb{R}",
        r"\newcommand\inner{x}",
        r"\def\r{1}",
    ):
        assert needed in first.preamble
    for needless in ("hyperref", "unused", "later", r"\r{2}"):
        assert needless not in first.preamble
    assert r"\def\r{2}" in second.preamble


@pytest.mark.parametrize(
    ("written", "language", "code"),
    [
        (r"\[\begin{tikzcd}A\end{tikzcd}.\]", "tikz", r"\begin{tikzcd}A\end{tikzcd}"),
        (r"$$\xymatrix@C=1em{A\ar[r]&B}$$", "xy", r"$\xymatrix@C=1em{A\ar[r]&B}$"),
        (r"\[G=\tikz\draw(0,0);\]", "tikz", r"$\displaystyle G=\tikz\draw(0,0);$"),
        (
            "\\begin{asy}\nx = 5 % 2;\n\\end{asy}",
            "asymptote",
            "\\begin{asy}\nx = 5 % 2;\n\\end{asy}",
        ),
    ],
)
def test_cutting_out_diagrams(written, language, code):
    (diagram,) = read_text(written).children[0].children
    assert (diagram.language, diagram.code) == (language, code)


def test_a_diagram_can_be_a_blank():
    assert sketched(r"\[\cloze{\begin{tikzcd}A\end{tikzcd}}.\]") == "blank<diagram<>>"


def test_an_inkscape_figure():
    others = {"figures/knot.pdf": "", "figures/knot.pdf_tex": r"\begingroup"}
    assert (
        sketched(r"\import{./figures/}{knot.pdf_tex}", others=others) == "image<figures/knot.pdf>"
    )


def test_a_missing_file_is_reported():
    assert troubles("a\n\\input{lost}") == [("missing-file", 2)]
