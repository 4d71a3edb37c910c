"""Other meanings of a claim's notation. Each function returns whether the claim holds, or cannot
be evaluated, under that meaning.
"""

import math
import re
from collections.abc import Callable, Iterable
from itertools import pairwise, product

from notes2cards.check.claims.claim import Claim, Operator
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.evaluation.comparison import Comparison
from notes2cards.check.evaluation.linear.matrix import Matrix
from notes2cards.check.evaluation.linear.operations import is_array
from notes2cards.check.syntax.expr import Expr, build_node, is_literal, strip_sign, walk
from notes2cards.check.verification.comparisons import compare_claim

_PLAIN_KINDS = ("number", "div", "add", "neg", "group", "pow", "factorial")
_MAX_ABS_COUNT = 3
_UNIT_SYMBOLS = {"I": 1, "j": 1j, "i": 1j, "e": math.e}
_EQUATION_TAG = re.compile(r"(?:\\[ ,;:]|~)\s*\((?:\d+|2\\pi)\)$|\[2?\s*\\pi\s*(?:\\right)?\]$")
_ITERATE = re.compile(r"[A-Za-z]\^\{\([i-n]\)\}")
"""The superscript of `e^{(k)}` is an index: an exponent needs no brackets."""
_USER_DEFINED_OPERATION = (
    r"(?:^|\$)\s*([a-z])\s*(?:\*|\\ast|\\cdot|\\times|\+)\s*(?!\1)([a-z])\s*:?="
    r"(?=[^$]*\1)(?=[^$]*\2)[^$]*[-+]"
    r"|(?:^|\$)\s*[a-z]\s*(?:\*|\\ast)\s*[a-z]\s*="
)


def _holds_after_rewrite(claim: Claim, rewrite_node: Callable[[Expr], Expr]) -> bool:
    """Apply `rewrite_node` to every node of one side or of both."""

    def rewrite(expr: Expr) -> Expr:
        return rewrite_node(expr.with_args(*map(rewrite, expr.args)))

    lhs, rhs = claim.lhs.expr, claim.rhs.expr
    new_lhs, new_rhs = rewrite(lhs), rewrite(rhs)
    pairs = {(new_lhs, new_rhs), (lhs, new_rhs), (new_lhs, rhs)} - {(lhs, rhs)}
    return any(compare_claim(claim.with_exprs(*pair)).holds for pair in pairs)


def _collect_nodes(claim: Claim) -> list[Expr]:
    return [*walk(claim.lhs.expr), *walk(claim.rhs.expr)]


def holds_with_dot_as_product(claim: Claim, _: Comparison) -> bool:
    def split_number(node: Expr) -> Expr:
        factors = node.text.split(".") if node.kind == "number" else []
        is_product = len(factors) > 1 and all(each[:1] not in ("", "0") for each in factors)
        return (
            build_node("mul", *[Expr("number", each) for each in factors]) if is_product else node
        )

    is_plain = all(node.kind in _PLAIN_KINDS for node in _collect_nodes(claim))
    is_candidate = is_plain and claim.relation == "=" and "." in claim.lhs.get_tex()
    return is_candidate and _holds_after_rewrite(claim, split_number)


def holds_with_shorter_argument(claim: Claim, _: Comparison) -> bool:
    r"""`\ln 2 \frac{x}{3}` may be `(\ln 2) \frac{x}{3}`."""

    def shorten_argument(node: Expr) -> Expr:
        if node.kind != "call" or len(node.args) != 1 or node.args[0].kind != "mul":
            return node
        first, *rest = node.args[0].args
        return build_node("mul", node.with_args(first), *rest) if rest[0].kind == "div" else node

    return _holds_after_rewrite(claim, shorten_argument)


