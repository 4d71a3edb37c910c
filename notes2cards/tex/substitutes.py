r"""What stands in for the commands that Anki's MathJax lacks, gets wrong, or must not run.

These concern looks alone. A command with a mathematical meaning belongs in `conventions`.
"""

from typing import NamedTuple


class Substitute(NamedTuple):
    """`signature` has `m` for an argument, `o` for an optional one and `s` for a star.

    `p` is an option in parentheses, and `l` a length that may be assigned.

    `#1`, `#2`... in `template` count the `m`s only.
    """

    signature: str
    template: str


def _each(names: str, signature: str, template: str) -> dict[str, Substitute]:
    return {"\\" + name: Substitute(signature, template) for name in names.split()}


def _glyphs(kind: str, pairs: str) -> dict[str, Substitute]:
    words = pairs.split()
    return {
        "\\" + name: Substitute("", rf"\{kind}{{{glyph}}}")
        for name, glyph in zip(words[::2], words[1::2], strict=True)
    }


_LEFT_OUT = {
    **_each(
        """
        qed qedhere notag nonumber xspace indent noindent allowbreak nobreak protect relax
        begingroup endgroup centering raggedright raggedleft arraybackslash smallskip medskip
        bigskip par vfill hfil hfilll hss null unskip ignorespaces leavevmode boldmath unboldmath
        displaylimits joinrel adjustlimits allowdisplaybreaks newpage clearpage makeatletter
        makeatother normalcolor selectfont hrulefill hidewidth nopagebreak frenchspacing / - @
        MTFlushSpaceAbove MTFlushSpaceBelow nobreakdash noLine singleLine solidLine dashedLine
        DisplayProof IEEEnonumber IEEEyesnumber IEEEyessubnumber IEEEQEDhere theequation relbar
        Relbar offinterlineskip
        """,
        "",
        "",
    ),
    **_each(
        "displaybreak pagebreak linebreak nolinebreak footnotemark MoveEqLeft addlinespace", "o", ""
    ),
    **_each(
        """
        mathsurround textwidth linewidth columnwidth baselineskip arraycolsep tabcolsep arraystretch
        jot fill parindent fboxsep height width nulldelimiterspace lineskiplimit lineskip
        thinmuskip medmuskip thickmuskip abovedisplayskip belowdisplayskip extrarowheight
        """,
        "l",
        "",
    ),
    **_each("larger smaller", "o", ""),
    **_each(
        """
        label require vspace noalign index cellcolor rowcolor columncolor arrayrulecolor leftroot
        uproot mathtoolsset usetagform stepcounter refstepcounter marginpar todo xmathstrut
        tikzmark sisetup
        """,
        "som",
        "",
    ),
    **_each("setlength addtolength setcounter addtocounter fontsize", "mm", ""),
    **_each("definecolor Rule Space", "mmm", ""),
    **_each("newcommand renewcommand providecommand DeclareMathOperator", "smoom", ""),
}

_CONTENT_ONLY = {
    **_each("shoveleft shoveright lefteqn mathmbox smashoperator", "om", "#1"),
    **_each("mathmakebox", "oom", "{#1}"),
    **_each("mathsmaller mathlarger widebox hl", "m", "{#1}"),
    # A link, a class or a style would let a note run code in Anki or call a server.
    **_each("href class style cssId hyperlink hypertarget", "mm", "{#2}"),
    **_each("mmlToken", "mom", r"\text{#2}"),
    **_each("hyperref", "om", r"\text{#1}"),
    **_each("mathtip texttip texorpdfstring scaleto stretchto", "mm", "{#1}"),
    **_each("scalerel stretchrel", "somm", "{#1}"),
    **_each("tikzmarknode scaleobj", "omm", "{#2}"),
    **_each("scalebox raisebox parbox adjustbox", "oomoom", r"\text{#2}"),
    **_each("resizebox multirow", "sommom", r"\text{#3}"),
    **_each("makebox", "oom", r"\text{#1}"),
    **_each("llap rlap clap textllap textrlap textclap vbox", "m", r"\text{#1}"),
    **_each("fbox framebox", "oom", r"\boxed{\text{#1}}"),
    **_each("colorbox", "omm", r"\boxed{\text{#2}}"),
    **_each("fcolorbox", "ommm", r"\boxed{\text{#3}}"),
    **_each("Aboxed", "m", "#1"),
    **_each("tcboxmath tcbhighmath", "om", r"\boxed{#1}"),
    **_each("uline", "m", r"\underline{\text{#1}}"),
    **_each("sout", "m", r"\enclose{horizontalstrike}{\text{#1}}"),
    **_each("textcircled circled", "m", r"\enclose{circle}{\text{#1}}"),
    **_each("textsuperscript", "m", r"{{}^{\text{#1}}}"),
    **_each("textsubscript", "m", r"{{}_{\text{#1}}}"),
    **_each("footnote", "om", r"\text{ (#1)}"),
    **_each("enquote", "sm", r"\text{“#1”}"),
    **_each("url", "m", r"\texttt{#1}"),
    **_each("ref eqref cref Cref autoref refeq pageref nameref", "sm", r"\text{(#1)}"),
    **_each("cite", "om", r"\text{[#1]}"),
}

