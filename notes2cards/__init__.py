"""Turn LaTeX and Obsidian mathematics notes into Anki decks, and flag the wrong cards."""

from typing import TYPE_CHECKING, Any

from notes2cards.model.errors import UserError
from notes2cards.version import __version__

if TYPE_CHECKING:
    from notes2cards.api import build, check_notes, list_cards, read

__all__ = ["UserError", "__version__", "build", "check_notes", "list_cards", "read"]


def __getattr__(name: str) -> Any:
    # The command line imports this package too, and should not pay for the API.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from notes2cards import api

    return getattr(api, name)
