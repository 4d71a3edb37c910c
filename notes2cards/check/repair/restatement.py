"""The repair that restores a symbol's earlier value, where the text repeats it wrongly."""

from msgspec.structs import replace

from notes2cards.check.binding.environment import Binding
from notes2cards.check.binding.scoping import Certainty, get_certainty
from notes2cards.check.binding.terms import get_term_key
from notes2cards.check.claims.claim import Claim
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.syntax.expr import is_literal
from notes2cards.check.verification.verdicts import Evidence, Refuted, Verified
from notes2cards.check.verification.verifier import verify_claim

_CHANGE_CUES = frozenset({Cue.CONDITION, Cue.SCOPE_CHANGE, Cue.ALTERNATIVE, Cue.TRANSFORMATION})


def find_restatement(claim: Claim, refutation: Refuted) -> Binding | None:
    """Return a binding whose shadowed value makes `claim` true."""
    if Evidence.CLOSED not in refutation.evidence:
        return None
    for binding in refutation.comparison.used:
        original, key = binding.shadowed, get_term_key(binding.name.expr)
        if original and key and _is_restatement(binding, original, claim):
            environment = claim.environment.with_value(key, original)
            verdict = verify_claim(replace(claim, environment=environment))
            if isinstance(verdict, Verified) and not verdict.comparison.free:
                return binding
    return None


def _is_restatement(binding: Binding, original: Binding, claim: Claim) -> bool:
    """The symbol had one value all along, and the text presents the new one as no change."""
    discourse, earlier = claim.environment.scope.discourse, original.shadowed
    if earlier and earlier.value.expr.key != original.value.expr.key:
        return False
    if not is_literal(binding.value.expr) or not is_literal(original.value.expr):
        return False
    new, old = (discourse.annotate_chain(each.chain) for each in (binding, original))
    return (
        len(binding.chain.operands) == 2
        and discourse.get_sentence_index(original.chain)
        < discourse.get_sentence_index(binding.chain)
        and get_certainty([binding], claim.environment) is Certainty.LOCAL
        and _CHANGE_CUES.isdisjoint(new.leading | new.next_word | old.clause | old.next_word)
        and new.leading.isdisjoint((Cue.CONSEQUENCE, Cue.QUALIFIER))
        and new.modality in (Modality.ASSERTED, Modality.ASSUMED)
    )