_LAYOUT = {
    **_each("footnotesize", "", r"\small"),
    **_each("hfill dotfill", "", r"\quad"),
    **_each("enskip", "", r"\enspace"),
    **_each("medspace", "", r"\:"),
    **_each("thickspace", "", r"\;"),
    **_each("newline cr tabularnewline", "", r"\\ "),
    **_each("ArrowBetweenLines", "so", r"\Updownarrow\\ "),
    **_each("shortvdotswithin", "sm", r"\vdots\\ "),
    **_each("Cdots Ldots", "o", r"\cdots"),
    **_each("Vdots", "o", r"\vdots"),
    **_each("Ddots", "o", r"\ddots"),
    **_each("above", "l", r"\over"),
    **_each("empheqlbrace", "", r"\{"),
    **_each("empheqrbrace", "", r"\}"),
    **_each("vdotswithin", "m", r"\vdots"),
    **_each("hdotsfor", "om", r"\cdots"),
    **_each("divsymbol", "", r"\div"),
    **_each("fCenter", "", r"\vdash"),
    **_each("toprule midrule bottomrule", "o", r"\hline"),
    **_each("cline cmidrule hhline", "opm", r"\hline"),
    **_each("vline vrule", "", r"\vert"),
    **_each("buildrel", "mmm", r"\stackrel{#1}{#3}"),
    **_each("eqno leqno", "", r"\qquad"),
    **_each("sb", "", "_"),
    **_each("sp", "", "^"),
    **_each("mleft", "", r"\left"),
    **_each("mright", "", r"\right"),
    **_each("substack crampedsubstack", "m", r"\begin{subarray}{c}#1\end{subarray}"),
    **_each("matrix array bordermatrix kbordermatrix", "m", r"\begin{matrix}#1\end{matrix}"),
    **_each("pmatrix", "m", r"\begin{pmatrix}#1\end{pmatrix}"),
    **_each("cases", "m", r"\begin{cases}#1\end{cases}"),
    **_each("eqalign eqalignno leqalignno", "m", r"\begin{aligned}#1\end{aligned}"),
    **_each("displaylines", "m", r"\begin{gathered}#1\end{gathered}"),
    **_each("shortstack makecell thead", "om", r"\begin{tabular}{c}#1\end{tabular}"),
    **_each("prescript", "mmm", r"{{}^{#1}_{#2}{#3}}"),
    **_each("skew", "mmm", "#2{#3}"),
}

_ACCENTS = {
    **_each("widecheck", "m", r"\check{#1}"),
    **_each("wideparen overarc wideOarc", "m", r"\overparen{#1}"),
    **_each("widebar overbar", "m", r"\overline{#1}"),
    **_each("underbar ubar", "m", r"\underline{#1}"),
    **_each("utilde undertilde uwave", "m", r"\underset{\sim}{#1}"),
    **_each("stackon", "omm", r"\overset{#2}{#1}"),
    **_each("stackunder", "omm", r"\underset{#2}{#1}"),
    **_each("accentset", "mm", r"\overset{#1}{#2}"),
    **_each("underaccent", "mm", r"\underset{#1{}}{#2}"),
    **_each("slashed", "m", r"{\centernot{#1}}"),
    **_each("overrightharpoon overrightharp", "m", r"\overset{\rightharpoonup}{#1}"),
    **_each("xrightsquigarrow", "m", r"\overset{#1}{\rightsquigarrow}"),
    **_each("xdashrightarrow", "om", r"\overset{#1}{\dashrightarrow}"),
    **_each("xrightarrowtail", "om", r"\overset{#1}{\rightarrowtail}"),
    **_each("xrightrightarrows", "om", r"\overset{#1}{\rightrightarrows}"),
    **_each("lhook", "mm", r"\hookrightarrow"),  # It is joined to the arrow that follows.
    **_each("xlongrightarrow", "", r"\xrightarrow"),
    **_each("xlongleftarrow", "", r"\xleftarrow"),
    **_each("xLongrightarrow", "", r"\xRightarrow"),
    **_each("xlongleftrightarrow", "", r"\xleftrightarrow"),
    **_each("xLongleftrightarrow", "", r"\xLeftrightarrow"),
}

