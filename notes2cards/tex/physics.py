"""The commands of the physics, derivative and diffcoeff packages, in plain TeX."""

import re

from notes2cards.tex.macros import Call, Macro, Parameter, TexMacro, parameters_of
from notes2cards.tex.scan import Argument, argument_at, group_at, optional_at, skip_space

_SIZE = re.compile(r"\s*\*?\s*(?:\[[^][{}]{0,12}\]|\\[bB]igg?(?![A-Za-z]))?")
_STAR = re.compile(r"\s*\*?")
_ORDER_KEY = re.compile(r"^(?:order|ord)\s*=\s*")
_BRACKETS = {"(": ")", "[": "]", "|": "|"}
_LARGEST_MATRIX = 20
_MATRICES = {"(": "pmatrix", "[": "bmatrix", "|": "vmatrix", "{": "matrix"}


def _past(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _groups(text: str, position: int, most: int) -> list[Argument]:
    """One argument, and the groups that follow it at once."""
    found: list[Argument] = []
    argument = argument_at(text, position)
    while argument and len(found) < most:
        found.append(argument)
        argument = group_at(text, argument.after) if text.startswith("{", argument.after) else None
    return found


def _bracketed(text: str, position: int, closer: str = "") -> tuple[str, Argument] | None:
    """The opener and the content of the `(…)`, `[…]`, `|…|` or `{…}` that follows."""
    opener = text[(start := skip_space(text, position)) : start + 1]
    if opener == "{":
        return (opener, group) if (group := group_at(text, start)) else None
    if opener not in _BRACKETS:
        return None
    parameter = Parameter("between", opener, closer or _BRACKETS[opener])
    call = TexMacro("", (parameter,))(text, start)
    return (opener, call.arguments[0]) if call and isinstance(call.arguments[0], Argument) else None


def fenced(left: str, right: str, name: str = "") -> Macro:
    r"""A command like `\abs{x}`, which before a parenthesis is the function `name`."""

    def macro(text: str, position: int) -> Call | None:
        if name and text.startswith(("(", r"\left"), skip_space(text, position)):
            return Call(rf"\operatorname{{{name}}}", (), position)
        body = argument_at(text, _past(_SIZE, text, position))
        return body and Call(rf"\left{left}#1\right{right}", (body,), body.after)

    return macro


def sized(text: str, position: int) -> Call | None:
    if not (found := _bracketed(text, position)):
        return Call("", (), position)
    opener, body = found
    left, right = (r"\{", r"\}") if opener == "{" else (opener, _BRACKETS[opener])
    return Call(rf"\left{left}#1\right{right}", (body,), body.after)


def _by_count(*bodies: str) -> Macro:
    """A command whose meaning depends on how many groups follow it. An empty body does not fit."""

    def macro(text: str, position: int) -> Call | None:
        found = _groups(text, _past(_STAR, text, position), len(bodies))
        if not found or not bodies[len(found) - 1]:
            return None
        return Call(bodies[len(found) - 1], tuple(found), found[-1].after)

    return macro


def inner_product(between: str) -> Macro:
    one = "#1" if between == "," else f"#1{between}#1"
    return _by_count(rf"\left\langle{one}\right\rangle", rf"\left\langle#1{between}#2\right\rangle")


def _order(text: str, position: int) -> tuple[list[str], int]:
    """The orders in `[2]` or `[order={2,1}]`, and where they end."""
    position = _past(_STAR, text, position)
    option = optional_at(text, position)
    if option is None:
        return [], position
    value = _ORDER_KEY.sub("", option.of(text).strip())
    if group := group_at(value, 0):
        value = group.of(value)
    return ([] if "=" in value else value.replace("#", "").split(",")), option.after


def _power(order: str) -> str:
    return "" if order.strip() in ("", "1") else f"^{{{order}}}"


def _derivative(symbol: str) -> Macro:
    def macro(text: str, position: int) -> Call | None:
        orders, position = _order(text, position)
        found = _groups(text, position, 3 if symbol == r"\partial" else 2)
        if not found:
            return None
        variables: list[Argument | str] = list(found[1:] or found)
        if len(found) == 2 and re.fullmatch(r"[^{}(),]+(,[^{}(),]+){1,5}", found[1].of(text)):
            variables = [*found[1].of(text).split(",")]
        orders = [*orders, *["1"] * len(variables)][: len(variables)]
        numeric = all(re.fullmatch("[0-9]{1,3}", order.strip()) for order in orders)
        total = str(sum(map(int, orders))) if numeric else "+".join(orders)
        below = r"\,".join(f"{symbol} #{n}{_power(order)}" for n, order in enumerate(orders, 2))
        function = found[0] if len(found) > 1 else ""
        body = rf"\frac{{{symbol}{_power(total)} #1}}{{{below}}}"
        return Call(body, (function, *variables), found[-1].after)

    return macro


def _differential(text: str, position: int) -> Call:
    orders, position = _order(text, position) if text.startswith("[", position) else ([], position)
    body = r"\,\mathrm{d}" + _power("".join(orders[:1]))
    if group := group_at(text, position):
        return Call(body + " #1", (group,), group.after)
    return Call(body, (), position)


def _derivative_or_differential(text: str, position: int) -> Call | None:
    if len(_groups(text, _order(text, position)[1], 2)) == 2:
        return _derivative(r"\mathrm{d}")(text, position)
    return _differential(text, position)


def _evaluated(text: str, position: int) -> Call | None:
    position = _past(_STAR, text, position)
    if not (found := _bracketed(text, position, closer="|")):
        return Call(r"\Big|", (), position)
    opener, body = found
    return Call(rf"\left{'.' if opener == '{' else opener}#1\right|", (body,), body.after)


def _matrix(text: str, position: int) -> Call | None:
    if not (found := _bracketed(text, _past(_STAR, text, position))):
        return None
    opener, body = found
    return Call(_matrix_body(_MATRICES[opener]), (body,), body.after)


def _matrix_body(environment: str) -> str:
    return rf"\begin{{{environment}}}#1\end{{{environment}}}"


def _diagonal(text: str, position: int) -> Call | None:
    filler = optional_at(text, position)
    group = group_at(text, filler.after if filler else position)
    if group is None:
        return None
    rows = _diagonal_rows(group.of(text).split(","), filler.of(text) if filler else "")
    return Call("#1", (rows,), group.after) if rows else None


def _identity(text: str, position: int) -> Call | None:
    size = argument_at(text, position)
    if size is None or not re.fullmatch("[1-9]", size.of(text)):
        return None
    return Call(_diagonal_rows(["1"] * int(size.of(text)), "0"), (), size.after)


def _diagonal_rows(entries: list[str], filler: str) -> str:
    size = range(len(entries) if len(entries) <= _LARGEST_MATRIX else 0)
    return r" \\ ".join(" & ".join(entries[i] if i == j else filler for j in size) for i in size)


def _divergence(text: str, position: int) -> Call | None:
    r"""`\div` is a division sign, unless there is nothing before it to divide."""
    before = text[max(0, position - 24) : position - len(r"\div")].rstrip()
    after = text[position : position + 20].lstrip()
    is_applied = after[:1] in ("{", "(", "\\") or after[:1].isalpha()
    if is_applied and (not before or before[-1] in "=+-(&"):
        return Call(r"\nabla\cdot", (), position)
    return None


def _indices(text: str, position: int) -> Call | None:
    """The tensor package gives each index a column of its own."""
    group = group_at(text, _past(_STAR, text, position))
    if group is None:
        return None
    scripts, at = [], skip_space(text, group.start)
    while text[at] in "^_" and (index := argument_at(text, at + 1)):
        scripts.append(f"{text[at]}{{{index.of(text)}}}")
        at = skip_space(text, index.after)
    return Call("#1", ("{}".join(scripts) + text[at : group.end],), group.after)


def _tensor(text: str, position: int) -> Call | None:
    r"""Without two groups after it, `\tensor` is the usual name for the tensor product."""
    group = Parameter("between", "{", "}")
    take = TexMacro(r"{}\indices{#2}#3\indices{#4}", (*parameters_of("s O{}"), group, group))
    return take(text, position) or Call(r"\otimes", (), position)


def _starred(body: str) -> Macro:
    return TexMacro(body, parameters_of("s m")).__call__


_QUICK_WORDS = """
    if then else otherwise unless given using assume since let for all even odd integer and or as in
"""
_ELEMENT = r"\left\langle#1\middle|#2\middle|#3\right\rangle"

_ALIASES: dict[str, str | Macro] = {
    "dd differential odif dif": _differential,
    "dv derivative odv od deriv": _derivative(r"\mathrm{d}"),
    "pdv partialderivative pderivative pd pderiv diffp": _derivative(r"\partial"),
    "fdv functionalderivative": _derivative(r"\delta"),
    "mdv": _derivative(r"\mathrm{D}"),
    "diff": _derivative_or_differential,
    "pdif": r"\partial #1",
    "quantity": sized,
    "pqty": fenced("(", ")"),
    "bqty": fenced("[", "]"),
    "vqty": fenced("|", "|"),
    "Bqty": fenced(r"\{", r"\}"),
    "eval evaluated": _evaluated,
    "order": _starred(r"\mathcal{O}\left(#2\right)"),
    "comm commutator": _by_count(r"\left[#1\right]", r"\left[#1,#2\right]"),
    "acomm anticommutator pb poissonbracket": _by_count("", r"\left\{#1,#2\right\}"),
    "vb vectorbold": _starred(r"\IfBooleanTF{#1}{\boldsymbol}{\mathbf}{#2}"),
    "va vectorarrow": _starred(r"\vec{#2}"),
    "vv": _starred(r"\overrightarrow{#2}"),
    "vu vectorunit": _starred(r"\hat{\mathbf{#2}}"),
    "vdot dotproduct": r"\cdot",
    "cross crossproduct cp": r"\times",
    "grad gradient": r"\nabla",
    "div": _divergence,
    "divergence": r"\nabla\cdot",
    "divisionsymbol": lambda _, position: Call(r"\div", (), position, final=True),
    "curl": r"\nabla\times",
    "laplacian": r"\nabla^2",
    "pv principalvalue": r"\mathcal{P}",
    "real": r"\Re",
    "imaginary": r"\Im",
    "flatfrac": r"\left.#1\middle/#2\right.",
    "braket": _by_count("", r"\left\langle#1\middle|#2\right\rangle", _ELEMENT),
    "ip innerproduct": inner_product(r"\middle|"),
    "dyad op outerproduct": _by_count(r"\ket{#1}\!\bra{#1}", r"\ket{#1}\!\bra{#2}"),
    "ketbra": _by_count(r"\ket{#1}\!\bra{#1}", ""),
    "expval ev expectationvalue": _by_count(
        r"\left\langle#1\right\rangle", r"\left\langle#2\middle|#1\middle|#2\right\rangle"
    ),
    "mel matrixel matrixelement": _by_count("", "", _ELEMENT),
    "mqty matrixquantity smqty": _matrix,
    "dmat diagonalmatrix": _diagonal,
    "imat identitymatrix": _identity,
    "pmqty spmqty": _matrix_body("pmatrix"),
    "bmqty sbmqty": _matrix_body("bmatrix"),
    "vmqty svmqty mdet matrixdeterminant": _matrix_body("vmatrix"),
    "indices": _indices,
    "tensor": _tensor,
    "qq qqtext": _starred(r"\quad\text{#2}\quad"),
    "qc qcomma": r",\quad",
    "qcc": r"\quad\text{c.c.}\quad",
    **{f"q{word}": rf"\quad\text{{{word}}}\quad" for word in _QUICK_WORDS.split()},
}
MACROS = {name: macro for names, macro in _ALIASES.items() for name in names.split()}
