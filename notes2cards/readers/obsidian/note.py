"""What is known about one note while it is read."""

from functools import cached_property

from notes2cards.model.errors import MAX_NESTING
from notes2cards.model.findings import Diagnostic
from notes2cards.model.resolver import ReadOptions, Resolver
from notes2cards.model.source import Source, Span
from notes2cards.model.typos import Typo
from notes2cards.readers.conflicts import resolve_conflicts
from notes2cards.readers.obsidian.macros import macros_for
from notes2cards.readers.obsidian.vault import vault_of
from notes2cards.tex.macros import MacroTable


class Note:
    def __init__(
        self, source: Source, resolver: Resolver, options: ReadOptions, *, is_export: bool
    ) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.source = resolve_conflicts(source, self.diagnostics)
        self.is_export = is_export
        self.resolver = resolver
        self.options = options
        self.vault = vault_of(source.path, resolver)
        self.depth = 0
        """How many blocks enclose the one being read."""
        self.quotes = 0
        """How many of those put `>` before their lines."""
        self.claimed_ids: set[int] = set()
        """Where the block ids stand that already label a card."""
        self.has_embeds = False
        self.has_proof_marks = "{proof}" in source.text and not is_export
        self._too_deep = False

    @cached_property
    def macros(self) -> MacroTable:
        return macros_for(self.source, self.resolver, self.options, self.vault, self.diagnostics)

    def report(self, code: str, message: str, span: Span, *, loses_cards: bool = False) -> None:
        self.diagnostics.append(Diagnostic(code, message, span, loses_cards))

    def report_typo(
        self, code: str, message: str, span: Span, *, loses_cards: bool = False
    ) -> None:
        self.diagnostics.append(Typo(code, message, span, loses_cards))

    def report_too_deep(self, span: Span) -> None:
        if not self._too_deep:
            message = f"quotes and lists are nested past the limit of {MAX_NESTING}"
            self.report("too-deep", message, span, loses_cards=True)
        self._too_deep = True
