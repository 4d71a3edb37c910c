"""What the commands of running text mean."""

import re
from functools import partial

from msgspec.structs import replace

from notes2cards.model import nodes as ir
from notes2cards.model.tree import plain_text
from notes2cards.readers.flow import (
    Flow,
    ItemStart,
    Note,
    ParagraphBreak,
    Switch,
    coloured,
    extent,
    inlines,
    styled,
    wrap,
)
from notes2cards.readers.latex import flashcards, lists, pictures, references, slides, tables
from notes2cards.readers.latex.context import (
    Context,
    Meaning,
    Use,
    apart,
    content,
    meanings,
    nothing,
)
from notes2cards.readers.latex.verbatim import unshield
from notes2cards.tex.formula import report_unknown

_LEVELS = {
    "part": 0, "chapter": 1, "addchap": 1, "section": 2, "addsec": 2, "subsection": 3,
    "subsubsection": 4,
}  # fmt: skip
_STYLES: dict[ir.Style | None, tuple[str, str]] = {
    "emphasis": ("emph textit textsl", "em it itshape sl slshape"),
    "strong": ("textbf alert structure", "bf bfseries"),
    "underline": ("underline uline ul uuline uwave dashuline dotuline underbar", ""),
    "strike": ("sout st xout", ""),
    "highlight": ("hl", ""),
    "small_caps": ("textsc bsc", "sc scshape"),
    "subscript": ("textsubscript", ""),
    "superscript": ("textsuperscript up", ""),
    None: ("", "normalfont upshape mdseries rm"),
}


def _style(style: ir.Style, context: Context, use: Use) -> Flow:
    return styled(use.body, style)


def _switch(style: ir.Style | None, context: Context, use: Use) -> Flow:
    return [Switch(use.span, style)]


def _heading(context: Context, use: Use) -> Flow:
    if use.name == "part" and context.within:
        return [ItemStart(use.span), *use.body]  # In the exam class, a part of a question.
    return [ir.Heading(use.span, inlines(use.body), _LEVELS[use.name])]


def _run_in_heading(context: Context, use: Use) -> Flow:
    return [ParagraphBreak(use.span), *styled(use.body, "strong"), ir.Text(use.span, " ")]


def _line_break(context: Context, use: Use) -> Flow:
    return [ir.LineBreak(use.span)]


def _item(context: Context, use: Use) -> Flow:
    marker = use.arguments[0]
    return [ItemStart(use.span, None if marker is None else inlines(marker))]


def _code(context: Context, use: Use) -> Flow:
    return [ir.Code(use.span, unshield(use.raw[0]))]


def _typewriter(context: Context, use: Use) -> Flow:
    if all(isinstance(node, ir.Text) for node in use.body):
        code = plain_text(tuple(use.body)).replace("–", "--").replace("\u00a0", " ")
        return [ir.Code(use.span, code)] if code else []
    return use.body


def _link(context: Context, use: Use) -> Flow:
    address = re.sub(r"\\([#%&_~$])", r"\1", unshield(use.raw[-1])).strip()
    shown = use.body or [ir.Text(use.span, address or " ")]
    return wrap(shown, lambda children: ir.Link(extent(children), children, address))


def _footnote(context: Context, use: Use) -> Flow:
    children = inlines(use.body)
    return [ir.Footnote(use.span, children)] if children else []


def _in_margin(context: Context, use: Use) -> Flow:
    """A sentence is kept; a mark such as "Lecture 3" is not part of the text."""
    return _footnote(context, use) if len(plain_text(inlines(use.body)).split()) > 3 else []


def _between(opener: str, closer: str, context: Context, use: Use) -> Flow:
    start, end = replace(use.span, end=use.span.start), replace(use.span, start=use.span.end)
    return [ir.Text(start, opener), *use.body, ir.Text(end, closer)]


def _citation(context: Context, use: Use) -> Flow:
    before, after = use.arguments[:2] if use.arguments[1] is not None else (None, use.arguments[0])
    parts = [plain_text(inlines(part)) for part in (before, use.body, after)]
    return [ir.Text(use.span, f"[{', '.join(filter(None, parts))}]")]


def _caption(context: Context, use: Use) -> Flow:
    if context.within[-1:] == ["algorithm"]:
        return [Note(use.span, "caption", "", inlines(use.body))]
    return apart(context, use)


def _glossary_entry(context: Context, use: Use) -> Flow:
    key = use.raw[2]
    words = context.setting.glossary.get(key, key) + "s" * use.name.endswith("pl")
    words = words[:1].upper() + words[1:] if use.name[0].isupper() else words
    return context.aside(re.sub(r"\\(?:[gG]ls|acr?)(?:pl|short|long)?\b", "", words), use.span)


def _marks_term(context: Context, use: Use) -> bool:
    return "style" not in context.within and not _INK.match(use.raw[1])


def _coloured(context: Context, use: Use) -> Flow:
    return coloured(use.body) if _marks_term(context, use) else use.body


def _colour(context: Context, use: Use) -> Flow:
    return [Switch(use.span, None, is_colour=True)] if _marks_term(context, use) else []


def _unknown(context: Context, use: Use) -> Flow:
    """Its arguments stay. A bare command may stand for a word, so its name is shown."""
    option, *groups = use.arguments
    flow: Flow = []
    for group in filter(None, groups):
        flow += [ir.Text(use.span, " "), *group] if flow else group
    is_bare = not flow
    if is_bare and option is not None:
        flow = _between("[", "]", context, use._replace(body=option))
    if not context.in_card or not use.name.isalpha():
        return flow
    report_unknown(use.name, use.span, context.conventions, context.diagnostics)
    if is_bare:
        return [ir.Text(use.span, use.name), *flow]
    return styled(flow, "emphasis") if _MARKS_TERM.search(use.name) and not groups[1] else flow


