"""The operators of this package."""

from notes2cards.check.evaluation.evaluator import Semantics
from notes2cards.check.evaluation.structures import conjugates, row_spaces

SEMANTICS: tuple[Semantics, ...] = (*conjugates.SEMANTICS, *row_spaces.SEMANTICS)
