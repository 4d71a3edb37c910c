"""Which project a path belongs to."""

import os
from pathlib import Path

from notes2cards.model.errors import UserError
from notes2cards.project.files import require_unicode
from notes2cards.project.settings import SETTINGS_FILE, load_settings

LEDGER_FILE = "notes2cards.lock"
_PROJECT_MARKERS = (SETTINGS_FILE, ".git")
_VAULT_MARKER = ".obsidian"


def existing(path: Path) -> Path:
    """The absolute path, through any linked folder. A linked file keeps its own name."""
    try:
        path.stat()
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    place = path.resolve() if path.is_dir() else path.absolute().parent.resolve() / path.name
    place = _find_linking_path(path, place) or place
    require_unicode(str(place))
    return place


def find_root(folder: Path) -> Path:
    """Return the nearest directory with a marker. A vault belongs to a built project around it."""
    vault = None
    for candidate in (folder, *folder.parents):
        has_marker = any(os.path.lexists(candidate / marker) for marker in _PROJECT_MARKERS)
        has_ledger = os.path.lexists(candidate / LEDGER_FILE)
        is_vault = os.path.lexists(candidate / _VAULT_MARKER)
        if has_marker or has_ledger:
            is_built_project = has_ledger and (has_marker or is_vault)
            return candidate if is_built_project else vault or candidate
        if is_vault:
            vault = vault or candidate
    return vault or folder


def _find_linking_path(path: Path, real_path: Path) -> Path | None:
    """Return `path` as a path in its project, if it passes a symlink into `allow-folders`."""
    linking_path = Path(os.path.abspath(path))  # noqa: PTH100
    if linking_path == real_path or linking_path.resolve() != real_path.resolve():
        return None
    root = find_root(linking_path if path.is_dir() else linking_path.parent)
    real_root = root.resolve()
    if real_path.is_relative_to(real_root):
        return None
    allowed = [(real_root / name).resolve() for name in load_settings(real_root).allow_folders]
    is_allowed = any(map(real_path.is_relative_to, allowed))
    return real_root / linking_path.relative_to(root) if is_allowed else None


def group_by_root(paths: tuple[Path, ...]) -> dict[Path, list[Path]]:
    """The paths of each project. One that lies in another of the paths goes with that one."""
    places = dict.fromkeys(map(existing, paths))
    folders = {place for place in places if place.is_dir()}
    roots: dict[Path, Path] = {}
    groups: dict[Path, list[Path]] = {}
    for place in places:
        outermost = next((up for up in reversed(place.parents) if up in folders), place)
        folder = outermost if outermost in folders else outermost.parent
        if folder not in roots:
            roots[folder] = find_root(folder)
        groups.setdefault(roots[folder], []).append(place)
    return groups