def holds_with_dot_as_separator(claim: Claim, _: Comparison) -> bool:
    def join_digits(node: Expr) -> Expr:
        is_grouped = node.kind == "number" and re.fullmatch(r"[1-9]\d?\d?\.\d{3}", node.text)
        return Expr("number", node.text.replace(".", "")) if is_grouped else node

    return _holds_after_rewrite(claim, join_digits)


def holds_with_columns_and_binomials_exchanged(claim: Claim, _: Comparison) -> bool:
    def exchange(node: Expr) -> Expr:
        if node.kind == "binom":
            rows = [build_node("row", entry) for entry in node.args]
            return build_node("matrix", *rows, text="bmatrix")
        if node.kind == "matrix" and [len(row.args) for row in node.args] == [1, 1]:
            return build_node("binom", *[row.args[0] for row in node.args])
        return node

    if claim.rhs.expr.kind == "binom" and claim.environment.has_topic(Topic.VECTORS):
        return True
    return _holds_after_rewrite(claim, exchange)


def holds_with_known_signs(claim: Claim, failure: Comparison) -> bool:
    """Within one case of an argument, `|u|` is `u` or `-u`."""
    count = sum(node.kind == "abs" for node in _collect_nodes(claim))

    def holds_with_signs(signs: Iterable[bool]) -> bool:
        pending = iter(signs)

        def rewrite(node: Expr) -> Expr:
            node = node.with_args(*map(rewrite, node.args))
            if node.kind != "abs":
                return node
            return build_node("neg", node.args[0]) if next(pending, False) else node.args[0]

        return bool(
            compare_claim(claim.with_exprs(rewrite(claim.lhs.expr), rewrite(claim.rhs.expr))).holds
        )

    is_candidate = bool(failure.free) and 0 < count <= _MAX_ABS_COUNT
    return is_candidate and any(map(holds_with_signs, product((False, True), repeat=count)))


def holds_with_unordered_signs(claim: Claim, _: Comparison) -> bool:
    r"""`-(\pm a)` and `\pm a` are the same pair of values."""

    def flip_sign(node: Expr) -> Expr:
        return build_node("neg", node) if node.kind == "pm" else node

    return _holds_after_rewrite(claim, flip_sign)


def holds_with_symbol_as_unit(claim: Claim, failure: Comparison) -> bool:
    """`I` may be the identity, and `j` the imaginary unit."""
    bound = {key: value for key, value in _UNIT_SYMBOLS.items() if key in failure.free}
    return bool(bound) and compare_claim(claim, bound).holds is not False


def holds_as_running_calculation(claim: Claim, _: Comparison) -> bool:
    r"""As on a calculator: `2 + 3 = 5 \times 2 = 10`."""
    origin, prefix = claim.origin, claim.rhs.expr
    if origin is None or origin.position + 1 == len(origin.chain.relations):
        return False
    while prefix.kind in ("add", "mul", "div") and prefix.text != r"\frac":
        prefix = prefix.args[0]
        if (
            not is_literal(claim.lhs.expr)
            and compare_claim(claim.with_exprs(claim.lhs.expr, prefix)).holds
        ):
            return True
    return False


def has_non_scalar_unknown(claim: Claim, failure: Comparison) -> bool:
    """Unknowns are sampled as scalars, which refutes nothing about matrices, vectors or tensors."""
    nodes = _collect_nodes(claim)
    if not failure.free and not claim.premises:
        return False
    if Matrix in (type(failure.lhs), type(failure.rhs)) and any(map(is_array, failure.free)):
        return True
    capitals = [
        {strip_sign(a).key for a in n.args if strip_sign(a).text.isupper()}
        for n in nodes
        if n.kind == "add"
    ]
    has_determinant = any(n.kind == "abs" and n.args[0].text.isupper() for n in nodes)
    return (
        any(each > {"I"} for each in capitals)
        or has_determinant
        or any(r"\mathbf" in key or ":vec" in key for key in failure.free)
        or any(map(_has_repeated_index, nodes))
        or any(map(_has_both_orders, nodes))
        or any(n.kind == "marked" and n.text == "*" for n in nodes)
        or ("abs" in {n.kind for n in nodes} and any(n.text in ("bar", "i") for n in nodes))
    )


