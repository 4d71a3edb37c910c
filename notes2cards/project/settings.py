"""notes2cards.toml. Every key is optional."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from notes2cards.model.errors import UserError
from notes2cards.model.kinds import CARD_KINDS, DEFINITIONS, STATEMENT_KINDS, THEOREMS
from notes2cards.project.decoding import read_source

SETTINGS_FILE = "notes2cards.toml"
_KIND_GROUPS = {"definitions": DEFINITIONS, "theorems": THEOREMS}


class SyncSettings(Struct, frozen=True, rename="kebab"):
    address: str = "http://127.0.0.1:8765"
    api_key: str = ""


class Settings(Struct, frozen=True, rename="kebab"):
    name: str = ""
    deck: str = ""
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    kinds: tuple[str, ...] = tuple(sorted(CARD_KINDS))
    derived: bool = True
    export_flagged: bool = True
    preambles: tuple[str, ...] = ()
    macros: str = ""
    ignore_rules: tuple[str, ...] = ()
    encoding: str = "UTF-8"
    allow_folders: tuple[str, ...] = ()
    decks: dict[str, str] = {}
    kind_names: dict[str, str] = {}
    sync: SyncSettings = SyncSettings()

    @property
    def card_kinds(self) -> frozenset[str]:
        return frozenset(kind for name in self.kinds for kind in _KIND_GROUPS.get(name, [name]))


def load_settings(root: Path) -> Settings:
    file = root / SETTINGS_FILE
    if not file.exists():
        return Settings()
    try:
        table = msgspec.toml.decode(read_source(file, SETTINGS_FILE).text)
        _check_keys(table, Settings)
        settings = msgspec.convert(table, Settings)
        _check_keys(table.get("sync", {}), SyncSettings)
        _check_values(settings)
    except (msgspec.DecodeError, UserError) as error:
        raise UserError(f"{file}: {str(error).replace('`$.', '`')}") from None
    return settings


def require_known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    """Refuse a name that is not known, and suggest the nearest that is."""
    for name in names:
        if name not in known:
            from difflib import get_close_matches

            near = get_close_matches(name, known, n=1)
            hint = f"Did you mean `{near[0]}`?" if near else f"Known: {', '.join(sorted(known))}"
            raise UserError(f"unknown {what} `{name}`. {hint}")


def _check_keys(table: dict[str, Any], shape: type[Struct]) -> None:
    require_known("setting", table, shape.__struct_encode_fields__)


def _check_values(settings: Settings) -> None:
    require_known("kind", settings.kinds, CARD_KINDS | _KIND_GROUPS.keys())
    require_known("kind", settings.kind_names.values(), STATEMENT_KINDS)
    if settings.ignore_rules:
        from notes2cards.check.rules import RULES

        require_known("rule", settings.ignore_rules, RULES)
    try:
        "a".encode(settings.encoding)
    except (LookupError, ValueError):
        raise UserError(f"unknown `encoding`: {settings.encoding}") from None
