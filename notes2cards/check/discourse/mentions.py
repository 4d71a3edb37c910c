"""Symbols and brackets that are typed in the prose, outside any formula."""

import re

from notes2cards.check.discourse.scope import Scope
from notes2cards.check.syntax.chains import Formula
from notes2cards.check.syntax.commands import SPELLINGS

_LONE_LETTER = re.compile(r"(?<![A-Za-zÀ-ž'’.])[A-Za-zΑ-ω](?![A-Za-zÀ-ž'’]|\.[a-z])")
_ONE_LETTER_WORDS = frozenset("aAI")
_FULL_WIDTH_BRACKETS = str.maketrans("（）［］", "()[]")


def collect_prose_symbols(scope: Scope) -> set[str]:
    r"""Return the letters that stand alone in the prose or in a `\text` between chains."""
    texts = [f"{chain.leading_text} {chain.trailing_text}" for chain in scope.chains]
    letters = set(_LONE_LETTER.findall(" ".join([scope.prose.text, *texts])))
    return {SPELLINGS.get(letter, letter) for letter in letters - _ONE_LETTER_WORDS}


def get_block_formulas(scope: Scope, formula: Formula) -> list[Formula]:
    """Return the formulas of the paragraph, list item or cell that contains `formula`."""
    start, end = _find_block(scope, formula)
    return [each for each in scope.formulas if start <= each.offset < end]


def has_partner_in_prose(scope: Scope, formula: Formula, bracket: str, partner: str) -> bool:
    """Return whether the prose in the block of `formula` has an unmatched `partner`."""
    text = scope.prose.text[slice(*_find_block(scope, formula))].translate(_FULL_WIDTH_BRACKETS)
    return text.count(partner[-1]) > text.count(bracket[-1])


def _find_block(scope: Scope, formula: Formula) -> tuple[int, int]:
    text = scope.prose.text
    end = text.find("\n", formula.offset)
    return text.rfind("\n", 0, formula.offset) + 1, len(text) if end < 0 else end
