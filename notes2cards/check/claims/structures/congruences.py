"""The stated solution of a congruence, or of a system of them, substituted into each."""

import math
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, Operator
from notes2cards.check.claims.equations import DERIVING_CONNECTIVES, substitute_symbol
from notes2cards.check.claims.structures.lowering import build_solution_claim
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.expr import build_number, is_name, walk

MAX_SYSTEM_SIZE = 4
_POLYNOMIAL_KINDS = ("number", "symbol", "add", "neg", "mul", "group", "pow")


def extract_congruence_solutions(
    scope: Scope, environments: Sequence[Environment]
) -> Iterator[list[Claim]]:
    for chain in scope.chains:
        modulus = _get_modulus(chain)
        name, value = chain.operands[0].expr if modulus else None, chain.operands[-1]
        if not name or not is_name(name) or collect_free_keys(value.expr):
            continue
        environment = environments[chain.index]
        for premise in _collect_premises(chain, scope):
            sides = [premise.operands[0].expr, premise.operands[-1].expr]
            sides = [substitute_symbol(side, name.key, value.expr) for side in sides]
            claim = build_solution_claim(Operator.CONGRUENCE, premise, sides, [value], environment)
            # The solution determines the premise only modulo a divisor of both moduli.
            if (divisor := math.gcd(modulus, _get_modulus(premise))) > 1:
                yield [replace(claim, modulus=build_number(divisor))]


def _get_modulus(chain: RelationChain) -> int:
    """Return 0 unless `chain` is a congruence with an explicit modulus."""
    text = chain.modulus.expr.key if chain.modulus else ""
    is_congruence = bool(chain.relations) and set(chain.relations) <= {"=", r"\equiv"}
    return int(text) if is_congruence and text.isdecimal() and len(text) < 10 else 0


def _collect_premises(chain: RelationChain, scope: Scope) -> list[RelationChain]:
    key = chain.operands[0].expr.key

    def is_in_unknown(premise: RelationChain) -> bool:
        nodes = [node for each in premise.operands for node in walk(each.expr)]
        return (
            bool(_get_modulus(premise))
            and all(node.kind in _POLYNOMIAL_KINDS for node in nodes)
            and all(node.args[1].kind == "number" for node in nodes if node.kind == "pow")
            and {node.key for node in nodes if node.kind == "symbol"} == {key}
        )

    earlier = scope.chains[max(0, chain.index - MAX_SYSTEM_SIZE) : chain.index]
    system = list(takewhile(is_in_unknown, reversed(earlier)))
    if not system or scope.discourse.get_connective(system[0], chain) not in DERIVING_CONNECTIVES:
        return []
    if Cue.ALTERNATIVE in scope.discourse.collect_cues_between(system[-1], chain):
        return []
    moduli = list(map(_get_modulus, system))
    is_combined = len(set(moduli)) == len(moduli) > 1 and math.lcm(*moduli) == _get_modulus(chain)
    if is_combined:
        return system
    return [] if is_name(system[0].operands[0].expr) else system[:1]
