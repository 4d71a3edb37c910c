"""The search for every single edit, on either side, that makes a refuted claim true."""

from collections.abc import Iterator
from typing import NamedTuple

from notes2cards.check.claims.claim import Claim, ClaimKind
from notes2cards.check.evaluation.comparison import compare_expressions, create_state
from notes2cards.check.evaluation.evaluator import Evaluator, IntegersRequiredError
from notes2cards.check.evaluation.tolerance import EvaluatedPair, get_entries
from notes2cards.check.evaluation.values import Value
from notes2cards.check.repair.edits import PLACEHOLDER, Edit, EditKind, iter_edits
from notes2cards.check.repair.results import build_result_edit, is_single_typo
from notes2cards.check.syntax.chains import Operand, Relation
from notes2cards.check.syntax.expr import UncheckedError, count_nodes, replace_node, walk
from notes2cards.check.syntax.forms import have_same_form
from notes2cards.check.verification.comparisons import get_adjacent_relations
from notes2cards.check.verification.verdicts import Evidence, Refuted, Verified
from notes2cards.check.verification.verifier import verify_claim

MAX_NODE_COUNT = 160
MAX_SEARCH_STEPS = 80_000
MIN_AFFORDABLE_EDIT_COUNT = 25
MAX_REPAIR_COUNT = 8
MAX_SECANT_ITERATIONS = 12
MAX_LOOKAHEAD_CHAIN_COUNT = 6


class Repair(NamedTuple):
    """An edit, with how it agrees with the text around the claim.

    `breaks_context`: the edited operand is confirmed elsewhere, or an adjacent relation is still
    false. `mends_context`: an adjacent relation becomes true too.
    `is_trivial`: both sides are the same afterwards.
    """

    edit: Edit
    is_trivial: bool
    breaks_context: bool
    mends_context: bool


class RepairSet(NamedTuple):
    """`is_exhaustive` is false if the search stopped at a limit."""

    repairs: list[Repair]
    is_exhaustive: bool


class _Probe:
    """Measures the difference between the sides of an edited claim at the counterexample."""

    def __init__(self, claim: Claim, refutation: Refuted) -> None:
        self.point = refutation.point
        self.sides = claim.lhs.expr, claim.rhs.expr
        self.state = create_state(
            claim.environment, with_bindings=claim.with_bindings, steps=MAX_SEARCH_STEPS
        )
        pair = self._evaluate_sides()
        self.values = pair.lhs, pair.rhs
        differences = pair.differences
        self.entry_index = max(range(len(differences)), key=lambda index: abs(differences[index]))
        self.original_gap = abs(differences[self.entry_index])

    def _evaluate_sides(self) -> EvaluatedPair:
        while True:
            try:
                return EvaluatedPair(Evaluator(self.state, 0, self.point), *self.sides)
            except IntegersRequiredError:
                continue

    def measure_cost(self, operand: Operand) -> int:
        """Return the steps that one edit of `operand` takes to measure."""
        steps = self.state.steps
        for side in self.sides:
            if not set(walk(side)).isdisjoint(walk(operand.expr)):
                Evaluator(self.state, 0, self.point).evaluate(side)
        return steps - self.state.steps

    def measure_gap(self, edit: Edit, number: Value = None) -> complex:
        evaluator = Evaluator(self.state, 0, {**self.point, PLACEHOLDER.key: number})
        entries = []
        for side, value in zip(self.sides, self.values, strict=True):
            edited = replace_node(side, edit.old, edit.new)
            entries.append(get_entries(value if edited is side else evaluator.evaluate(edited)))
        if not len(entries[0]) == len(entries[1]) > self.entry_index:
            raise UncheckedError("the edit changes the shape of the result")
        return complex(entries[0][self.entry_index] - entries[1][self.entry_index])

    def solve_placeholder(self, edit: Edit, start: float) -> float | None:
        """Find the number that closes the gap, by the secant method."""
        previous, current = start, start * 1.1 + 0.1
        previous_gap = self.measure_gap(edit, previous)
        for _ in range(MAX_SECANT_ITERATIONS):
            gap = self.measure_gap(edit, current)
            if abs(gap) <= 1e-9 * self.original_gap:
                return current
            if gap == previous_gap:
                return None
            step = (gap * (current - previous) / (gap - previous_gap)).real
            previous, previous_gap = current, gap
            current = current - step if current > step else current / 4
        return None


def find_repairs(claim: Claim, refutation: Refuted) -> RepairSet:
    is_closed = Evidence.CLOSED in refutation.evidence and claim.kind is not ClaimKind.ENTAILMENT
    result_edit = _build_result_edit(claim, refutation) if is_closed else None
    edits = [result_edit] if result_edit else []
    try:
        for edit in _iter_closing_edits(claim, refutation, is_closed):
            if not (
                result_edit
                and result_edit.old.start <= edit.old.start < result_edit.old.end
                and edit.operand is result_edit.operand
            ):
                verdict = verify_claim(claim.replace_node(edit.old, edit.new))
                if isinstance(verdict, Verified) and (verdict.is_exact or is_closed):
                    edits.append(edit)
            if len(edits) == MAX_REPAIR_COUNT:
                raise UncheckedError("there are too many repairs")
    except (UncheckedError, OverflowError):
        return RepairSet([_assess_edit(claim, edit) for edit in edits], is_exhaustive=False)
    return RepairSet([_assess_edit(claim, edit) for edit in edits], is_exhaustive=True)


