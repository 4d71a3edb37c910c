"""The distributions that a scope states, in symbols, in words, as a table or as data."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from notes2cards.check.binding.terms import get_head
from notes2cards.check.claims.probability import notation
from notes2cards.check.claims.probability.text import (
    AMOUNT,
    AMOUNTS,
    AND,
    Text,
    find_key,
    is_closed,
)
from notes2cards.check.discourse.lexicon import FORMULA
from notes2cards.check.evaluation.probability.parametrizations import PARAMETRIZATIONS
from notes2cards.check.evaluation.probability.terms import build_distribution
from notes2cards.check.syntax.chains import Operand, RelationChain
from notes2cards.check.syntax.expr import MISSING, Expr, is_literal, is_name, match_call, walk
from notes2cards.check.syntax.quoting import format_list, quote_tex

MAX_DECLARATION_COUNT = 100
_NAMES = {  # as an operator in lower case; as a letter; in words
    "Bernoulli": ("ber bern bernoulli", "B Be", "bernoulli"),
    "negative binomial": ("nb negbin nbin negbinom", "", "negative binomial"),
    "binomial": ("bin bi binom binomial", "B b", "binomial"),
    "Poisson": ("po poi pois poiss poisson", "P", "poisson"),
    "hypergeometric": ("hyp hg hypergeom hypergeometric", "", "h[yi]perg[eé]om[eé]tri"),
    "geometric": ("geo geom geometric", "G", "g[eé]om[eé]tri"),
    "uniform": ("unif uniform", "U", "uniform|gleich(?=verteil)"),
    "log-normal": ("lognormal logn", "", "log.?normal"),
    "normal": ("normal gaussian", "N", "normal|gauss"),
    "exponential": ("exp expo expon exponential", "E", "e[xs]ponen[tz]i[ae]l"),
    "inverse gamma": ("invgamma inv-gamma", "", "inverse.gamma"),
    "gamma": ("gamma gam ga", r"\Gamma", "gamma"),
    "beta": ("beta", r"Be \beta", "beta"),
    "Cauchy": ("cauchy", "", "cauchy"),
    "Laplace": ("laplace", "", "laplace"),
    "Weibull": ("weibull", "", "weibull"),
    "moments": ("", "", rf"(?<={FORMULA}\s)ha(?:s|ve)(?= (?:a )?mean)"),
}
_FAMILY = r"\b(standard ?)?(?:" + "|".join(f"({each[2]})" for each in _NAMES.values()) + r")[\w-]*"
ROLES = {
    "mean": r"mean|expectation|expected value|erwartungswert|mittelwert|espérance|moyenne|media"
    r"|valore atteso",
    "variance": r"variance|varianza?",
    "deviation": r"standard deviation|standardabweichung|écart.type|deviazione standard",
    "rate": r"rate",
    "scale": r"scale",
    "shape": r"shape",
    "p": r"(?:success )?probability(?: of success)?",
    "": r"param[eè]t(?:ers?|ern|res?|r[oi])|on(?: the interval)?|between",
}
_ROLES_BY_SYMBOL = {
    r"\mu": "mean", r"\sigma": "deviation", r"pow:(\sigma,2)": "variance", "n": "n", "p": "p",
}  # fmt: skip
NOUNS = r"(?: (?:distribut\w+|random|variables?|prior|posterior|verteilt)\b)*"
_PARAMETER = (
    rf"(?:,? {AND}|,)?(?: (?:an?|known|de[mnr]?|di)\b)* ?(?:({'|'.join(ROLES.values())})"
    rf"(?: parameter)?(?: of)?)? ?({AMOUNT})(?: trials)?"
)
_SUBJECT = (
    rf"({FORMULA})(?: (?:is|are|be|has|have|follows?|an?|each|random|iid|independent|variables?"
    r"|distribut\w+|the|normale?|as|ist|sei|suit|suivant|la|une?|loi|aléatoire|ha|una|variabile"
    r"|aleatoria|è)\b)*"
)
_LATER_SUBJECT = rf"(?: prior (?:on|for)(?: [a-z]+)*| random variable|(?<=normal)) ({FORMULA})"
_RARE_ROLES = {
    "mean precision": r"precision|\\tau",
    "rate shape": r"\(\s*\\lambda\s*,",
    "first last": r"discr[eè]t|diskret|\bdic?e\b|integer",
}
"""Parametrizations that are interpretations only in a scope that matches the pattern."""
_MULTIVARIATE = re.compile(r"\\(?:math|Sigma)|I$|unparsed|matrix")
_STAGES = {
    "prior": "prior", "start": "prior", "posterior": "posterior", "updat": "posterior",
    "predictive": "", "marginal": "", "likelihood": "",
}  # fmt: skip
_FOLLOWING_STAGE = r"(?: (?:is|as))?(?: (?:the|our|a))? (prior|posterior)\b(?! pred)"
_DATA = r"\b(?:data|sample|observations|measurements|messwerte|dati|données)(?: (?:is|are|sono))?:?"


class Declaration(Struct, eq=False):
    """`operand` evaluates as the distribution, which the prose states from `start` to `end`.

    `subjects` have the distribution, and `chain` names them. `stage` is "prior", "posterior" or
    empty. `sources` are the written parameters.
    """

    operand: Operand
    start: int
    end: int
    sources: tuple[Operand, ...]
    subjects: tuple[Expr, ...] = ()
    chain: RelationChain | None = None
    stage: str = ""

    @property
    def name(self) -> str:
        return self.operand.expr.args[0].text

    @property
    def title(self) -> str:
        return self.operand.description or quote_tex(self.operand.get_tex())


def collect_declarations(text: Text) -> list[Declaration]:
    found = [
        *[_parse_symbolic(text, chain) for chain in text.scope.chains],
        *[_parse_description(text, match) for match in text.find_all(_FAMILY)],
        *[_parse_data(text, match) for match in text.find_all(rf"{_DATA} ({AMOUNTS})")],
        *_iter_tables(text),
    ]
    result: list[Declaration] = []
    for each in sorted(filter(None, found), key=lambda each: each.start)[:MAX_DECLARATION_COUNT]:
        match = text.match_before(_SUBJECT, each.start)
        match = match or text.match_after(_LATER_SUBJECT, each.end)
        if not each.chain and match and (chain := text.get_lone_chain(match.start(1))):
            _set_subjects(text, each, chain)
        each.stage = _find_stage(text, each, result[-1].end if result else 0)
        # Of a variable that has a distribution already, "X has mean 3" is a claim.
        keys = {subject.key for other in result for subject in other.subjects}
        is_new = any(notation.is_capital(name) and name.key not in keys for name in each.subjects)
        if each.name != "moments" or is_new:
            result.append(each)
    return result


def _parse_symbolic(text: Text, chain: RelationChain) -> Declaration | None:
    operand, offset = chain.operands[-1], chain.operands[-1].formula.offset
    is_related = chain.relations[-1:] in ([r"\sim"], [r"\hookrightarrow"])
    if (chain.relations and not is_related) or not re.search(r"[(\[_]", operand.get_tex()):
        return None
    is_announced = is_related or bool(text.match_after(r" (?:distrib|prior)", offset + 1))
    name, arguments = _match_distribution_call(operand.expr, is_announced)
    # `Beta(a = 4, b = 36)` has named parameters.
    sources = [operand.narrow_to(each.args[-1] if each.text == "=" else each) for each in arguments]
    if not name or not (node := _build_node(text, name, [("", each) for each in sources], offset)):
        return None
    declaration = Declaration(operand.with_expr(node), offset, offset + 1, tuple(sources))
    if is_related:
        _set_subjects(text, declaration, chain)
    return declaration


def _match_distribution_call(expr: Expr, is_announced: bool) -> tuple[str, Sequence[Expr]]:
    """A letter other than `N` names a distribution only if it `is_announced` as one."""
    name, degrees, levels = notation.match_table_symbol(expr)
    if degrees and not levels and (is_announced or name == "chi-squared"):
        return name, degrees
    *letters, call = expr.args if expr.kind == "mul" else (expr,)  # `Po(3)` is a product
    head, arguments = match_call(call) or ("", ())
    head = "".join(each.key for each in letters) + re.sub(r"\\math\w+\{(.*)\}", r"\1", head)
    for name, (operators, symbols, _) in _NAMES.items():
        is_operator = head.lower() in operators.split() and (is_announced or head != "exp")
        is_symbol = head in symbols.split() and (is_announced or head == "N")
        if (is_operator or is_symbol) and len(arguments) == len(_list_roles(name)[0].split()):
            return name, arguments
    return "", ()


def _parse_description(text: Text, match: re.Match[str]) -> Declaration | None:
    """Parse "normal with mean 3 and variance 4", or `Beta(2, 6)` in plain text."""
    name, (start, end) = list(_NAMES)[(match.lastindex or 0) - 2], match.span()
    if name == "normal" and match[1]:
        operand, title = text.build_operand(start, end), "the standard normal distribution"
        return Declaration(operand.with_expr(notation.STANDARD_NORMAL, title), start, end, ())
    given: list[tuple[str, Operand]] = []
    if brackets := text.match_after(rf"\({AMOUNT}(?:, ?{AMOUNT})*\)", end):
        given = [("", each[-1]) for each in text.list_amounts(*brackets.span())]
        end = brackets.end()
    elif name != "log-normal":  # its "mean" may be that of the logarithm
        lead = text.match_after(rf"{NOUNS}(?: (?:with|mit|de|avec|di|con)\b)?", end)
        end, count = lead.end() if lead else end, len(_list_roles(name)[0].split())
        while len(given) < count and (found := text.match_after(_PARAMETER, end)):
            role = find_key(ROLES, found[1]) if found[1] else ""
            for *names, value in text.list_amounts(*found.span(2)):
                if not (found[1] or names or given):
                    return None
                items = value.expr.args if value.expr.kind == "tuple" else (value.expr,)
                symbol_role = _ROLES_BY_SYMBOL.get((names or [value])[0].expr.key, "")
                given += [(role or symbol_role, value.narrow_to(item)) for item in items]
            end = found.end()
    if not (node := _build_node(text, name, given, start)):
        return None
    values = format_list([f"{r or 'parameter'} {quote_tex(each.get_tex())}" for r, each in given])
    title = f"{'a' if name == 'moments' else 'the ' + name} distribution with {values}"
    operand = text.build_operand(start, end).with_expr(node, title)
    return Declaration(operand, start, end, tuple(each for _, each in given))


def _list_roles(name: str) -> list[str]:
    return list(PARAMETRIZATIONS["normal" if name == "moments" else name])


def _build_node(
    text: Text, name: str, given: Sequence[tuple[str, Operand]], offset: int
) -> Expr | None:
    """Return the distribution with each parametrization that fits the roles in `given`."""
    if any(_MULTIVARIATE.match(n.text or n.kind) for _, each in given for n in walk(each.expr)):
        return None
    given = [(role or _find_role(text, each, offset), each) for role, each in given]
    aliases = {"Poisson": {"rate": "mean"}, "exponential": {"scale": "mean"}}.get(name, {})
    named = {aliases.get(role, role): each.expr for role, each in given if role}
    readings = []
    for roles in _list_roles(name):
        slots = [slot.partition("_")[0] for slot in roles.split()]
        if len(slots) != len(given) or not named.keys() <= set(slots):
            continue
        unnamed = iter([each.expr for role, each in given if not role])
        parameters = [named.get(slot) or next(unnamed, MISSING) for slot in slots]
        kinds = {n.kind for n in walk(parameters[-1]) if n.kind != "pow" or n.args[1].key == "2"}
        is_variance = "pow" in kinds and "root" not in kinds and roles == "mean deviation"
        cue = _RARE_ROLES.get(roles, "")
        is_possible = not is_variance and (text.search(cue) or text.scope.search_tex(cue))
        if is_possible and MISSING not in parameters:
            readings.append((roles, parameters))
    return build_distribution(name, readings) if readings else None


def _find_role(text: Text, parameter: Operand, offset: int) -> str:
    """Return "rate" if the sentence says "with rate 2" of the parameter 2."""
    for match in text.find_all(rf"\b(rate|scale) ({AMOUNT})", *text.get_sentence(offset)):
        if any(a[-1].expr.key == parameter.expr.key for a in text.list_amounts(*match.span(2))):
            return match[1]
    return ""


def _set_subjects(text: Text, declaration: Declaration, chain: RelationChain) -> None:
    r"""`chain` has the last subject: `X`, `\pi(q)` or the `X_n` of `X_1, ..., X_n`."""
    subject = chain.operands[-2 if chain.relations else 0].expr
    if (call := match_call(subject)) and call[0] == r"\pi":
        subject = call[1][0]
    subjects = list(subject.args) if subject.kind == "tuple" and not subject.text else [subject]
    if len(chain.operands) == 3 and is_name(chain.operands[0].expr):
        subjects.insert(0, chain.operands[0].expr)
    for index in range(chain.index, 0, -1):
        earlier, later = text.scope.chains[index - 1 : index + 1]
        if later.separator != "," or earlier.relations:
            break
        subjects.insert(0, earlier.operands[0].expr)
    declaration.subjects, declaration.chain = tuple(subjects), chain


def _find_stage(text: Text, declaration: Declaration, previous_end: int) -> str:
    subject = declaration.subjects[-1] if declaration.subjects else MISSING
    if notation.is_capital(get_head(subject)):
        return ""  # it is the distribution of the data
    if match := text.match_after(_FOLLOWING_STAGE, declaration.end):
        return match[1]
    start = max(previous_end, text.get_sentence(declaration.start)[0])
    words = text.find_all("|".join(_STAGES), start, declaration.start)
    return _STAGES[words[-1][0]] if words else "posterior" * (subject.kind == "given")


def _iter_tables(text: Text) -> Iterator[Declaration]:
    """Yield each table with a row of values and a row headed `P(X = x)`.

    In prose, a newline ends each cell and another ends each row.
    """
    row = rf"({FORMULA}\n(?:{AMOUNT}\n){{2,}})\n"
    for match in text.find_all(rf"(?m)^{row}{row}(?!{FORMULA}\n{AMOUNT}\n)"):
        values, masses = ([each[0] for each in text.list_amounts(*match.span(n))] for n in (1, 2))
        if len(values) != len(masses) or not all(
            is_closed(c.expr) for c in values[1:] + masses[1:]
        ):
            continue
        name, (event, *_) = match_call(masses[0].expr) or ("", (MISSING,))
        if name == "P" and event.text == "=" and event.args[1].key == values[0].expr.key:
            rows = {"values": values, "masses": masses}.items()
            node = build_distribution("table", [(k, [c.expr for c in r[1:]]) for k, r in rows])
            title = f"the table of {quote_tex(masses[0].get_tex())}"
            # The table is stated outside its cells, and just before the next chain.
            chain = RelationChain([text.build_operand(*match.span())], [])
            chain.formula.item_path = masses[0].formula.item_path[:-1]
            chain.index = min(text.count_chains_before(match.end()), len(text.scope.chains) - 1)
            operand = masses[0].with_expr(node, title)
            yield Declaration(operand, *match.span(), tuple(masses[1:]), event.args[:1], chain)


def _parse_data(text: Text, match: re.Match[str]) -> Declaration | None:
    """Parse a list of three or more numbers that the text calls data."""
    numbers, amounts = text.list_numbers(*match.span(1)), text.list_amounts(*match.span(1))
    is_list = len(amounts) == 1 or all(len(a) == 1 and is_literal(a[0].expr) for a in amounts)
    if not is_list or len(numbers) < 3 or not is_closed(amounts[0][-1].expr):
        return None
    node = build_distribution("data", [("values", [each.expr for each in numbers])])
    title = "the data " + quote_tex(", ".join(each.get_tex() for each in numbers))
    return Declaration(numbers[0].with_expr(node, title), *match.span(), tuple(numbers))
