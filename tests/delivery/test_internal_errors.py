"""An exception while a card is rendered costs that card alone, and fails the command."""

import pytest

from notes2cards.writers import fields
from tests.support.anki_delivery import format_question
from tests.support.commands import run


@pytest.fixture
def failing(delivery, monkeypatch):
    delivery.write({"a.md": format_question("First?") + format_question("Second?")})
    delivery.sync()
    monkeypatch.delenv("NOTES2CARDS_DEBUG")
    return delivery


def test_sync_delivers_the_other_cards_and_suspends_none(failing, monkeypatch):
    render_fields = fields.render_fields

    def fail_on_first(card, store):
        if card.span.start == 0:
            raise IndexError
        return render_fields(card, store)

    monkeypatch.setattr(fields, "render_fields", fail_on_first)
    failing.replace_text("a.md", "Second?", "Second one?")
    output = failing.sync(status=2)
    assert "a.md:1:1" in output and "Synced: 1 updated" in output
    assert [note.suspended for note in failing.anki.notes()] == [False, False]


@pytest.mark.parametrize("output_format", ["text", "json"])
def test_list_fails(failing, monkeypatch, output_format):
    monkeypatch.setattr("notes2cards.cards.make.make_cards", None)
    result = run(failing.root, "list", "--no-cache", "--format", output_format, status=2)
    assert "an internal error" in result.stderr
