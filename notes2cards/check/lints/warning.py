"""What a lint yields. The driver adds the rule and the severity."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from notes2cards.check.discourse.scope import Scope
from notes2cards.model.findings import Fix, Related
from notes2cards.model.source import Span


class LintWarning(Struct, frozen=True):
    span: Span
    message: str
    suggestion: str = ""
    fix: Fix | None = None
    related: tuple[Related, ...] = ()


Lint = Callable[[Sequence[Scope]], Iterable[LintWarning]]
"""Called with the scopes of a document, or with one batch of a very long document."""