def _has_repeated_index(node: Expr) -> bool:
    """True for `R_{ij} v_j`, which may be summed over `j`."""
    if node.kind != "mul":
        return False
    factors = [each for arg in node.args for each in walk(arg) if each.kind == "index"]
    indices = [index.key for each in factors for index in each.args[1:] if index.kind == "symbol"]
    return len(indices) > len(factors) and len(set(indices)) < len(indices)


def _has_both_orders(node: Expr) -> bool:
    """True for `ab + ba`, which only someone with non-commuting operands would write."""
    terms = map(strip_sign, node.args) if node.kind == "add" else ()
    pairs = {
        tuple(arg.key for arg in term.args) for term in terms if term.kind in ("mul", "beside")
    }
    return any(len(set(pair)) == len(pair) == 2 and pair[::-1] in pairs for pair in pairs)


def has_overloaded_brackets(claim: Claim, failure: Comparison) -> bool:
    """Brackets that arithmetic does not need mean a cycle, an ideal, a symbol or a dimension."""
    sides = claim.lhs.expr, claim.rhs.expr
    first = claim.origin.chain.operands[0].expr if claim.origin else sides[0]
    if first.kind == "group" and first.unwrapped.kind in ("div", "binom"):
        return True
    if failure.free and any(_ITERATE.search(each.get_tex()) for each in claim.sources):
        return True
    if _EQUATION_TAG.search(claim.rhs.get_tex()) or sides[0].text == "sgn":
        return True
    if (failure.free and all(side.kind == "group" for side in sides)) or (
        sides[1].kind == "group" and is_literal(sides[1])
    ):
        return True
    groups = [
        node
        for node in _collect_nodes(claim)
        if node.kind in ("group", "abs") and node.text != "{}"
    ]
    if claim.environment.has_topic(Topic.ALGEBRA):
        return any(
            node.kind == "abs" or node.unwrapped.kind in ("number", "div") for node in groups
        )
    factors = [arg for side in sides for arg in (side.args if side.kind == "mul" else (side,))]
    return bool(failure.free) and all(
        f.kind == "group" and f.unwrapped.kind == "mul" for f in factors
    )


def has_unknown_as_operator(claim: Claim, failure: Comparison) -> bool:
    """True for `E(Y - EY)`: a free `E` that always precedes a factor may be an expectation."""
    nodes = _collect_nodes(claim)
    prefixes = [arg for node in nodes if node.kind in ("mul", "beside") for arg in node.args[:-1]]
    is_applied = any(
        a.key == "E" and b.kind == "group" for node in nodes for a, b in pairwise(node.args)
    )
    counts = {sum(node.key == "E" for node in each) for each in (nodes, prefixes)}
    return "E" in failure.free and is_applied and len(counts) == 1


def has_overloaded_operator(claim: Claim, _: Comparison) -> bool:
    nodes, scope = _collect_nodes(claim), claim.environment.scope
    signs = {node.text for node in nodes if node.kind in ("mul", "div")}
    if "*" in signs and claim.operator is Operator.MATRIX:
        return True
    if signs & {"*", r"\cdot", r"\times"} and scope.search_tex(_USER_DEFINED_OPERATION):
        return True
    sides = claim.lhs.expr, claim.rhs.expr
    is_size = Topic.MATRICES in scope.topics and all(
        r"\times" in s.get_tex() for s in (claim.lhs, claim.rhs)
    )
    is_odds = (sides[0].text == ":") != (sides[1].text == ":") and Topic.RATIOS in scope.topics
    is_remainder = any(
        n.kind == "mul" and not n.text and [a.kind for a in n.args] == ["percent", "number"]
        for n in nodes
    )
    return (is_size and claim.operator is Operator.ALGEBRA) or is_odds or is_remainder
