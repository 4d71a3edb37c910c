"""The evaluations and identities that a relation states, as written and with bindings applied."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from notes2cards.check.binding.environment import Binding, Environment
from notes2cards.check.binding.terms import get_head, get_sequence_key, get_term_key
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, build_relation_claim
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.calculus.binders import collect_free_keys, contains_symbol
from notes2cards.check.evaluation.calculus.definitions import expand_derivative, find_definition
from notes2cards.check.evaluation.linear.operations import LinearNotation
from notes2cards.check.syntax.chains import Operand, Relation
from notes2cards.check.syntax.commands import ORDERS
from notes2cards.check.syntax.expr import (
    Expr,
    build_node,
    build_number,
    collect_node_kinds,
    is_literal,
    is_name,
    is_printed_result,
    iter_names,
    match_call,
    walk,
)

MAX_SKIPPED_OPERAND_COUNT = 4
_OPERATORS_BY_NODE_KIND = {
    "integral": Operator.INTEGRAL, "between": Operator.INTEGRAL, "limit": Operator.LIMIT,
    "sum": Operator.SUM, "product": Operator.SUM, "derivative": Operator.DERIVATIVE,
}  # fmt: skip
_VECTOR_BRACKETS = ("()", "[]", r"\langle\rangle")
_ZERO_ARRAYS = ("0", "O", r"\mathbf{0}", "accent:vec(0)")
_SPECIAL_FUNCTIONS = (r"\Gamma", r"\zeta", "B")
_NUMERIC_WORD = re.compile(
    r"(?:times|of|mod|choose|r|rem|remainder|squared|cubed|factorial|dozen|pairs?|hundred|thousand"
    r"|[mb]illion|trillion|percent|per cent|half|halves|thirds?|quarters?|tenths?|base|rad\w*|k"
    r"|e)\b"
)
"""Words after a number that change its value, and so are not labels."""
_EVALUATION_CUES = frozenset({Cue.CONSEQUENCE, Cue.SUBSTITUTION})


def extract_comparisons(relation: Relation, environment: Environment) -> Iterator[Claim]:
    lhs, rhs = relation.lhs.expr, relation.rhs.expr
    if relation.symbol == r"\propto":
        return
    if is_name(lhs) and not _is_constant_value(relation):
        yield from _extract_named_value(relation, environment)
        if not _is_computed_name(lhs, environment):
            yield from _extract_transitive(relation, environment)
            return
    operator = _classify_operator(lhs, rhs, environment)
    kind = (
        ClaimKind.IDENTITY
        if collect_free_keys(lhs) | collect_free_keys(rhs)
        else ClaimKind.EVALUATION
    )
    claim = build_relation_claim(kind, operator, relation, environment)
    if _is_definition(relation, environment):
        claim = replace(claim, modality=Modality.DEFINED)
    elif _is_explicit_pair(claim) or relation.symbol == r"\ne":
        claim = replace(claim, modality=Modality.QUESTIONED)
    if operator is Operator.MATRIX and rhs.key in _ZERO_ARRAYS:
        claim = claim.with_exprs(lhs, build_number(0, rhs))
    yield claim
    yield from _extract_unlabelled(claim)
    yield from iter_binding_variants(claim)
    yield from _extract_transitive(relation, environment)


def _is_constant_value(relation: Relation) -> bool:
    r"""True for `\pi \approx 3.14`. With an order, as in `e > 1`, the symbol is a variable."""
    rhs = relation.rhs.expr
    is_decimal = rhs.kind == "number" and "." in rhs.text
    is_value = is_decimal or not is_literal(rhs)
    return relation.lhs.expr.key in ("e", r"\pi") and relation.symbol not in ORDERS and is_value


def _is_computed_name(name: Expr, environment: Environment) -> bool:
    """True for a name whose value follows from other definitions: `y'`, `a_3` or `A^T`."""
    if name.kind == "index" and get_sequence_key(name.args[0]) in environment.functions:
        return True
    if name.kind == "marked" and name.args[0].key in environment.values:
        return True
    return bool(name.args) and expand_derivative(name, environment) is not None


def _is_definition(relation: Relation, environment: Environment) -> bool:
    """True for `F(x) = ...`, unless `F` or `x` is known already."""
    lhs = relation.lhs.expr
    name, arguments = match_call(lhs) or ("", ())
    if relation.position or not name or lhs.kind == "call" or not all(map(is_name, arguments)):
        return False
    head = get_head(lhs).key
    is_known = head in environment.values or head in _SPECIAL_FUNCTIONS
    if head in environment.functions:
        is_known |= name != head or any(each.key in environment.values for each in arguments)
    return not is_known and not contains_symbol(relation.rhs.expr, head)


def _is_explicit_pair(claim: Claim) -> bool:
    """Two different literals are equated on purpose: a contradiction, a unit or a row operation."""
    lhs, rhs = claim.lhs.expr, claim.rhs.expr
    if (
        is_literal(lhs)
        and rhs.kind == "div"
        and is_printed_result(rhs)
        and "." not in claim.lhs.get_tex()
    ):
        return True
    if claim.modulus or not _is_explicit(lhs) or not _is_explicit(rhs):
        return False
    if claim.relation in ORDERS and claim.annotation:
        return Cue.CITATION not in claim.annotation.previous_word  # "since 2.1 > 1.96"
    forms = [collect_node_kinds(side) & {"percent", "pow", "div"} for side in (lhs, rhs)]
    return claim.operator is Operator.MATRIX or not (forms[0] != forms[1] or forms[0] - {"percent"})


def _is_explicit(expr: Expr) -> bool:
    expr = expr.unwrapped
    if expr.kind in ("tuple", "row") or (expr.kind == "matrix" and expr.text != "vmatrix"):
        return all(map(_is_explicit_entry, expr.args))
    return is_literal(_remove_labels(expr, set()))


def _is_explicit_entry(expr: Expr) -> bool:
    is_fraction = expr.kind in ("div", "neg", "pm") and all(map(_is_explicit_entry, expr.args))
    return is_fraction or is_name(expr) or _is_explicit(expr)


def _classify_operator(lhs: Expr, rhs: Expr, environment: Environment) -> Operator:
    """Return the outermost operator of calculus or linear algebra in the relation."""
    head = lhs.args[0] if lhs.kind in ("apply", "beside") else lhs
    if head.kind == "differential" and find_definition(head.args[0], environment):
        return Operator.DERIVATIVE
    if head.args and expand_derivative(head, environment):
        return Operator.DERIVATIVE
    nodes = [*walk(lhs), *walk(rhs)]
    for node in nodes:
        if node.kind in _OPERATORS_BY_NODE_KIND:
            return _OPERATORS_BY_NODE_KIND[node.kind]
        if node.kind == "prime" and node.args[0].kind == "group":
            return Operator.DERIVATIVE
    values = environment.values
    nodes += [
        n
        for node in nodes
        if node.kind != "number" and node.key in values
        for n in walk(values[node.key].value.expr)
    ]
    if any(n.kind == "matrix" or (n.kind == "tuple" and n.text in _VECTOR_BRACKETS) for n in nodes):
        return Operator.MATRIX
    has_axis = any(node.text[-3:] in ("{i}", "{j}", "hat") for node in nodes)
    is_vector = has_axis and environment.scope.analyze(LinearNotation).has_axes
    return Operator.MATRIX if is_vector else Operator.ALGEBRA


def iter_binding_variants(claim: Claim) -> Iterator[Claim]:
    """Yield `claim` with the formulas in force substituted, and then the numbers as well.

    What was stated before about the left side itself is no ground for the claim.
    """
    lhs, rhs = claim.lhs.expr, claim.rhs.expr
    call = match_call(lhs)
    own_function = call[0] if call and lhs.kind != "call" and lhs.args[0].kind == "prime" else None
    environment = claim.environment.without_names(get_term_key(lhs), own_function)
    if not _has_relevant_binding(lhs, rhs, environment):
        return
    if claim.operator is Operator.INTEGRAL:
        # The value of a variable of integration at one limit does not hold inside the integral.
        environment = environment.without_names(*_collect_bound_variables(claim, environment))
    operator = Operator.SUBSTITUTION if claim.operator is Operator.ALGEBRA else claim.operator
    is_closed = collect_free_keys(rhs) <= {
        k for k, v in environment.values.items() if not _is_formula(v)
    }
    kind = ClaimKind.EVALUATION if is_closed else claim.kind
    claim = replace(claim, kind=kind, operator=operator, with_bindings=True)
    if _is_posed(claim) or (operator is Operator.SUBSTITUTION and not _is_evaluation(claim)):
        claim = replace(claim, modality=Modality.TO_SOLVE)
    formulas = {key: each for key, each in environment.values.items() if _is_formula(each)}
    if len(formulas) < len(environment.values) and (formulas or environment.functions):
        yield replace(claim, environment=replace(environment, values=formulas))
    if lhs.text == r"\partial" and (base := lhs.args[0].key) in formulas and len(formulas) > 1:
        # A partial derivative holds the other symbols fixed, even if they have formulas.
        yield replace(claim, environment=replace(environment, values={base: formulas[base]}))
    yield replace(claim, environment=environment)


def _collect_bound_variables(claim: Claim, environment: Environment) -> list[str]:
    operands = claim.origin.chain.operands if claim.origin else claim.sources
    keys = {n.args[1].key for each in operands for n in walk(each.expr) if n.kind == "integral"}
    return [
        key for key in keys & environment.values.keys() if not _is_formula(environment.values[key])
    ]


def _has_relevant_binding(lhs: Expr, rhs: Expr, environment: Environment) -> bool:
    bindings = [*environment.values.values(), *environment.functions.values()]
    heads = {get_head(binding.name.expr).text for binding in bindings}
    if not heads or "unparsed" in (lhs.kind, rhs.kind):
        return False
    # A sum or a mean may depend on the number of data without naming it.
    has_data = any(b.name.expr.key in ("n", "N") or b.name.expr.kind == "sum" for b in bindings)
    return any(
        node.text in heads or (has_data and node.kind in ("sum", "product", "accent"))
        for side in (lhs, rhs)
        for node in walk(side)
    )


def _is_formula(binding: Binding) -> bool:
    value = binding.value.expr
    return bool(collect_free_keys(value)) or value.unwrapped.kind in ("matrix", "tuple")


def _is_posed(claim: Claim) -> bool:
    """Return whether the sentence presents a lone relation as an equation."""
    is_lone = claim.origin is not None and len(claim.origin.chain.relations) == 1
    is_implicit = claim.operator is not Operator.DERIVATIVE and claim.rhs.expr.key == "0"
    return (
        is_lone
        and is_implicit
        and bool(claim.annotation and Cue.EQUATION in claim.annotation.leading)
    )


def _is_evaluation(claim: Claim) -> bool:
    """Return whether the text computes a value, and does not pose an equation in known symbols."""
    origin, annotation, scope = claim.origin, claim.annotation, claim.environment.scope
    if origin is None or annotation is None:
        return True
    call = match_call(origin.lhs.expr)
    if call and (function := claim.environment.functions.get(call[0])):
        return not _is_constrained(function.parameters, scope)
    if len(origin.chain.relations) > 1 or not claim.environment.values:
        return True
    if Cue.CONJUNCTION in annotation.previous_word and Cue.CONSEQUENCE not in annotation.clause:
        return False  # the last of a list of equations
    previous = scope.get_chain(origin.chain.index - 1)
    follows_case = previous and Cue.CONDITION in annotation.leading - annotation.clause
    is_described = Cue.COPULA in annotation.previous_word
    return bool(follows_case) or is_described or not _EVALUATION_CUES.isdisjoint(annotation.leading)


def _is_constrained(parameters: tuple[Expr, ...], scope: Scope) -> bool:
    """Return whether an inequality in the scope may limit the domain of a function."""
    keys = {parameter.key for parameter in parameters}
    chains = [chain for chain in scope.chains if not ORDERS.isdisjoint(chain.relations)]
    return any(operand.expr.key in keys for chain in chains for operand in chain.operands)


def _extract_named_value(relation: Relation, environment: Environment) -> Iterator[Claim]:
    """After `p = mv`, the relation `p = 20` claims that `mv` is 20."""
    binding = environment.values.get(relation.lhs.expr.key)
    if not binding or relation.position or relation.symbol not in ("=", r"\approx"):
        return
    formula, rhs = binding.value, relation.rhs.expr
    is_factorization = formula.expr.kind == "matrix" and rhs.kind == "mul"
    is_simplified = binding.chain.index + 1 == relation.chain.index and is_printed_result(rhs)
    is_result = not collect_free_keys(rhs) and (
        bool(collect_free_keys(formula.expr))
        or (is_simplified and not is_printed_result(formula.expr))
    )
    if not (is_result or is_factorization) or formula.expr.key == rhs.key:
        return
    operator = Operator.MATRIX if is_factorization else Operator.SUBSTITUTION
    claim = build_relation_claim(ClaimKind.EVALUATION, operator, relation, environment)
    if claim.annotation and _EVALUATION_CUES.isdisjoint(claim.annotation.leading):
        claim = replace(claim, modality=Modality.DEFINED)
    yield replace(claim, with_bindings=True, sources=(relation.rhs,))


def _extract_transitive(relation: Relation, environment: Environment) -> Iterator[Claim]:
    """In `2/8 = x/c = 0.3`, the two closed operands are equal whatever is between them."""
    chain, rhs = relation.chain, relation.rhs
    if relation.symbol != "=" or chain.modulus or _is_closed(relation.lhs) or not _is_closed(rhs):
        return
    for index in reversed(
        range(max(0, relation.position - MAX_SKIPPED_OPERAND_COUNT), relation.position)
    ):
        skipped_kinds = collect_node_kinds(chain.operands[index + 1].expr)
        if chain.relations[index] != "=" or skipped_kinds & {"words", "unparsed"}:
            return
        if _is_closed(lhs := chain.operands[index]):
            claim = build_relation_claim(
                ClaimKind.EVALUATION, Operator.ALGEBRA, relation, environment
            )
            claim = replace(claim, lhs=lhs, sources=(lhs, rhs))
            yield (
                replace(claim, modality=Modality.QUESTIONED) if _is_explicit_pair(claim) else claim
            )
            return


def _is_closed(operand: Operand) -> bool:
    return (
        bool(operand.tokens)
        and operand.expr.kind != "unparsed"
        and not any(iter_names(operand.expr))
    )


def _extract_unlabelled(claim: Claim) -> Iterator[Claim]:
    r"""Yield `claim` without labels, such as the word in `3 \times 4 = 12 \text{ apples}`."""
    labels: set[str] = set()
    lhs, rhs = (_remove_labels(side.expr, labels) for side in (claim.lhs, claim.rhs))
    if not labels or r"\operatorname" in claim.lhs.get_tex() + claim.rhs.get_tex():
        return
    if collect_free_keys(lhs) or collect_free_keys(rhs):
        return
    # Different labels may be units with a conversion factor between them.
    is_mixed = lhs.kind == "add" and "words" not in collect_node_kinds(claim.rhs.expr)
    has_rate = lhs.kind == "mul" and any(" per " in label for label in labels)
    is_uniform = has_rate or (len(labels) == 1 and not is_mixed)
    claim = replace(claim.with_exprs(lhs, rhs), kind=ClaimKind.EVALUATION)
    yield claim if is_uniform else replace(claim, modality=Modality.QUESTIONED)


def _remove_labels(expr: Expr, labels: set[str]) -> Expr:
    if expr.kind in ("index", "call", "apply"):
        return expr
    if expr.kind == "mul" and not expr.text:
        last = expr.args[-1]
        label = last.args[0] if last.kind == "pow" else last
        if label.kind == "words" and not _NUMERIC_WORD.match(label.text.lower()):
            labels.add(label.text.lower().rstrip(".").removesuffix("s"))
            factors = [_remove_labels(arg, labels) for arg in expr.args[:-1]]
            return build_node("mul", *factors) if len(factors) > 1 else factors[0]
    return expr.with_args(*[_remove_labels(arg, labels) for arg in expr.args])
