"""Conjugate posteriors, statistics of data, and intervals."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, build_relation_claim
from notes2cards.check.claims.probability.context import Context, build_claim
from notes2cards.check.claims.probability.declarations import Declaration
from notes2cards.check.claims.probability.notation import Lowering, fill_template
from notes2cards.check.claims.probability.text import AMOUNT, AMOUNTS, is_closed
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.comparison import compare_expressions
from notes2cards.check.evaluation.probability.terms import Term, build_term, iter_atoms
from notes2cards.check.syntax.chains import Operand, Relation
from notes2cards.check.syntax.expr import MISSING, Expr, build_node, build_number, iter_names
from notes2cards.check.syntax.quoting import format_list, quote_tex

_UPDATES = {  # `a` and `b` are the parameters of the prior
    "beta": ["a + x, b + n - x", "a + n - x, b + x"],
    "gamma": [
        rf"a + {shape}, {rate}"
        for shape, total in (("x", "n"), ("n x", "n"), ("n", "n x"))
        for rate in (f"b + {total}", f"1/(1/b + {total})")
    ],
    "normal": [  # `b` and `y` are variances or deviations
        rf"(a/{v} + n x/{w})/(1/{v} + n/{w}), (1/(1/{v} + n/{w})){power}"
        for v, power in (("b", ""), ("b^2", "^{1/2}"))
        for w in ("y", "y^2")
    ],
}
_OTHER_DATA = (
    r"\b(?:no|none|two|three|four|five|six|seven|eight|nine|ten|twice|double|half|all|each|more"
    r"|another|additional|extra|precision)\b"
)
_DATA_SYMBOLS = {"accent:bar(x)": Term.MEAN, "pow:(s,2)": Term.VARIANCE, "s": Term.DEVIATION}


def extract_posteriors(scope: Scope, environments: Sequence[Environment]) -> Iterator[list[Claim]]:
    """Each assignment of the numbers in the text to the data is one interpretation."""
    context, start = scope.analyze(Context), 0
    priors: list[Declaration] = []
    for each in context.declarations:
        environment = context.get_environment(environments, each.start)
        has_unknown = any(any(iter_atoms(s.expr, environment.values, set())) for s in each.sources)
        if each.name not in _UPDATES or len(each.sources) != 2 or has_unknown:
            continue
        if each.stage != "posterior":
            priors.append(each)
            continue
        has_other_data = context.search(_OTHER_DATA, start, each.start)
        is_complete = not has_other_data and not context.mixes_units(start, each.start)
        if is_complete and [prior.name for prior in priors] == [each.name]:
            data = _list_data(context, priors[0], start, each.start)
            quoted = format_list([quote_tex(number.get_tex()) for number in data] or [""])
            title = f"the update of {priors[0].title} by {quoted}"
            parameters = build_node("row", *[source.expr for source in each.sources])
            stated = each.operand.with_expr(parameters, each.title)
            modality, sources = context.get_modality(each.start), (*data, *each.sources)
            claims = [
                build_claim(
                    Operator.POSTERIOR,
                    (stated.with_expr(row, title), stated),
                    modality,
                    environment,
                    sources,
                )
                for row in _iter_updates(context, priors[0], data)
                if _is_intended_update(row, each, environment)
            ]
            yield from [claims] if claims else ()
        priors, start = [each], each.end


def _is_intended_update(row: Expr, posterior: Declaration, environment: Environment) -> bool:
    """Only the agreement of one parameter shows that the data were read correctly."""

    def holds(lhs: Expr, relation: str, rhs: Expr) -> bool:
        return bool(compare_expressions(lhs, relation, rhs, environment, with_bindings=True).holds)

    is_valid = posterior.name == "normal" or all(holds(p, ">", build_number(0)) for p in row.args)
    pairs = zip(row.args, posterior.sources, strict=True)
    return is_valid and any(holds(formula, "=", stated.expr) for formula, stated in pairs)


def _list_data(context: Context, prior: Declaration, start: int, end: int) -> list[Operand]:
    """Return the numbers in a range other than the prior's, and the spread of a normal model."""
    names = {name.key for name in iter_names(prior.operand.expr)}
    spans = {a[-1].get_span() for a in context.list_amounts(start, end) if a[0].expr.key in names}
    models = [each for each in context.declarations if each.name != "data"]
    offsets = {offset for each in models for offset in range(each.start, each.end)}
    numbers = [each for each in context.list_numbers(start, end) if each.get_span() not in spans]
    spreads = [
        s for d in models if start <= d.start < end and d is not prior for s in d.sources[1:]
    ]
    numbers = [each for each in numbers if each.formula.offset not in offsets]
    return numbers + [each for each in spreads if is_closed(each.expr)]


