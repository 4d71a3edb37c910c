"""Relations with `E`, `Var` or `P` in them: values for the stated variables, or general laws."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from notes2cards.check.binding.environment import Binding, Environment
from notes2cards.check.binding.scoping import Certainty, get_certainty
from notes2cards.check.claims.claim import (
    Claim,
    ClaimKind,
    Operator,
    Presentation,
    build_relation_claim,
)
from notes2cards.check.claims.probability.context import Context, build_claim, collect_keys
from notes2cards.check.claims.probability.notation import Lowering, is_capital
from notes2cards.check.claims.probability.text import is_closed
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.probability import terms
from notes2cards.check.evaluation.probability.terms import Assumption, Term
from notes2cards.check.syntax.chains import Relation
from notes2cards.check.syntax.expr import (
    MISSING,
    Expr,
    is_name,
    is_printed_result,
    iter_names,
    walk,
)

_OPERATORS = {
    **dict.fromkeys((Term.PROBABILITY, Term.QUANTILE), Operator.PROBABILITY),
    **dict.fromkeys((Term.DENSITY, Term.CDF, Term.MGF, Term.PGF), Operator.DENSITY),
}
_APPROXIMATION = r"approximati(?:on|ng)|approximate\b|central limit|\bclt\b|continuity corr|näher"
_SYMMETRY = r"symmetr|exchangeab|identical|same distribution"
_UNSUPPORTED_IN_LAWS = ("relation", "sum", "product", "dots", "limit", "marked")
_HYPOTHESES = frozenset({Cue.ASSUMPTION, Cue.CONDITION, Cue.QUALIFIER, Cue.EQUATION})


def _list_terms(*exprs: Expr) -> list[Expr]:
    return [n for e in exprs for n in walk(e) if terms.is_term(n) and not terms.is_distribution(n)]


def extract_term_claims(relation: Relation, environment: Environment) -> Iterator[Claim]:
    if not environment.functions.keys().isdisjoint(("P", "E", "V")):
        return
    context, chain = environment.scope.analyze(Context), relation.chain
    bound = context.bind_variables(environment)
    lowering = Lowering(bound.values, context.conventions)
    claim = build_relation_claim(ClaimKind.IDENTITY, Operator.MOMENT, relation, bound)
    lhs, rhs = lowering.lower(relation.lhs.expr), lowering.lower(relation.rhs.expr)
    if _list_terms(lhs, rhs) and not (is_name(lhs) and not relation.position):
        yield _build_stated_claim(context, _set_sides(claim, lhs, rhs))
    if _list_terms(lhs) and _list_terms(rhs):
        yield from _extract_laws(context, _set_sides(claim, lhs, rhs))
    elif relation.position and not is_closed(lhs) and is_closed(rhs):
        # In `E[X] = \int ... = 2`, the ends are equal whatever is between them.
        first = lowering.lower(chain.operands[0].expr)
        if terms.is_term(first) and not _list_terms(lhs) and set(chain.relations) == {"="}:
            claim = replace(claim, lhs=chain.operands[0])
            yield _build_stated_claim(context, _set_sides(claim, first, rhs))


def _set_sides(claim: Claim, lhs: Expr, rhs: Expr) -> Claim:
    claim = claim.with_exprs(lhs, rhs)
    origin = claim.origin and claim.origin._replace(rhs=claim.rhs)
    return replace(claim, sources=(claim.lhs, claim.rhs), origin=origin)


def _set_model(claim: Claim, assumption: Assumption, variable_keys: Sequence[str] = ()) -> Claim:
    model = Expr("words", assumption, tuple(Expr("words", key) for key in variable_keys))

    def rewrite(expr: Expr) -> Expr:
        if terms.is_distribution(expr):
            return expr
        args = list(map(rewrite, expr.args))
        return expr.with_args(model, *args[1:]) if terms.is_term(expr) else expr.with_args(*args)

    return _set_sides(claim, rewrite(claim.lhs.expr), rewrite(claim.rhs.expr))


def _iter_outer_names(expr: Expr) -> Iterator[Expr]:
    """Yield the names that are not in the operand of a moment or a probability."""
    if is_name(expr):
        yield expr
    elif not terms.is_term(expr) or expr.text in _OPERATORS.keys() - {Term.PROBABILITY}:
        for arg in expr.args:
            yield from _iter_outer_names(arg)


def _build_stated_claim(context: Context, claim: Claim) -> Claim:
    """Return `claim` about the distributions, moments and probabilities that the text states."""
    lhs, rhs, environment = claim.lhs.expr, claim.rhs.expr, claim.environment
    if terms.is_term(lhs):
        environment = environment.without_names(terms.get_stated_key(Term(lhs.text), *lhs.args[1:]))
    found, values = _list_terms(lhs, rhs), environment.values
    atoms = [atom for term in found for atom in terms.iter_atoms(term, values, set())]
    bindings = [values[k] for atom in atoms if (k := terms.find_distribution_key(atom, values))]
    variables = [a for a in atoms if terms.find_distribution_key(a, values) or is_capital(a)]
    is_table = any(map(terms.is_distribution, atoms))
    operator = _OPERATORS.get(Term(found[0].text), Operator.MOMENT)
    claim = replace(
        claim,
        kind=ClaimKind.EVALUATION if is_closed(rhs) else ClaimKind.IDENTITY,
        operator=Operator.PROBABILITY if is_table and found[0].text == Term.CDF else operator,
        environment=environment,
        with_bindings=bool(not is_table or bindings or collect_keys(lhs, rhs) & values.keys()),
    )
    if _has_undeclared_atom(claim, atoms, bindings):
        modality = Modality.QUESTIONED
    else:
        modality = _get_modality(context, claim, bindings, is_determined=is_table or bool(bindings))
    assumption = context.get_assumption(variables, claim.rhs.formula.offset)
    return _set_model(replace(claim, modality=modality), assumption)


def _get_modality(
    context: Context, claim: Claim, bindings: Sequence[Binding], *, is_determined: bool
) -> Modality:
    use, offset = claim.environment.chain, claim.rhs.formula.offset
    assert use
    if get_certainty(bindings, claim.environment) is Certainty.UNCERTAIN:
        return claim.modality  # it is not reported, so the text in between need not be read
    chains, exprs = [each.chain for each in bindings], [each.expr for each in use.operands]
    declarations = [each for each in context.declarations if each.chain in chains]
    is_approximated = bindings and claim.operator is not Operator.MOMENT
    # With only other values stated, a bare value may be one more premise, for another case.
    cues = claim.annotation.leading if claim.annotation else frozenset()
    is_derived = Cue.CONSEQUENCE in cues or not is_printed_result(use.operands[1].expr)
    if (
        not (is_determined or is_derived)
        or claim.modality is Modality.APPROXIMATE
        or (is_approximated and context.search(_APPROXIMATION))
        or any(context.has_other_premises(each, offset, *exprs) for each in declarations)
    ):
        return Modality.QUESTIONED
    latest = max(chains, key=lambda chain: chain.index, default=use)
    is_hypothetical = claim.modality in (Modality.ASSUMED, Modality.TO_SOLVE)
    cues = context.scope.discourse.collect_cues_between(latest, use)
    # In "for X ~ N(0, 1), P(X > 0) = 1/2", only the distribution is assumed.
    is_asserted = is_hypothetical and is_determined and _HYPOTHESES.isdisjoint(cues)
    return Modality.ASSERTED if is_asserted else claim.modality


def _has_undeclared_atom(claim: Claim, atoms: Sequence[Expr], bindings: Sequence[Binding]) -> bool:
    """Return whether a symbol in an operand may be an unknown, or depend on another variable."""
    lhs, rhs, values = claim.lhs.expr, claim.rhs.expr, claim.environment.values
    parameters = {name.key for each in bindings for name in iter_names(each.value.expr)}
    names = {each.key for each in atoms if is_name(each)} - {"e", r"\pi"}
    names -= {each.key for each in atoms if terms.find_distribution_key(each, values)}
    names -= collect_keys(*[b.name.expr for b in values.values() if terms.is_term(b.name.expr)])
    if is_closed(rhs) and claim.operator is not Operator.MOMENT:
        return bool(names or parameters - values.keys())  # it is an equation for them
    means = {each.args[0].key for each in atoms if each.text == "bar"}
    has_member = any(each.kind == "index" and each.args[0].key in means for each in atoms)
    constants = {name.key for side in (lhs, rhs) for name in _iter_outer_names(side)}
    constants |= collect_keys(*filter(terms.is_distribution, walk(rhs)))
    return has_member or bool(names - constants - parameters)


def _extract_laws(context: Context, claim: Claim) -> Iterator[Claim]:
    """Yield `claim` as a law for arbitrary variables."""
    sides, values = (claim.lhs.expr, claim.rhs.expr), claim.environment.values
    found = _list_terms(*sides)
    left, right = (_collect_variables(side) for side in sides)
    variables = left | right
    if (
        claim.relation != "="
        or any(node.kind in _UNSUPPORTED_IN_LAWS for side in sides for node in walk(side))
        or len(variables) > terms.MAX_VARIABLE_COUNT
        or not all(map(_collect_variables, found))
        or len({term.text == Term.PROBABILITY for term in found}) > 1
        or any(is_capital(name) for side in sides for name in _iter_outer_names(side))
    ):
        return
    is_conditional = any(term.args[-1] is not MISSING for term in found)
    is_general = left.keys() == right.keys() or (left.keys() < right.keys() and is_conditional)
    described = collect_keys(*[b.name.expr for b in values.values() if terms.is_term(b.name.expr)])
    is_described = any(key in values or key in described for key in variables)
    is_related = context.scope.search_tex(r"\\su[bp]set") or context.search(_SYMMETRY)
    if not is_general or is_described or is_related:
        claim = replace(claim, modality=Modality.QUESTIONED)  # it is about particular variables
    # A law rewrites its left side, so one edit that makes it hold corroborates a failure.
    claim = replace(claim, operator=Operator.PROBABILITY_LAW, presentation=Presentation.CHAINED)
    assumption = context.get_assumption(list(variables.values()), claim.rhs.formula.offset)
    for each in dict.fromkeys((Assumption.NONE, assumption)):
        yield _set_model(claim, each, sorted(variables))


def _collect_variables(expr: Expr) -> dict[str, Expr]:
    variables: dict[str, Expr] = {}
    for term in _list_terms(expr):
        if term.text == Term.PROBABILITY:
            variables |= {n.key: n for arg in term.args[1:] for n in terms.iter_event_names(arg)}
        else:
            variables |= {name.key: name for name in iter_names(term) if is_capital(name)}
    return variables


def extract_derived_distributions(
    scope: Scope, environments: Sequence[Environment]
) -> Iterator[list[Claim]]:
    r"""`X - Y \sim N(-1, 13)` claims the mean and the variance of `X - Y`."""
    context = scope.analyze(Context)
    for declaration in context.declarations:
        chain = declaration.chain
        if not chain or not chain.relations:
            continue
        environment, subject = context.bind_variables(environments[chain.index]), chain.operands[-2]
        values = environment.values
        body = Lowering(values, context.conventions).lower(subject.expr)
        atoms = terms.iter_atoms(body, values, set())
        variables = [atom for atom in atoms if terms.find_distribution_key(atom, values)]
        if not variables or body.kind == "given" or (body in variables and body.text != "bar"):
            continue
        modality = scope.discourse.annotate_chain(chain).modality
        sources, stated = (subject.with_expr(body), *declaration.sources), declaration.operand
        for term in (Term.MEAN, Term.VARIANCE):
            lhs, rhs = (
                side.with_expr(terms.build_term(term, side.expr, MISSING), f"the {term} of {{}}")
                for side in (sources[0], stated)
            )
            claim = build_claim(Operator.MOMENT, (lhs, rhs), modality, environment, sources)
            yield [replace(_build_stated_claim(context, claim), sources=sources)]
