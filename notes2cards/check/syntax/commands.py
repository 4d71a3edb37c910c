"""What the commands and signs of a formula are."""


def _build_command_set(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def _build_spellings(table: str) -> dict[str, str]:
    """Each row gives a sign, then its other spellings."""
    rows = [row.split() for row in table.strip().split("\n")]
    return {other: row[0] for row in rows for other in row[1:]}


SPELLINGS = _build_spellings(r"""
    \frac \dfrac \tfrac \cfrac
    \binom \dbinom \tbinom
    \le \leq \leqslant \leqq ≤ ⩽ <=
    \ge \geq \geqslant \geqq ≥ ⩾ >=
    \ne \neq ≠
    < \lt
    > \gt
    := \coloneqq \coloneq \triangleq \eqqcolon =: ≔
    \approx ≈ \thickapprox \approxeq \doteq \fallingdotseq
    \equiv ≡
    \propto ∝
    \sim ∼
    \in ∈
    \cup ∪
    \cap ∩
    \setminus \backslash \smallsetminus
    \to \rightarrow \longrightarrow →
    \implies \Rightarrow \Longrightarrow \therefore ⇒ ⟹ ∴ =>
    \iff \Leftrightarrow \Longleftrightarrow ⇔ ⟺ <=>
    \quad \qquad \hfill
    \\ \cr \newline
    - − –
    \cdot · ⋅ ∙ \cdotp
    \times ×
    * \ast ∗
    \div ÷
    \pm ±
    \mp ∓
    \% %
    \degree ° \textdegree
    \dots \ldots \cdots \dotsb \dotsc \dotsm … ⋯ ...
    \infty ∞
    \sqrt √
    \int ∫
    \sum ∑
    \partial ∂
    | \vert
    \| \Vert
    \{ \lbrace
    \} \rbrace
    [ \lbrack
    ] \rbrack
    : \colon
    ' ′ ’
    \bar \overline
    \hat \widehat
    \tilde \widetilde
    \vec \overrightarrow
    \mathbf \boldsymbol \bm \pmb
    \alpha α
    \beta β
    \gamma γ
    \delta δ
    \epsilon ε
    \theta θ
    \lambda λ
    \mu μ
    \pi π
    \rho ρ
    \sigma σ
    \tau τ
    \phi φ
    \omega ω
    \Delta Δ
""")

GREEK = _build_command_set(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi "
    "pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta "
    "Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell hbar"
)
FUNCTIONS = _build_command_set(
    "sin cos tan cot sec csc sinh cosh tanh coth sech csch arcsin arccos arctan arccot arcsec "
    "arccsc arsinh arcosh artanh arcsinh arccosh arctanh cosec exp ln log lg det gcd lcm max min "
    "arg Re Im sgn tr Tr dim deg ker sup inf Pr"
)
"""These may take their argument without brackets."""
BARE_NAMES = frozenset(name[1:] for name in FUNCTIONS if len(name) > 3) | frozenset(
    {"ln", "Var", "var", "Cov", "cov", "Bin", "Exp", "Ber", "Geo", "Poi", "mod"}
)
"""Runs of italic letters that are a name and not a product."""
FUNCTION_SYMBOLS = frozenset({"f", "g", r"\Phi", r"\Gamma", r"\zeta", r"\varphi", r"\psi"})

TEXT_COMMANDS = _build_command_set(
    "text textrm textnormal textit textbf textsf texttt textup mbox hbox"
)
NAME_COMMANDS = _build_command_set("operatorname mathrm mathit mathsf mathtt")
FONTS = _build_command_set("mathbf mathbb mathcal mathscr mathfrak")
ACCENTS = _build_command_set("bar hat tilde vec dot ddot check breve underline")
OPERATOR_LETTERS = {
    r"\mathbb{E}": "E", r"\mathbb{P}": "P", r"\mathbb{V}": "Var", r"\mathbf{E}": "E",
    r"\mathbf{P}": "P",
}  # fmt: skip

SPACING = _build_command_set(
    ", ; : ! > displaystyle textstyle scriptstyle limits nolimits nonumber notag thinspace enspace "
    "space allowbreak qedhere hline strut mathstrut small large Large rm bf it $"
) | {"~", "\\ ", "\\\n", "\\\t"}
SIZES = _build_command_set(
    "left right middle big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm"
)
INVISIBLE = _build_command_set("label tag color phantom hphantom vphantom vspace")
"""Dropped with their argument."""
WRAPPERS = _build_command_set(
    "boxed cloze fbox mathop mathrel mathbin mathord smash cancel bcancel ensuremath"
)
"""Their argument reads as if they were not there."""
ANNOTATORS = _build_command_set("overset underset stackrel textcolor colorbox")
"""Their second argument reads as if they were not there."""

CLOSERS = {
    "{": ("}",), "(": (")", "]"), "[": ("]", ")"), r"\{": (r"\}",), r"\lfloor": (r"\rfloor",),
    r"\lceil": (r"\rceil",), r"\langle": (r"\rangle",), r"\lvert": (r"\rvert",),
    r"\lVert": (r"\rVert",),
}  # fmt: skip

ORDERS = frozenset({"<", ">", r"\le", r"\ge"})
COMPARISONS = ORDERS | {"=", r"\approx", r"\ne", r"\equiv", r"\propto", r"\simeq"}
"""The relations that make a claim which can be checked."""
RELATIONS = (
    COMPARISONS
    | {":="}
    | _build_command_set(
        "sim in notin ni to mapsto longmapsto subset subseteq supset supseteq subsetneq cong ll gg "
        "perp parallel nmid prec preceq succ succeq lesssim gtrsim asymp leftarrow gets not nleq "
        "ngeq leftrightarrow hookrightarrow xrightarrow rightsquigarrow nless ngtr"
    )
)
SEPARATORS = frozenset({",", ";"}) | _build_command_set(
    "quad implies iff Leftarrow Longleftarrow impliedby because forall exists land lor"
)
"""These end one chain and start another."""
SEPARATOR_WORDS = {
    r"\forall": "for all",
    r"\exists": "there exists",
    r"\land": "and",
    r"\lor": "or",
}
NEGATIONS = (r"\neg", r"\lnot", "¬")
COMPLEMENTS = ("c", "C", r"\complement")
"""As a superscript."""
MOD = frozenset({"mod", "modulo", r"\mod", r"\bmod"})
SIGNS = frozenset({"+", "-", r"\pm", r"\mp"})
TIMES = frozenset({r"\cdot", r"\times", "*"})
DIVIDES = frozenset({"/", r"\div"})
OPERATORS = SIGNS | TIMES | DIVIDES

ROW_ENVIRONMENTS = frozenset(
    {
        "align", "aligned", "alignat", "alignedat", "flalign", "eqnarray", "equation", "gather",
        "gathered", "multline", "multlined", "split", "displaymath", "math", "dmath",
    }
)  # fmt: skip
MATRICES = frozenset(
    {"matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "smallmatrix", "psmallmatrix", "array"}
)
