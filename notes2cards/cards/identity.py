"""The first id of a card: a hash of the project's key, the file's path and the card's text."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from itertools import count

from notes2cards.cards.fingerprint import Fingerprint


def generate_ids(
    key: str,
    path: str,
    fingerprints: Sequence[str],
    is_available: Callable[[str, str], bool],
    *,
    legacy: bool = False,
) -> Iterator[str]:
    """Yield an id for each new card of one file, such that `is_available(id, fingerprint)`.

    With `legacy` these are the ids of 0.1.0, in which a label or title stood for the text.
    """
    cards = [Fingerprint.parse(fingerprint) for fingerprint in fingerprints]
    names = [_format_name(card, legacy) for card in cards]
    use_counts, generated = Counter(names), set[str]()
    for fingerprint, card, name in zip(fingerprints, cards, names, strict=True):
        # A name that two cards share belongs to neither, whichever comes first.
        for attempt in count(0 if use_counts[name] == 1 else 1 + int(card.twin or 0)):
            detail = f"{card.text} {card.section} {attempt}" if attempt else ""
            source = f"{key}\n{path}\n{name}\n{detail}"
            card_id = blake2b(source.encode(), digest_size=8).hexdigest()
            if card_id not in generated and is_available(card_id, fingerprint):
                generated.add(card_id)
                yield card_id
                break


def _format_name(card: Fingerprint, legacy: bool) -> str:
    side = card.hidden if card.variant.isdigit() else card.variant
    if not (card.label or card.title):
        return f"text {card.text} {side}"
    name = f"label {card.label} {side}" if card.label else f"title {card.title} {side}"
    return name if legacy else f"{name} {card.text} {card.hidden}"