def _iter_updates(context: Context, prior: Declaration, data: list[Operand]) -> Iterator[Expr]:
    values, templates = [each.expr for each in data], _UPDATES[prior.name]
    if prior.name == "normal":
        values += [build_number(1)] * (len(values) == 2)  # a single observation
    elif len(values) > 2:
        listed = context.match_after(AMOUNTS, data[0].formula.offset)
        is_list = listed and listed.end() > data[-1].formula.offset
        values = [build_node("add", *values), build_number(len(values))] if is_list else []
    elif prior.name == "beta" and not any(_is_trial_count(context, each) for each in data):
        templates = [*templates, "a + x, b + n"]
    a, b = (each.expr for each in prior.sources)
    orders = list(permutations(values)) if len(values) == 2 + (prior.name == "normal") else []
    for template, order in product(templates, orders):
        symbols = dict(zip("xny", order, strict=False), a=a, b=b)
        yield build_node("row", *fill_template(template, **symbols).args)


def _is_trial_count(context: Context, number: Operand) -> bool:
    offset = number.formula.offset
    is_named = any(c.operands[0].expr.key == "n" for c in context.get_chains(offset, offset + 1))
    match = context.match_after(rf"{AMOUNT} (?:trials|tosses|flips)", offset)
    return is_named or bool(match or context.match_before(r"\b(?:in|out of|sur|su|bei)", offset))


def extract_statistics(relation: Relation, environment: Environment) -> Iterator[Claim]:
    r"""`\bar x`, `s` or `s^2` has the value that the only list of data gives it."""
    context, stated = environment.scope.analyze(Context), relation.rhs
    term, offset = _DATA_SYMBOLS.get(relation.lhs.expr.key), stated.formula.offset
    samples = [each for each in context.declarations if each.name == "data" and each.end <= offset]
    if not term or relation.position or len(samples) != 1 or not is_closed(stated.expr):
        return
    (sample,) = samples
    if not context.has_other_premises(sample, offset, fill_template(r"\bar x, s")):
        claim = build_relation_claim(
            ClaimKind.EVALUATION, Operator.STATISTIC, relation, environment
        )
        value = build_term(term, sample.operand.expr, MISSING)
        lhs = relation.lhs.with_expr(value, f"the {term} of {sample.title}")
        yield replace(claim, lhs=lhs, sources=(*sample.sources, stated))


def extract_intervals(relation: Relation, environment: Environment) -> Iterator[Claim]:
    r"""`20 \pm 1.5 = [18.5, 21.5]` claims both endpoints, in either order."""
    lhs, rhs = relation.lhs.expr, relation.rhs.expr
    if lhs.kind != "add" or lhs.args[-1].kind != "pm" or rhs.kind != "tuple" or len(rhs.args) != 2:
        return
    lowering = Lowering({}, environment.scope.analyze(Context).conventions)
    *center, margin = (*lhs.args[:-1], lowering.lower(lhs.args[-1].args[0]))
    ends = [build_node("add", *center, each) for each in (build_node("neg", margin), margin)]
    claim = build_relation_claim(ClaimKind.EVALUATION, Operator.STATISTIC, relation, environment)
    for order in (ends, ends[::-1]) if is_closed(rhs) else ():
        interval = relation.lhs.with_expr(build_node("row", *order), "the interval {}")
        yield replace(claim, lhs=interval, rhs=relation.rhs.with_expr(build_node("row", *rhs.args)))
