"""Steps of row reduction, and the stated solutions of matrix equations."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from notes2cards.check.binding.environment import Environment
from notes2cards.check.binding.scoping import is_equation_in_force
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator
from notes2cards.check.claims.equations import DERIVING_CONNECTIVES, substitute_symbol
from notes2cards.check.claims.structures.lowering import (
    build_solution_claim,
    get_conclusion_modality,
)
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Cue, Topic
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.evaluation.comparison import evaluate_closed
from notes2cards.check.evaluation.linear.matrix import Matrix
from notes2cards.check.evaluation.structures.row_spaces import ROW_COMBINATION
from notes2cards.check.syntax.chains import Operand, RelationChain
from notes2cards.check.syntax.expr import Expr, build_node, collect_node_kinds, is_name, walk
from notes2cards.check.syntax.parser import parse_expression

_MATRIX_NOTATION = r"\\begin\s*\{(?:\w*matrix|array)"
_COMBINATION_DESCRIPTION = "the combination of the rows of {} with the same pivot entries"
_ARROWS = (r"\to", r"\sim", r"\xrightarrow", r"\rightsquigarrow", r"\implies", r"\iff")


def extract_row_operations(
    scope: Scope, environments: Sequence[Environment]
) -> Iterator[list[Claim]]:
    if not scope.search_tex(_MATRIX_NOTATION):
        return
    if Topic.ROW_REDUCTION not in scope.topics and not scope.search_tex(r"\b[RrL]_\{?\d"):
        return
    for chain in scope.chains:
        steps = zip(pairwise(chain.operands), chain.relations, strict=True)
        pairs = [pair for pair, symbol in steps if symbol in _ARROWS]
        previous = scope.get_chain(chain.index - 1)
        if previous and chain.separator in _ARROWS and "=" not in chain.relations:
            pairs.append((previous.operands[-1], chain.operands[0]))
        for earlier, later in pairs:
            yield from _iter_row_claims(earlier, later, chain, environments[chain.index])


def _match_matrix(operand: Operand, environment: Environment) -> tuple[Expr, Matrix] | None:
    """Return the exact matrix that follows any label of the arrow."""
    tokens = list(operand.tokens)
    while len(tokens) > 1 and tokens[0].text in ("{}", "[]"):
        del tokens[0]
    expr = parse_expression(tokens).unwrapped
    is_exact = all(node.text.isdigit() for node in walk(expr) if node.kind == "number")
    values = evaluate_closed(expr, environment) if expr.kind == "matrix" and is_exact else []
    is_matrix = values and isinstance(values[0], Matrix) and not values[0].is_vector
    return (expr, values[0]) if is_matrix else None


def _iter_row_claims(
    earlier: Operand, later: Operand, chain: RelationChain, environment: Environment
) -> Iterator[list[Claim]]:
    source, target = _match_matrix(earlier, environment), _match_matrix(later, environment)
    if not source or not target or source[1].width != target[1].width:
        return
    (old_expr, old), (new_expr, new), scope = source, target, environment.scope
    modality = get_conclusion_modality(chain, environment)
    if scope.moduli or _may_operate_on_columns(old, new, scope):
        modality = Modality.QUESTIONED
    kind, operator, lhs = ClaimKind.EVALUATION, Operator.ROW_OPERATION, earlier.narrow_to(old_expr)
    for row, values in zip(new_expr.args, new.rows, strict=True):
        if values not in old.rows and old.rank() < old.width:
            combination = build_node("call", old_expr, row, text=ROW_COMBINATION)
            rhs = later.narrow_to(row)
            span, sources = rhs.get_span(), (lhs, rhs)
            true = lhs.with_expr(combination, _COMBINATION_DESCRIPTION)
            stated = rhs.with_expr(row, "the new row")
            yield [Claim(kind, operator, true, "=", stated, modality, environment, span, sources)]


def _may_operate_on_columns(old: Matrix, new: Matrix, scope: Scope) -> bool:
    if Topic.COLUMN_OPERATIONS in scope.topics or scope.search_tex(r"\b[Cc]_\{?\d"):
        return True
    columns, new_columns = old.transposed().rows, new.transposed().rows
    if old.height != new.height:
        return False
    is_same_span = Matrix(columns + new_columns).rank() == old.rank() < old.height
    return is_same_span or all(column in columns for column in new_columns)


def extract_matrix_solutions(
    scope: Scope, environments: Sequence[Environment]
) -> Iterator[list[Claim]]:
    """The values of all unknowns must directly follow the equation."""
    for equation in scope.chains if scope.search_tex(_MATRIX_NOTATION) else ():
        lhs, rhs = equation.operands[0].expr, equation.operands[-1].expr
        is_product = lhs.kind == "mul" and "matrix" in collect_node_kinds(lhs)
        if equation.relations != ["="] or not is_product:
            continue
        unknowns = collect_free_keys(lhs) | collect_free_keys(rhs)
        chains = scope.chains[equation.index + 1 : equation.index + 1 + len(unknowns)]
        values = {
            chain.operands[0].expr.key: chain.operands[-1]
            for chain in chains
            if set(chain.relations) == {"="} and is_name(chain.operands[0].expr)
        }
        if not values or values.keys() != unknowns:
            continue
        if any(collect_free_keys(each.expr) or "." in each.get_tex() for each in values.values()):
            continue
        cues = scope.discourse.collect_cues_between(equation, chains[0])
        is_derived = scope.discourse.get_connective(equation, chains[0]) in DERIVING_CONNECTIVES
        is_solved = (is_derived or Cue.ROOTS in cues) and Topic.CURVE_FITTING not in scope.topics
        if not is_solved or not is_equation_in_force(equation, chains[-1], scope):
            continue
        for key, value in values.items():
            lhs, rhs = (substitute_symbol(side, key, value.expr) for side in (lhs, rhs))
        solution, environment = [*values.values()], environments[chains[0].index]
        yield [build_solution_claim(Operator.MATRIX, equation, (lhs, rhs), solution, environment)]
