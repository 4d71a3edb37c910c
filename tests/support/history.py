"""Small vaults whose cards can be told apart by a word, for tests of identity."""

from tests.support.commands import cards, run
from tests.support.notes import write_files

TEXTS = {
    "cauchy": "Every Cauchy sequence of real numbers converges to a limit in $\\mathbb{R}$.",
    "rolle": "If $f(a) = f(b)$ and $f$ is smooth, then $f'(c) = 0$ at some point between them.",
    "lagrange": "The order of a subgroup $H$ of a finite group $G$ divides the order of $G$.",
    "spectral": "A real symmetric matrix has an orthonormal basis made of its own eigenvectors.",
}


def theorem(title, text=None, label=""):
    block = f"> [!theorem] {title}\n> {text or TEXTS[title.lower()]}\n"
    return block + (f"\n^{label}\n\n" if label else "\n")


def built_ids(folder, *paths):
    """Builds, and returns the id of each card by its title."""
    run(folder, "build", "--no-check", *paths)
    return {card["title"]: card["id"] for card in cards(folder, "--no-check", *paths)}


def build_ids_by_path(root, files, *paths):
    """Replace the notes in `root` with `files`, build `paths`, and return each file's ids."""
    for note in [*root.rglob("*.md"), *root.rglob("*.tex")]:
        note.unlink()
    run(write_files(root, files), "build", "--no-check", *paths)
    ids = {}
    for card in cards(root, "--no-check", *paths):
        ids.setdefault(card["path"], []).append(card["id"])
    return ids
