"""Which of the cards that were not found have really been removed."""

from collections import defaultdict
from collections.abc import Sequence

from notes2cards.cards.fingerprint import Fingerprint, Positions, lies_in, token_pairs
from notes2cards.cards.front import Reason
from notes2cards.model.kind_names import kind_named
from notes2cards.model.nodes import Node, Nodes, Statement
from notes2cards.model.tree import rewrite
from notes2cards.project.analysis import NOT_DERIVED
from notes2cards.project.directives import OPTED_OUT
from notes2cards.project.discovery import Scope
from notes2cards.project.identify import Identities
from notes2cards.project.ledger import Record, require_sound
from notes2cards.project.note import Note
from notes2cards.project.project import Project
from notes2cards.project.root import LEDGER_FILE
from notes2cards.readers.formats import read_note

_BY_CHOICE = {OPTED_OUT, NOT_DERIVED, Reason.UNWANTED, Reason.HOLDS_CARD, Reason.IN_CARD}


def sort_out(
    project: Project, scope: Scope, notes: Sequence[Note], identities: Identities
) -> tuple[list[Record], list[Record]]:
    """The cards that are removed, and those that a typo may have hidden.

    An inherited card leaves the ledger instead: `sync` must not suspend another project's card.
    """
    by_path = defaultdict(list)
    for record in identities.unclaimed:
        if not record.removed:
            by_path[record.path].append(record)
    read = {note.path: note for note in notes}
    removed, hidden = list[Record](), list[Record]()
    for path, records in by_path.items():
        if path not in read:
            if scope.holds(path) and path in identities.gone:
                removed += records
        elif not read[path].read_cleanly:
            hidden += records
        else:
            require_sound(records, project.root / LEDGER_FILE)
            rest = _text_outside_cards(project, read[path])
            for record in records:
                lingers = lies_in(Fingerprint.parse(record.fingerprint).sketch(), rest)
                (hidden if lingers else removed).append(record)
    for record in removed:
        if record.id in identities.inherited:
            del identities.ledger.records[record.id]
    return [record for record in removed if record.id not in identities.inherited], hidden


def _text_outside_cards(project: Project, note: Note) -> Positions:
    """What is left without the cards, and without what the author has marked as something else."""
    source = project.source(note.path)
    cards = {draft.location for draft in note.drafts}
    by_choice = {item.span: item.reason in _BY_CHOICE for item in note.skipped}

    def unless_accounted_for(node: Node) -> Nodes:
        named = isinstance(node, Statement) and (node.kind != "remark" or kind_named(node.name))
        own = node.span.path == source.path
        accounted = by_choice.get(node.span, named) or not own or source.locate(node.span) in cards
        return () if accounted else (node,)

    document = read_note(source, project.resolver, project.options)
    return token_pairs(rewrite(document.children, unless_accounted_for))
