"""What an undefined command usually means. An author's own definition always comes first."""

import re

from notes2cards.tex import physics, siunitx
from notes2cards.tex.macros import Call, Macro, TexMacro, parameters_of
from notes2cards.tex.scan import COMMAND, group_at, optional_at

_OPERATORS = """
    Ber Bern Bernoulli Beta Bin Binom Binomial Poi Pois Poisson Geo Geom Exp Unif Uniform Gam
    Normal Cauchy Dir Dirichlet Mult NegBin Var var Cov cov Corr corr Bias bias MSE mse sd SD se
    median logit Prob tr Tr trace rank Rank rk rg nullity diag sgn sign adj im img Img Ker coker
    Coker ran dom Dom cod codim Span spn id Id Hom End Aut Inn Gal Spec spec Ext Tor Ann Frac Sym
    Alt Stab Orb Fix Mat GL SL SO SU PGL PSL ord lcm hcf ggT kgV pgcd ppcm Vect Card card supp diam
    dist Int cl conv vol Vol Res res Log Arg rot proj erf erfc sinc sech csch cosec cosech arccot
    arcsec arccsc arsinh arcosh artanh arcoth arcsinh arccosh arctanh asin acos atan tg ctg cotan
    arctg cotg sh th sen Li Ob Mor
"""
_OPERATORS_WITH_LIMITS = {
    "argmin": r"arg\,min", "argmax": r"arg\,max", "esssup": r"ess\,sup", "essinf": r"ess\,inf",
    "colim": "colim", "plim": "plim",
}  # fmt: skip
_GREEK_CAPITALS = {
    "Alpha": "A", "Epsilon": "E", "Zeta": "Z", "Eta": "H", "Iota": "I", "Kappa": "K", "Mu": "M",
    "Nu": "N", "Omicron": "O", "Rho": "P", "Tau": "T", "Chi": "X",
}  # fmt: skip
_CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

_ALPHABETS = {
    **{letter: rf"\mathbb{{{letter}}}" for letter in "CEFKNPQRZ"},
    **{letter * 2: rf"\mathbb{{{letter}}}" for letter in "CDEFHKNPQRTZ"},
    **{f"bb{letter}": rf"\mathbb{{{letter}}}" for letter in _CAPITALS},
    **{f"cal{letter}": rf"\mathcal{{{letter}}}" for letter in _CAPITALS},
    **{f"mc{letter}": rf"\mathcal{{{letter}}}" for letter in _CAPITALS},
    **{f"scr{letter}": rf"\mathscr{{{letter}}}" for letter in _CAPITALS},
    **{name: rf"\mathrm{{{letter}}}" for name, letter in _GREEK_CAPITALS.items()},
    **dict.fromkeys(("bm", "bold", "mathbold", "vect", "boldmathsymbol"), r"\boldsymbol"),
    **dict.fromkeys(("mathbbm", "mathds", "mathbbold", "mathbbmss", "vmathbb"), r"\mathbb"),
    **dict.fromkeys(("mathpzc", "EuScript", "euscr", "mathcalligra"), r"\mathscr"),
    **dict.fromkeys(("ind", "indicator", "one", "bbone"), r"\mathbf{1}"),
}

_SHORTHANDS = {
    "eps": r"\varepsilon",
    "veps": r"\varepsilon",
    "vphi": r"\varphi",
    "del": r"\partial",
    "infin": r"\infty",
    "empty": r"\emptyset",
    "hdots": r"\ldots",
    "ub": r"\underbrace",
    "ob": r"\overbrace",
    "ol": r"\overline",
    "ul": r"\underline",
    "wt": r"\widetilde",
    "wh": r"\widehat",
    "ds": r"\displaystyle",
    "half": r"\frac{1}{2}",
    "defeq": r"\coloneqq",
    "eqdef": r"\overset{\mathrm{def}}{=}",
    **dict.fromkeys(("iid", "iidsim", "simiid"), r"\overset{\mathrm{iid}}{\sim}"),
    **dict.fromkeys(("st", "suchthat"), r"\text{ s.t. }"),
    **dict.fromkeys(("iso", "isom"), r"\cong"),
    "given": r"\mid",
    "inv": "^{-1}",
    "cbrt": r"\sqrt[3]",
    "indep": r"\Perp",
    **dict.fromkeys(("into", "injto"), r"\hookrightarrow"),
    **dict.fromkeys(("onto", "surjto"), r"\twoheadrightarrow"),
    "lang": r"\langle",
    "rang": r"\rangle",
    "isin": r"\in",
    "exist": r"\exists",
    "rarr": r"\rightarrow",
    "larr": r"\leftarrow",
    "uarr": r"\uparrow",
    "darr": r"\downarrow",
    **dict.fromkeys(("Rarr", "rArr"), r"\Rightarrow"),
    **dict.fromkeys(("Larr", "lArr"), r"\Leftarrow"),
    **dict.fromkeys(("harr", "lrarr"), r"\leftrightarrow"),
    **dict.fromkeys(("Harr", "hArr", "Lrarr", "lrArr"), r"\Leftrightarrow"),
    "sub": r"\subset",
    "sube": r"\subseteq",
    "supe": r"\supseteq",
    "plusmn": r"\pm",
    "reals": r"\mathbb{R}",
    "Reals": r"\mathbb{R}",
    "Complex": r"\mathbb{C}",
    "d": r"\mathrm{d}",
    "e": r"\mathrm{e}",
    "OO": r"\mathcal{O}",
    "nicefrac": r"\tfrac",
    "sfrac": r"\tfrac",
    "faktor": r"\left.{#1}\middle/{#2}\right.",
}