UNKNOWN_COMMAND = Meaning(_unknown, parsed="<!!!")
_MARKS_TERM = re.compile(r"(?i)emph|vocab|term$|keyword|^de?fn?$|^define")
_INK = re.compile(r"black|white|gr[ae]y|\.")

_LAYOUT = """
    noindent indent centering raggedright raggedleft smallskip medskip bigskip vfill newpage
    clearpage cleardoublepage protect relax leavevmode ignorespaces unskip xspace null strut
    maketitle tableofcontents listoffigures listoftables printindex appendix frontmatter mainmatter
    backmatter tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge sffamily
    rmfamily ttfamily sf tt selectfont boldmath unboldmath qed qedhere qedsymbol pause allowbreak
    nobreak sloppy fussy frenchspacing phantomsection nonumber notag displaystyle normalcolor
    FloatBarrier arraybackslash titlepage today the fi else or endinput endcsname onslide samepage
    goodbreak smallbreak medbreak bigbreak nointerlineskip columnbreak endhead endfirsthead endfoot
    endlastfoot ignorespacesafterend hss vss newblock allowdisplaybreaks textwidth linewidth
    tightlist
"""

COMMANDS: dict[str, Meaning] = {
    **meanings(_LAYOUT, nothing),
    **meanings("pagebreak nopagebreak nolinebreak footnotemark printbibliography", nothing, "o"),
    **meanings(
        """
        index vspace addvspace pagecolor pagestyle thispagestyle pagenumbering stepcounter
        refstepcounter bibliography bibliographystyle addbibresource nocite todo
        phantom hphantom vphantom title subtitle author date institute thanks hypersetup
        geometry theoremstyle captionsetup tcbset lstset selectlanguage markright lhead
        chead rhead lfoot cfoot rfoot fancyhead fancyfoot fancyhf enlargethispage needspace
        linespread arabic roman Roman alph Alph value noalign includepdf hyphenation column sisetup
        AtEndDocument excludecomment cardfrontstyle cardbackstyle clozeset nomenclature glsadd
        excludeversion includeversion
        """,
        nothing,
        "s o m",
    ),
    **meanings(
        """
        setlength addtolength addtocounter numberwithin counterwithin fontsize markboth
        rule pdfbookmark settowidth crefname setbeamertemplate setbeamercolor
        """,
        nothing,
        "s o m m",
    ),
    **meanings("addcontentsline lstnewenvironment", nothing, "m m m"),
    **meanings("hspace", lambda context, use: [ir.Text(use.span, " ")], "s m"),
    **meanings(
        """
        text textrm textsf textup textmd textnormal mbox hbox vbox fbox shadowbox ovalbox doublebox
        smash llap rlap nolinkurl MakeUppercase MakeLowercase uppercase
        lowercase reflectbox textcircled
        """,
        content,
        parsed="{",
    ),
    **meanings("makebox framebox tcbox subfloat", content, "o o", "{"),
    **meanings("textcolor colorbox", _coloured, "o m", "{"),
    **meanings("gls Gls glspl Glspl acrshort acrlong ac", _glossary_entry, "s o m"),
    **meanings("color", _colour, "o m"),
    **meanings("MathOrText", content, "m", "{"),
    **meanings(
        "scalebox rotatebox hyperlink hypertarget foreignlanguage adjustbox",
        content,
        "o m o",
        "{",
    ),
    **meanings("raisebox", content, "m o o", "{"),
    **meanings("hyperref", content, "o", "{"),
    **meanings("parbox", content, "o o o m", "{"),
    **meanings("resizebox fcolorbox", content, "s m m", "{"),
    **meanings("centerline", apart, parsed="{"),
    **meanings("caption subcaption", _caption, "s o", "{"),
    **meanings("captionof", apart, "s m o", "{"),
    **meanings("par tcblower", lambda context, use: [ParagraphBreak(use.span)]),
    **meanings("newline", _line_break),
    **meanings("linebreak", _line_break, "o"),
    **meanings("hrule", lambda context, use: [ir.Divider(use.span)]),
    **meanings(" ".join(_LEVELS), _heading, "s o", "?"),
    **meanings("paragraph subparagraph minisec", _run_in_heading, "s o", "{"),
    **meanings("item task", _item, parsed="["),
    **meanings("question choice subpart", lambda context, use: [ItemStart(use.span)], "o"),
    **meanings("label", lambda context, use: [Note(use.span, "label", use.raw[1])], "o m"),
    **meanings("verb", _code, "m"),
    **meanings("texttt", _typewriter, parsed="{"),
    **meanings("url", _link, "m"),
    **meanings("href", _link, "o m", "{"),
    **meanings("footnote footnotetext sidenote", _footnote, "o", "{"),
    **meanings("marginpar marginnote", _in_margin, "o", "{"),
    **meanings("enquote say textquote", partial(_between, "“", "”"), "s", "{"),
    **meanings("cite citep citet parencite textcite autocite footcite", _citation, "s", "[[{"),
    **flashcards.COMMANDS,
    **lists.COMMANDS,
    **pictures.COMMANDS,
    **references.COMMANDS,
    **slides.COMMANDS,
    **tables.COMMANDS,
}
for _name, (_commands, _switches) in _STYLES.items():
    COMMANDS |= meanings(_switches, partial(_switch, _name))
    COMMANDS |= meanings(_commands, partial(_style, _name), "", "{", "style") if _name else {}

CLASS_COMMANDS = {
    "flacards": {"card": flashcards.FLACARD},
    "beamer": meanings("note", nothing, "o m"),
}
"""Names that mean something else in any other class."""