_GLYPHS = {
    **_glyphs(
        "mathrel",
        r"""
        mapsfrom ↤ longmapsfrom ⟻ Mapsto ⤇ Longmapsto ⟾ Mapsfrom ⤆ vcentcolon : ratio :
        coloneq \coloneqq Coloneq \Coloneqq eqcolon \eqqcolon Eqcolon \Eqqcolon
        colonequals \coloneqq equalscolon \eqqcolon coloncolon \dblcolon
        notimplies \not\Rightarrow nimplies \not\Rightarrow niff \not\Leftrightarrow
        nequiv \not\equiv napprox \not\approx nsimeq \not\simeq nsubset \not\subset
        nsupset \not\supset nni \not\ni notni \not\ni nperp \not\perp nmodels \not\models
        nsqsubseteq \not\sqsubseteq nasymp \not\asymp sqsubsetneq ⋤ sqsupsetneq ⋥
        Perp \perp\!\!\!\perp Vbar \Perp upmodels \Perp independent \Perp
        mapstochar \shortmid longhookrightarrow \hookrightarrow
        hooklongrightarrow \hookrightarrow longtwoheadrightarrow \twoheadrightarrow
        shortrightarrow \to shortleftarrow \gets shortuparrow \uparrow shortdownarrow \downarrow
        leftsquigarrow ⇜ rightarrowtriangle ⇾ leftarrowtriangle ⇽ updownarrows ⇅ downuparrows ⇵
        Nearrow ⇗ Searrow ⇘ Swarrow ⇙ Nwarrow ⇖ rightrightrightarrows ⇶ dashV ⫣ Dashv ⫤
        questeq \overset{?}{=} wedgeq ≙ corresponds ≙ hateq ≙ apprle \lesssim apprge \gtrsim
        trianglelefteqslant \trianglelefteq trianglerighteqslant \trianglerighteq
        lefttorightarrow \circlearrowright righttoleftarrow \circlearrowleft
        """,
    ),
    **_glyphs(
        "mathbin",
        r"""
        sslash /\!/ bbslash \backslash\!\backslash fatsemi ⨟ cupdot \dot\cup dotcup \dot\cup
        capdot \dot\cap dotminus \dot- dotdiv \dot- owedge \enclose{circle}{\scriptstyle\wedge}
        ovee \enclose{circle}{\scriptstyle\vee} obar ⌽ oast \circledast ocircle \bigcirc
        boxast ⧆ boxbar ◫ boxslash ⧄ interleave |\!|\!| parr ⅋ bindnasrepma ⅋ invamp ⅋ with \&
        bigcdot \bullet
        varbigtriangleup \bigtriangleup varbigtriangledown \bigtriangledown
        shuffle ⧢ smalltriangleleft \triangleleft smalltriangleright \triangleright slash /
        """,
    ),
    **_glyphs(
        "mathord",
        r"""
        iddots ⋰ adots ⋰ udots ⋰ lightning ↯ Lightning ↯ blitza ↯ pounds £ mathsterling £
        euro € EUR € P ¶ dag \dagger ddag \ddagger copyright © permil ‰ diameter ⌀
        varhexagon ⬡ hexagon ⬡ pentagon ⬠ smiley ☺ frownie ☹ male ♂ female ♀ sun ☉
        astrosun ☉ earth ⊕ varheartsuit ♥ vardiamondsuit ♦ qedsymbol \square
        xmark ✗ cmark \checkmark Checkmark \checkmark rightangle ∟ lambdabar ƛ
        dbar đ dj đ dprime \prime\prime trprime \prime\prime\prime mathdollar \$
        mhyphen \text{-} mathunderscore \_ mathellipsis \ldots
        """,
    ),
    **_glyphs(
        "mathop",
        r"""
        bigsqcap \large\sqcap bigcupdot \dot\bigcup bigdotcup \dot\bigcup bigast \large\ast
        bigboxplus \large\boxplus varprod \large\times bigcurlyvee \large\curlyvee
        bigcurlywedge \large\curlywedge bigparallel \large\parallel sumint ⨋
        """,
    ),
    **_each("oiint varoiint", "", r"\mathop{\Large∯}\nolimits"),
    **_each("oiiint", "", r"\mathop{\Large∰}\nolimits"),
    **_each("ointclockwise ointctrclockwise varointclockwise varoint sqint", "", r"\oint"),
    **_each("fint dashint strokedint", "", r"\mathrlap{\,-}\int"),
    # The recipe for a struck integral that many preambles share.
    **_each("XXint", "mmm", r"\mathrlap{\;#3}"),
}

