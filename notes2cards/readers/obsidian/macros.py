"""The macros that a note can use. In Obsidian a definition holds across the whole vault."""

import posixpath
import re
from collections.abc import Iterator

from notes2cards.model.errors import UserError
from notes2cards.model.findings import Diagnostic
from notes2cards.model.resolver import ReadOptions, Resolver
from notes2cards.model.source import Source
from notes2cards.readers.conflicts import resolve_conflicts
from notes2cards.readers.obsidian.macro_notes import (
    definitions_in,
    named_definitions,
    other_definitions,
)
from notes2cards.readers.obsidian.vault import Vault, vault_of
from notes2cards.tex.commands import is_known
from notes2cards.tex.definitions import define_from
from notes2cards.tex.macros import MacroTable

_COMMAND = re.compile(r"\\([A-Za-z]+)")


def macros_for(
    source: Source,
    resolver: Resolver,
    options: ReadOptions,
    vault: Vault,
    diagnostics: list[Diagnostic],
) -> MacroTable:
    """The note's own come first, then preambles, notes named for macros, and any other note."""
    definitions = [
        *resolver.fact(named_definitions, vault.root),
        *_read_preambles(source, resolver, vault, diagnostics),
        *(preamble.text for preamble in options.preambles),
    ]
    table = resolver.shared(_table_of, *definitions).copy()
    for formula in definitions_in(source):
        define_from(formula, table)
    # Only a note that uses a command of unknown meaning makes us read all the others.
    used = set(_COMMAND.findall(source.text)) - table.own.keys() - {"cloze"}
    if not all(map(is_known, used)):
        others = resolver.shared(_table_of, *resolver.fact(other_definitions, vault.root))
        table.own = {name: m for name, m in others.own.items() if not is_known(name)} | table.own
    return table


def _read_preambles(
    note: Source, resolver: Resolver, vault: Vault, diagnostics: list[Diagnostic]
) -> Iterator[str]:
    for path in _find_preambles(note.path, resolver, vault):
        try:
            if preamble := resolver.read(path):
                yield resolve_conflicts(preamble, []).text
        except UserError as error:
            diagnostics.append(Diagnostic("unreadable-file", str(error), note.span(0, 0), True))


def _find_preambles(path: str, resolver: Resolver, vault: Vault) -> list[str]:
    """Each `preamble.sty` from the top of the vault down to the note, else the only one."""
    folders = [folder := posixpath.dirname(path)]
    while len(folder) > len(vault.root):
        folders.append(folder := posixpath.dirname(folder.rstrip("/")))
    paths = [posixpath.join(folder, "preamble.sty") for folder in reversed(folders)]
    if vault.preamble:
        paths.insert(0, posixpath.join(vault.root, vault.preamble))
    found = list(filter(None, map(resolver.find, paths)))
    if not found and len(elsewhere := resolver.named("preamble.sty")) == 1:
        found = [path for path in elsewhere if vault_of(path, resolver).root == vault.root]
    return found


def _table_of(_resolver: Resolver, *definitions: str) -> MacroTable:
    # A vault defines `\cloze` so that Obsidian can show it, but it must stay a blank.
    table = MacroTable(reserved=frozenset({"cloze"}))
    for text in definitions:
        define_from(text, table)
    return table
