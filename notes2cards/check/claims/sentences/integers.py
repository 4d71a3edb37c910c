"""Lowerings of sentences about integers."""

import re

from notes2cards.check.claims.claim import Operator
from notes2cards.check.claims.sentences import lowering
from notes2cards.check.claims.sentences.lowering import Assertions, Lowering, build_claims
from notes2cards.check.claims.sentences.matcher import Sentence
from notes2cards.check.discourse.cues import Cue, Topic
from notes2cards.check.syntax.chains import Operand

_REMAINDER_WORD = re.compile(r"r|rem\.?|remainder", re.IGNORECASE)
_DIVISIBILITY = "{a} is {not}divisible by {b}: the remainder", r"a \bmod b = 0"


def lower_predicate(description: str, formula: str) -> Lowering:
    """Logic uses false predicates as examples, so only a step of an argument is asserted."""

    def lower(sentence: Sentence, operator: Operator) -> Assertions:
        cues = sentence.annotation.leading
        is_step = cues & {Cue.CITATION, Cue.CONSEQUENCE}
        is_direct = not cues & {Cue.CONDITION, Cue.ASSUMPTION}
        is_direct &= not sentence.environment.has_topic(Topic.CONTRADICTION)
        sentence = sentence.assert_only_if(is_step and is_direct)
        yield build_claims(sentence, operator, description, formula)

    return lower


lower_divisibility = lowering.lower_each("a", lower_predicate(*_DIVISIBILITY))


def lower_divisor_list(sentence: Sentence, operator: Operator) -> Assertions:
    """A list with 1, the number and others in it is meant to be complete."""
    yield from lowering.lower_each("b", lowering.lower_to(*_DIVISIBILITY))(sentence, operator)
    listed = {each.expr.key for each in sentence.slots["b"]}
    if {"1", sentence["a"].expr.key} < listed and all(map(str.isdigit, listed)):
        formula = rf"\text{{DivisorCount}}(a) = {len(listed)}"
        yield build_claims(sentence, operator, "the number of positive divisors of {a}", formula)


def lower_division(sentence: Sentence, operator: Operator) -> Assertions:
    r"""The remainder is the slot `r`, or ends the formula as in `7 \div 2 = 3 \text{ R } 1`."""
    dividend, divisor, quotient = sentence.slots["a"]
    if "r" not in sentence.slots:
        tokens = quotient.tokens
        if len(tokens) != 3 or not _REMAINDER_WORD.fullmatch(tokens[1].text.strip()):
            return
        sentence = sentence.with_slots(r=Operand(quotient.formula, tokens[2:]))
        quotient = Operand(quotient.formula, tokens[:1])
    if quotient.expr.key.isdigit() and sentence["r"].expr.key.isdigit():
        sentence = sentence.with_slots(a=dividend, b=divisor, q=quotient)
        description = "the quotient and remainder of {a} divided by {b}|the stated pair"
        formulas = r"(\lfloor a / b \rfloor, a \bmod b) = (q, r)", r"q \cdot b + r = a"
        yield build_claims(sentence, operator, description, *formulas)
