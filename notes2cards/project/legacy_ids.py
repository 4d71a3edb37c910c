"""Recovering the ids that 0.1.0 gave to cards which are in no ledger.

It hashed a label or title instead of the text, so a project could do without a ledger, as a
read-only one had to. Such an id is reused only if this checkout built the same card under it.
"""

from notes2cards.cards.identity import generate_ids
from notes2cards.project.batch import Analyst
from notes2cards.project.legacy_revision import Comparison, LegacyComparer
from notes2cards.project.note import Needs
from notes2cards.project.project import Project
from notes2cards.project.recognition import CardKey
from notes2cards.project.shipped import load_shipped


def recover_legacy_ids(
    project: Project, key: str, new_cards: dict[str, list[str]], used_ids: set[str]
) -> dict[CardKey, str]:
    """Return ids for some of `new_cards`, which are fingerprints by path. `key` is 0.1.0's."""
    built = load_shipped(project.root).cards
    candidates = {}
    for path, fingerprints in new_cards.items():
        ids = generate_ids(key, path, fingerprints, lambda card_id, _: True, legacy=True)
        for fingerprint, card_id in zip(fingerprints, ids, strict=True):
            if card_id in built and card_id not in used_ids:
                candidates[path, fingerprint] = card_id
    paths = sorted({path for path, _ in candidates})
    comparer, recovered = LegacyComparer(), {}
    for note in Analyst(project, Needs(fields=True)).notes(paths):
        for draft in note.drafts:
            if candidate := candidates.get((note.path, draft.fingerprint)):
                _, revision = built[candidate]
                if comparer.compare(revision, None, draft, "") is Comparison.UNCHANGED:
                    recovered[note.path, draft.fingerprint] = candidate
    return recovered
