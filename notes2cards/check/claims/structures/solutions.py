"""Stated solutions and characteristic equations of differential equations and recurrences."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.binding.scoping import is_equation_in_force
from notes2cards.check.binding.terms import get_head
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, Premise, build_relation_claim
from notes2cards.check.claims.equations import DERIVING_CONNECTIVES
from notes2cards.check.claims.structures.functional_equations import (
    Equation,
    Occurrence,
    iter_occurrences,
    match_equation,
    match_occurrence,
)
from notes2cards.check.claims.structures.lowering import (
    build_solution_claim,
    build_substitution,
    build_sum,
    get_conclusion_modality,
)
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.evaluation.comparison import compare_expressions, evaluate_closed
from notes2cards.check.syntax.chains import Relation, RelationChain
from notes2cards.check.syntax.expr import (
    Expr,
    UncheckedError,
    build_node,
    build_number,
    collect_node_kinds,
    is_name,
    iter_names,
)

MAX_LOOKBEHIND_COUNT = 24
MAX_EQUATION_COUNT = 4
MAX_VARIABLE_COUNT = 4
_EQUATION_NOTATION = r"['′]|\\d?dot\b|\\prime|\bd\}?\s*[\w^\\]|\^\{\(|[({]\s*[a-z]\s*[-+]\s*\d"
_OPEN_KINDS = {"dots", "sum", "integral", "derivative", "prime", "matrix", "tuple", "cases"}
_ROOT = Expr("symbol", "characteristic root")
"""The written symbol may be a counter, which is sampled at integers that are often roots."""
_NOT_A_SOLUTION_CUES = frozenset({Cue.ANSATZ, Cue.LOCUS, Cue.SUBSTITUTION})


def _collect_candidates(scope: Scope) -> dict[int, RelationChain]:
    chains = [chain for chain in scope.chains if set(chain.relations) == {"="}]
    return {c.index: c for c in chains if re.search(_EQUATION_NOTATION, c.formula.tex.text)}


def _collect_equations(chain: RelationChain, key: str, scope: Scope) -> list[Equation]:
    """Return the equations for `key` that the text is solving at `chain`, latest first."""
    equations = []
    candidates = scope.analyze(_collect_candidates)
    for index in range(chain.index - 1, chain.index - MAX_LOOKBEHIND_COUNT, -1):
        earlier = candidates.get(index)
        equation = match_equation(earlier, key) if earlier else None
        if equation and is_equation_in_force(equation.chain, chain, scope):
            equations.append(equation)
    return equations[:MAX_EQUATION_COUNT]


def extract_solutions(scope: Scope, environments: Sequence[Environment]) -> Iterator[list[Claim]]:
    for chain in scope.chains if scope.analyze(_collect_candidates) else ():
        head = match_occurrence(chain.operands[0].expr) if set(chain.relations) == {"="} else None
        if not head or head.variables or not _is_closed_form(chain.operands[-1].expr, head.key):
            continue
        environment = environments[chain.index]
        equations = _collect_equations(chain, head.key, scope)
        candidates = [(e, v) for e in equations for v in _collect_variables(chain, head, e)]
        claims = []
        for equation, variable in candidates:
            is_asserted = equation is equations[0] and _is_asserted(chain, equation, environment)
            claim, *alternatives = _iter_solution_claims(chain, equation, variable, environment)
            claims += [claim if is_asserted else replace(claim, modality=Modality.QUESTIONED)]
            claims += [replace(each, modality=Modality.QUESTIONED) for each in alternatives]
            if is_asserted:
                yield from _iter_condition_claims(claim, chain, equation, variable)
        if claims:
            yield claims


def _is_closed_form(expr: Expr, key: str) -> bool:
    """The unknown may occur only as a constant, such as `y(0)` or `T_a`."""
    if not expr.args or collect_node_kinds(expr) & _OPEN_KINDS:
        return False
    return all(
        each.argument and (each.notation == "index" or not collect_free_keys(each.argument))
        for each in iter_occurrences(expr, key)
    )


def _collect_variables(chain: RelationChain, head: Occurrence, equation: Equation) -> list[Expr]:
    """Where neither names the variable, it may be any symbol of the solution."""
    has_argument = head.argument and (equation.is_recurrence or head.notation != "index")
    declared = {each.key for each in (has_argument and head.argument, equation.variable) if each}
    if len(declared) > 1 or (equation.is_recurrence and not head.argument):
        return []
    solution = chain.operands[-1].expr
    keys = collect_free_keys(solution)
    names = {name.key: name for name in iter_names(solution) if name.key in (declared or keys)}
    # Constants precede the variable in a term.
    return list(names.values())[::-1][:MAX_VARIABLE_COUNT]


def _is_labeled(chain: RelationChain, equation: Equation) -> bool:
    """True for `y_p` or `y_0`, where the subscript is not the index of a sequence."""
    return "index" in collect_node_kinds(chain.operands[0].expr) and not equation.is_recurrence


def _is_asserted(chain: RelationChain, equation: Equation, environment: Environment) -> bool:
    scope, discourse = environment.scope, environment.scope.discourse
    annotation = discourse.annotate_chain(chain)
    cues = annotation.leading | annotation.trailing
    if cues & _NOT_A_SOLUTION_CUES:
        return False
    solution, is_labeled = chain.operands[-1].expr, _is_labeled(chain, equation)
    if is_labeled and len(collect_free_keys(solution)) > 1 and Cue.PARTIAL_SOLUTION in cues:
        return False  # its coefficients are yet to be determined
    # A parameter that the solution lacks has been given a value.
    sides = [equation.replace_unknown(side, lambda _: build_number(1)) for side in equation.sides]
    if not collect_free_keys(build_sum(sides)) <= collect_free_keys(solution):
        return False
    # An equation says nothing new of a function that is already known, or completely solved for.
    known = environment.values.get(equation.key) or environment.functions.get(equation.key)
    is_solved = known and len(collect_free_keys(known.value.expr)) == 1
    if known and (is_solved or known.chain.index < equation.chain.index):
        return False
    previous = scope.get_chain(chain.index - 1)
    lone = previous.operands[0].expr if previous and not previous.relations else None
    if lone and not is_name(lone) and Cue.QUALIFIER in annotation.leading:
        return False  # "with the forcing term ..." poses another equation
    is_derived = previous and discourse.get_connective(previous, chain) in DERIVING_CONNECTIVES
    is_named = not cues.isdisjoint((Cue.ROOTS, Cue.TRANSFORMATION, Cue.STEP))
    return is_named or (bool(is_derived) and not is_labeled)


def _iter_solution_claims(
    chain: RelationChain, equation: Equation, variable: Expr, environment: Environment
) -> Iterator[Claim]:
    """Yield the claim, and then that it solves the homogeneous equation or uses known values."""
    solution, operator = chain.operands[-1], Operator.DIFFERENTIAL_EQUATION

    def build_claim(*sides: Expr) -> Claim:
        exprs = [equation.substitute_solution(side, solution.expr, variable) for side in sides]
        return build_solution_claim(operator, equation.chain, exprs, [solution], environment)

    # The equation may be stale, so only a repair makes a failure reportable.
    claim = replace(build_claim(*equation.sides), has_complete_premises=False)
    yield claim
    first, *others = equation.get_homogeneous_terms()
    if others:
        yield build_claim(first, build_node("neg", build_sum(others)))
    if environment.values:
        known = environment.without_names(equation.key, variable.key)
        yield replace(claim, environment=known, with_bindings=True)


def _iter_condition_claims(
    claim: Claim, chain: RelationChain, equation: Equation, variable: Expr
) -> Iterator[list[Claim]]:
    """A solution of the equation that has no constants must meet the initial conditions."""
    scope, solution = claim.environment.scope, chain.operands[-1]
    is_partial = Cue.PARTIAL_SOLUTION in scope.discourse.annotate_chain(chain).leading
    if is_partial or _is_labeled(chain, equation) or len(collect_free_keys(solution.expr)) > 1:
        return
    between = scope.chains[equation.chain.index : chain.index]
    conditions = [each.operands for each in between if _is_condition(each, equation)]
    if len({lhs.expr.key for lhs, _ in conditions}) < max(1, len(conditions)):
        return
    if compare_expressions(claim.lhs.expr, "=", claim.rhs.expr, claim.environment).holds:
        for written, rhs in conditions:
            value = equation.substitute_solution(written.expr, solution.expr, variable)
            lhs = written.with_expr(value, "for this solution, {}")
            yield [replace(claim, kind=ClaimKind.EVALUATION, lhs=lhs, rhs=rhs, premises=())]


def _is_condition(chain: RelationChain, equation: Equation) -> bool:
    head = match_occurrence(chain.operands[0].expr) if chain.relations == ["="] else None
    if not head or head.key != equation.key or not head.argument:
        return False
    exprs = (head.argument, chain.operands[1].expr)
    return not _is_labeled(chain, equation) and not any(map(collect_free_keys, exprs))


def extract_characteristic_equations(
    relation: Relation, environment: Environment
) -> Iterator[Claim]:
    """Lower the differential equation to the polynomial whose roots the relation must have."""
    scope, chain, lhs = environment.scope, relation.chain, relation.lhs.expr
    if relation.symbol != "=" or relation.rhs.expr.key != "0" or lhs.kind != "add":
        return
    if Cue.CHARACTERISTIC not in scope.discourse.annotate_chain(chain).leading:
        return
    earlier = scope.chains[max(0, chain.index - MAX_EQUATION_COUNT) : chain.index]
    keys = {get_head(n).key for each in earlier for n in iter_names(each.operands[0].expr)}
    equations = [e for key in sorted(keys) for e in _collect_equations(chain, key, scope)[:1]]
    operator = Operator.AUXILIARY_EQUATION
    claim = build_relation_claim(ClaimKind.ENTAILMENT, operator, relation, environment)
    modality = get_conclusion_modality(chain, environment)
    if scope.search_tex(r"e\}?\^\{-?\s*[ij]"):
        modality = Modality.QUESTIONED  # an oscillating ansatz changes the signs
    for equation in equations:
        polynomial = _build_polynomial(equation, environment)
        parameters = collect_free_keys(polynomial) - {_ROOT.key}
        roots = collect_free_keys(lhs) - parameters
        if len(roots) == 1 and parameters < collect_free_keys(lhs):
            first, *_, last = equation.chain.operands
            premise = Premise(first.with_expr(polynomial), "=", last.with_expr(build_number(0)))
            stated = build_substitution(lhs, (Expr("symbol", min(roots)), _ROOT))
            claim = claim.with_exprs(stated, relation.rhs.expr)
            yield replace(claim, modality=modality, premises=(premise,), has_complete_premises=True)


def _build_polynomial(equation: Equation, environment: Environment) -> Expr:
    def get_degree(occurrence: Occurrence) -> int:
        if not equation.is_recurrence or not occurrence.argument or not equation.variable:
            return len(occurrence.variables)
        values = evaluate_closed(occurrence.argument, environment, bound={equation.variable.key: 0})
        if not values or type(values[0]) is not int:
            raise UncheckedError("a subscript is not the index plus an integer")
        return values[0]

    terms = build_sum(equation.get_homogeneous_terms())
    shift = min(map(get_degree, iter_occurrences(terms, equation.key))) * equation.is_recurrence
    return equation.replace_unknown(
        terms, lambda each: build_node("pow", _ROOT, build_number(get_degree(each) - shift))
    )
