"""Which new cards to move in Anki's queue, so that its order is the document's."""

from itertools import chain

from msgspec import Struct

from notes2cards.model.entry import Entry
from notes2cards.project.shipped import NO_POSITION
from notes2cards.sync.client import Client

_CARDS_PER_REQUEST = 500


class Repositioning(Struct):
    card_id: int
    entry: Entry
    earlier_positions: list[int]


def select_repositionings(candidates: list[Repositioning], client: Client) -> list[Repositioning]:
    """Return the `candidates` that are new, and at a position that we gave them.

    Any other position is the user's choice. A filtered deck has its own positions.
    """
    if not candidates:
        return []
    new_ids = set(client.ask("findCards", query="is:new -deck:filtered"))
    ids = [candidate.card_id for candidate in candidates if candidate.card_id in new_ids]
    infos = chain.from_iterable(
        client.ask("cardsInfo", cards=ids[start : start + _CARDS_PER_REQUEST])
        for start in range(0, len(ids), _CARDS_PER_REQUEST)
    )
    positions = {info["cardId"]: info["due"] for info in infos if info}
    return [
        candidate
        for candidate in candidates
        if candidate.card_id in positions and _is_outdated(candidate, positions[candidate.card_id])
    ]


def _is_outdated(candidate: Repositioning, position: int) -> bool:
    if position in (candidate.entry.position, NO_POSITION):
        return False
    # In a package from 0.1.0, a card's id is a whole second in milliseconds plus its position.
    is_from_0_1_0 = (candidate.card_id - position) % 1000 == 0
    earlier = candidate.earlier_positions
    return position in earlier or (is_from_0_1_0 and NO_POSITION in earlier)