def _build_result_edit(claim: Claim, refutation: Refuted) -> Edit | None:
    """Replace the printed right side, or the one wrong entry of a vector or a matrix."""
    failure, printed = refutation.comparison, claim.rhs.expr.unwrapped
    if claim.kind is ClaimKind.SOLUTION or claim.relation not in ("=", r"\approx") or claim.modulus:
        return None
    nodes = [printed]
    if printed.kind in ("matrix", "tuple", "row"):
        nodes = [
            each for row in printed.args for each in (row.args if row.kind == "row" else (row,))
        ]
    true, stated = get_entries(failure.lhs), get_entries(failure.rhs)
    wrong = [
        index
        for index, (a, b) in enumerate(zip(true, stated, strict=True))
        if abs(a - b) > 1e-6 * abs(b)
    ]
    if len(nodes) != len(stated) or len(wrong) != 1:
        return None
    node = nodes[wrong[0]]
    operand = next((each for each in claim.sources if node in walk(each.expr)), None)
    if operand is None:
        return None
    return build_result_edit(operand, node, true[wrong[0]], stated[wrong[0]])


def _iter_closing_edits(claim: Claim, refutation: Refuted, is_closed: bool) -> Iterator[Edit]:
    """Yield the edits after which the sides nearly agree at the counterexample."""
    if count_nodes(*[each.expr for each in claim.sources]) > MAX_NODE_COUNT:
        raise UncheckedError("the claim is too long to search for repairs")
    probe = _Probe(claim, refutation)
    # Rounding leaves part of the gap of a closed claim, and a numerical method a little of any.
    limit = probe.original_gap * (0.5 if is_closed else 1e-4)
    definitions = [binding.value for binding in refutation.comparison.used]
    for operand in reversed(claim.sources):
        if probe.measure_cost(operand) * MIN_AFFORDABLE_EDIT_COUNT > probe.state.steps:
            raise UncheckedError("the claim is too costly to search for repairs")
        for template in iter_edits(operand, [*definitions, *claim.sources]):
            try:
                for edit in _fill_placeholder(template, probe, is_closed):
                    if claim.modulus or abs(probe.measure_gap(edit)) < limit:
                        yield edit
            except (UncheckedError, OverflowError):
                probe.state.require_steps()


def _fill_placeholder(edit: Edit, probe: _Probe, is_closed: bool) -> Iterator[Edit]:
    if PLACEHOLDER.text not in edit.tex:
        yield edit
        return
    old = edit.old.text if edit.new is PLACEHOLDER else "1"
    if edit.kind is EditKind.INSERTED_EXPONENT:
        candidates = ["2", "3"]
    else:
        candidates = list("123456789") if len(old) == 1 else []
        if edit.kind is not EditKind.EXPONENT or not candidates:
            candidates += _solve_digits(edit, old, probe, is_closed)
    yield from (edit.fill_placeholder(each) for each in dict.fromkeys(candidates) if each != old)


def _solve_digits(edit: Edit, old: str, probe: _Probe, is_closed: bool) -> list[str]:
    """Return the number that closes the gap, if it has as many decimal places as `old`."""
    try:
        number = (
            probe.solve_placeholder(edit, float(old)) if "," not in old and len(old) < 16 else None
        )
    except (UncheckedError, OverflowError):
        return []
    if number is None or not 0 < number < 10 ** (len(old) + 2):
        return []
    digits = f"{number:.{len(old.partition('.')[2])}f}"
    # With rounding, nearly any number can be adjusted to fit; only a typo is a repair.
    is_exact = abs(float(digits) - number) < 1e-5 * number
    return [digits] if is_exact or (is_closed and is_single_typo(old, digits)) else []


def _assess_edit(claim: Claim, edit: Edit) -> Repair:
    edited = claim.replace_node(edit.old, edit.new)
    is_trivial = have_same_form(edited.lhs.expr, edited.rhs.expr)
    adjacent = [relation for relation in get_adjacent_relations(claim) if relation]
    own = next((each for each in adjacent if edit.operand in (each.lhs, each.rhs)), None)
    if own is None:
        is_last = claim.origin is None or edit.operand is claim.origin.rhs
        return Repair(edit, is_trivial, is_last and _is_used_later(claim, edit.operand), False)
    held, holds = (_test_relation(own, claim, each) for each in (None, edit))
    return Repair(
        edit, is_trivial, holds is False or bool(held and not holds), bool(holds and not held)
    )


def _test_relation(relation: Relation, claim: Claim, edit: Edit | None) -> bool | None:
    """Return None if the relation may be a definition, or cannot be evaluated."""
    lhs, rhs = relation.lhs.expr, relation.rhs.expr
    if edit:
        lhs, rhs = (replace_node(side, edit.old, edit.new) for side in (lhs, rhs))
    plain, bound = (
        compare_expressions(lhs, relation.symbol, rhs, claim.environment, with_bindings=each)
        for each in (False, True)
    )
    if plain.holds or bound.holds:
        return True
    return False if plain.holds is False and plain.unknowns[0] == plain.unknowns[1] else None


def _is_used_later(claim: Claim, operand: Operand) -> bool:
    chain, key = claim.environment.chain, operand.expr.key
    if chain is None or len(key) == 1:
        return False
    later = claim.environment.scope.chains[
        chain.index + 1 : chain.index + 1 + MAX_LOOKAHEAD_CHAIN_COUNT
    ]
    return any(
        node.key == key for each in later for side in each.operands for node in walk(side.expr)
    )