_FENCED = {
    "abs": physics.fenced("|", "|", name="abs"),
    "absolutevalue": physics.fenced("|", "|", name="abs"),
    "norm": physics.fenced(r"\|", r"\|", name="norm"),
    "floor": physics.fenced(r"\lfloor", r"\rfloor", name="floor"),
    "ceil": physics.fenced(r"\lceil", r"\rceil", name="ceil"),
    "paren": physics.fenced("(", ")"),
    "parens": physics.fenced("(", ")"),
    "inner": physics.inner_product(","),
    "innerprod": physics.inner_product(","),
    "inprod": physics.inner_product(","),
}


def _split_at_comma(body: str) -> Macro:
    def macro(text: str, position: int) -> Call | None:
        group = group_at(text, position)
        if group is None or "," not in group.of(text):
            return None
        first, _, second = group.of(text).partition(",")
        return Call(body, (first, second), group.after)

    return macro


def _system(text: str, position: int) -> Call | None:
    variables = optional_at(text, position)
    group = group_at(text, variables.after if variables else position)
    if group is None:
        return None
    rows = re.sub(r"(?<![\\{]),", r" \\\\ ", group.of(text))
    return Call(r"\begin{cases}#1\end{cases}", (rows,), group.after)


def _compound_or_cosh(text: str, position: int) -> Call:
    r"""`\ch{H2O}` is chemformula's; `\ch x` is how the French write cosh."""
    group = group_at(text, position)
    if group and any(map(str.isupper, group.of(text))):
        return Call(r"\ce{#1}", (group,), group.after)
    return Call(r"\operatorname{ch}", (), position)


_CHEMISTRY: dict[str, str | Macro] = {
    "ch": _compound_or_cosh,
    "pH": r"\mathrm{pH}",
    "pOH": r"\mathrm{pOH}",
    "pKa": r"\mathrm{p}K_\mathrm{a}",
    "pKb": r"\mathrm{p}K_\mathrm{b}",
    # In chemmacros these are \ox{number,atom} and \OX{name,atom}, which \redox joins by an arrow.
    "ox": _split_at_comma(r"\overset{#1}{\ce{#2}}"),
    "OX": _split_at_comma("#2"),
    "redox": TexMacro("", parameters_of("r() o o m")).__call__,
}

CONVENTIONS: dict[str, str | Macro] = {
    **{name: rf"\operatorname{{{name}}}" for name in _OPERATORS.split()},
    **{name: rf"\operatorname*{{{word}}}" for name, word in _OPERATORS_WITH_LIMITS.items()},
    **_ALPHABETS,
    **_SHORTHANDS,
    **_FENCED,
    **_CHEMISTRY,
    "systeme": _system,
    **physics.MACROS,
    **siunitx.MACROS,
    "qty": lambda text, at: siunitx.quantity_if_numeric(text, at) or physics.sized(text, at),
}

_FOR_LATEX = {"dd": r"\mathrm{d}", "abs": r"\left|#1\right|", "norm": r"\left\|#1\right\|"}


def fallback_definitions(code: str) -> list[str]:
    """Lines that teach LaTeX itself the conventions which a diagram uses, if it lacks them."""
    lines = []
    for name in dict.fromkeys(command[1:] for command in COMMAND.findall(code)):
        body = _FOR_LATEX.get(name) or CONVENTIONS.get(name)
        if isinstance(body, str):
            count = len(set(re.findall("#[1-9]", body)))
            lines.append(rf"\providecommand\{name}[{count}]{{{body}}}")
    return lines
