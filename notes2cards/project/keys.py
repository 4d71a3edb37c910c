"""The key that separates equal cards of different projects."""

from notes2cards.project.git import repository_mark
from notes2cards.project.project import Project


def compute_project_key(project: Project) -> str:
    """Return the key for a new ledger. It does not depend on the machine."""
    if project.settings.name:
        return project.settings.name
    mark = repository_mark(project.root)
    return f"{project.name} {mark}" if mark else project.name
