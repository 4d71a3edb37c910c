"""The results of verifying a claim."""

from collections.abc import Callable, Mapping
from enum import Flag, auto

from msgspec import Struct

from notes2cards.check.claims.claim import Claim
from notes2cards.check.evaluation.comparison import Comparison
from notes2cards.check.evaluation.values import Value


class Evidence(Flag):
    """Facts about a failure that a misreading of the claim would rarely produce."""

    NONE = 0
    CLOSED = auto()
    """Both sides are numbers."""
    SAME_UNKNOWNS = auto()
    """Both sides depend on the same unknowns, which the sides of an equation seldom do."""
    COMPUTED = auto()
    """An operator, such as a derivative, is applied to an explicit formula."""
    DERIVATION = auto()
    """An adjacent relation of the chain is a non-trivial identity in the same unknowns."""


class Verified(Struct, frozen=True):
    """`is_exact` is false if it holds only through rounding, at one solution, or as `0 = 0`."""

    comparison: Comparison
    is_exact: bool = True
    domain: str = ""


class Refuted(Struct, frozen=True):
    """`comparison` fails with `point` assigned to the unknowns, and the others sampled.

    `masked_claim` is the claim that was evaluated, if subtrees had to be made opaque.
    """

    comparison: Comparison
    evidence: Evidence
    point: Mapping[str, Value] = {}
    masked_claim: Claim | None = None


class Unchecked(Struct, frozen=True):
    """With `is_plausible`, no other interpretation of the same assertion may be reported."""

    reason: str
    is_plausible: bool = False


Verdict = Verified | Refuted | Unchecked
Verifier = Callable[[Claim], Verdict]
