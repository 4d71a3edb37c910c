"""Lowerings of sentences about the eigenvalues, eigenvectors and kernel of a matrix."""

from msgspec.structs import replace

from notes2cards.check.binding.environment import Binding
from notes2cards.check.claims.claim import Operator
from notes2cards.check.claims.sentences.lowering import (
    Assertions,
    Lowering,
    build_claims,
    lower_each,
    lower_to,
)
from notes2cards.check.claims.sentences.matcher import Sentence
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.expr import Expr, is_name, iter_names, walk


def _is_explicit_matrix(expr: Expr) -> bool:
    expr = expr.unwrapped
    return expr.kind == "matrix" and min(len(expr.args), len(expr.args[0].args)) > 1


def _introduces_other_matrix(chain: RelationChain, binding: Binding) -> bool:
    r"""`\det(A - tI)` is a step towards the eigenvalues of `A`; `2A` and `B` are new subjects."""
    key, first = binding.name.expr.key, chain.operands[0].expr
    if first.kind in ("call", "abs") or (first.key == key and not chain.relations):
        return False
    nodes = [node for operand in chain.operands for node in walk(operand.expr)]
    return any(
        (_is_explicit_matrix(node) and node.text != "vmatrix")
        or (node.kind == "symbol" and (node.key == key or node.text[-1].isupper()))
        for node in nodes
    )


def _with_subject(lowering: Lowering) -> Lowering:
    """If the slot `m` is not written, fill it with the only matrix that has been defined."""

    def lower(sentence: Sentence, operator: Operator) -> Assertions:
        environment = sentence.environment
        if "m" not in sentence.slots:
            bindings = [b for b in environment.values.values() if _is_explicit_matrix(b.value.expr)]
            if len(bindings) != 1 or collect_free_keys(bindings[0].value.expr):
                return
            (binding,) = bindings
            start = min(chain.formula.offset for chain in sentence.chains.values())
            later = environment.scope.chains[binding.chain.index + 1 :]
            between = [each for each in later if each.formula.offset < start]
            is_ambiguous = any(_introduces_other_matrix(each, binding) for each in between)
            sentence = sentence.with_slots(m=binding.name).assert_only_if(not is_ambiguous)
        for claims in lowering(sentence, operator):
            # The span of the whole claim would overlap those of the other list items.
            yield [replace(claim, span=claim.sources[-1].get_span()) for claim in claims]

    return lower


_lower_eigenvalue = lower_to(
    "the eigenvalue of {m} nearest to {r}", r"\text{NearestEigenvalue}(m, r) = r"
)
_lower_eigenvector = lower_to(
    "{v} is not an eigenvector of {m}: its image|the multiple with the same largest entry",
    r"\text{Image}(m, v) = \text{MatchingMultiple}(v, \text{Image}(m, v))",
)
_lower_eigenpair = lower_to(
    "the image of {v} under {m}|its multiple by {r}", r"\text{Image}(m, v) = r \cdot v"
)
_lower_kernel_vector = lower_to(
    "{v} is not in the kernel of {m}: its image|the zero vector",
    r"\text{Image}(m, v) = 0 \cdot \text{Image}(m, v)",
)
lower_kernel = _with_subject(lower_each("v", _lower_kernel_vector))


@_with_subject
def lower_spectrum(sentence: Sentence, operator: Operator) -> Assertions:
    """One eigenvalue `r` goes with each vector `v`. Longer lists may be in different orders."""
    yield from lower_each("r", _lower_eigenvalue)(sentence, operator)
    lowering = _lower_eigenpair if len(sentence.slots.get("r", [])) == 1 else _lower_eigenvector
    yield from lower_each("v", lowering)(sentence, operator)


@_with_subject
def lower_characteristic_polynomial(sentence: Sentence, operator: Operator) -> Assertions:
    polynomial = sentence["r"]
    keys = collect_free_keys(polynomial.expr)
    if len(keys) == 1 and not is_name(polynomial.expr):
        variable = next(name for name in iter_names(polynomial.expr) if name.key in keys)
        sentence = sentence.with_slots(x=polynomial.narrow_to(variable)).drop_bindings(*keys)
        formula = r"\text{CharacteristicPolynomial}(m, x) = r"
        (claim,) = build_claims(sentence, operator, "the characteristic polynomial of {m}", formula)
        yield [replace(claim, sources=(sentence["m"], polynomial))]