SUBSTITUTES = _LEFT_OUT | _CONTENT_ONLY | _LAYOUT | _ACCENTS | _GLYPHS

DOUBLED_DELIMITERS = {
    r"\llbracket": "[[", r"\rrbracket": "]]", r"\lBrack": "[[", r"\rBrack": "]]", "⟦": "[[",
    "⟧": "]]", r"\llparenthesis": "(|", r"\rrparenthesis": "|)",
    r"\llangle": (r"\langle", r"\langle"), r"\rrangle": (r"\rangle", r"\rangle"),
    r"\lAngle": (r"\langle", r"\langle"), r"\rAngle": (r"\rangle", r"\rangle"),
    r"\llfloor": (r"\lfloor", r"\lfloor"), r"\rrfloor": (r"\rfloor", r"\rfloor"),
    r"\llceil": (r"\lceil", r"\lceil"), r"\rrceil": (r"\rceil", r"\rceil"),
    r"\vvvert": (r"\vert", r"\Vert"), r"\VERT": (r"\vert", r"\Vert"),
}  # fmt: skip
"""Delimiters that are drawn as two, close together."""

INFERENCES = {
    r"\AxiomC": 0, r"\UnaryInfC": 1, r"\BinaryInfC": 2, r"\TrinaryInfC": 3, r"\QuaternaryInfC": 4,
    r"\AXC": 0, r"\UIC": 1, r"\BIC": 2, r"\TIC": 3,
}  # fmt: skip
"""The steps of a proof tree, with the number of premises of each."""
PROOF_LABELS = {r"\LeftLabel": "left", r"\RightLabel": "right"}

TEXT_FONTS = {
    "\\" + name: font
    for font, names in {
        r"\text": "text mbox hbox textsc textmd",
        r"\textrm": "textrm textup textnormal",
        r"\textit": "textit emph textsl",
        r"\textbf": "textbf",
        r"\textsf": "textsf",
        r"\texttt": "texttt",
    }.items()
    for name in names.split()
}

TEXT_FONT_SWITCHES = {
    "\\" + name: font
    for font, names in {
        r"\text": "rm sc rmfamily upshape scshape mdseries normalfont",
        r"\textit": "it em sl itshape slshape",
        r"\textbf": "bf bfseries",
        r"\textsf": "sf sffamily",
        r"\texttt": "tt ttfamily",
    }.items()
    for name in names.split()
}

TEXT_ACCENTS = {
    "\\'": "\u0301", "\\`": "\u0300", "\\^": "\u0302", '\\"': "\u0308", "\\~": "\u0303",
    "\\=": "\u0304", "\\.": "\u0307", r"\u": "\u0306", r"\v": "\u030c", r"\H": "\u030b",
    r"\c": "\u0327", r"\k": "\u0328", r"\r": "\u030a",
}  # fmt: skip

TEXT_LETTERS = {
    r"\ss": "ß", r"\ae": "æ", r"\AE": "Æ", r"\oe": "œ", r"\OE": "Œ", r"\aa": "å", r"\AA": "Å",
    r"\o": "ø", r"\O": "Ø", r"\l": "ł", r"\L": "Ł", r"\i": "i", r"\j": "j", r"\glqq": "„",
    r"\grqq": "“", r"\og": "«", r"\fg": "»",
}  # fmt: skip
