"""Notes on disk, read as the pipeline reads them."""

import shutil
import tempfile
from pathlib import Path

from notes2cards.model.resolver import ReadOptions
from notes2cards.project.files import Files
from notes2cards.project.resolver import ProjectResolver
from notes2cards.readers.formats import read_note

FIXTURES = Path(__file__).parents[2] / "fixtures"


def write_files(root, files):
    for name, content in files.items():
        file = root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def copy_fixtures(folder):
    """Without the ledger that following the README leaves there."""
    return shutil.copytree(FIXTURES, folder, ignore=shutil.ignore_patterns("*.lock"))


def fix_the_slip(fixtures):
    file = fixtures / "course/chapters/priors.tex"
    file.write_text(file.read_text().replace("r = 0,", "r = 2,"))


def read_file(root, path, **options):
    resolver = ProjectResolver(Files(root))
    return read_note(resolver.read(path), resolver, ReadOptions(**options))


def read_text(text, name="note.tex", others=None, **options):
    """The `Document` of one note, in a project that also holds the files in `others`."""
    with tempfile.TemporaryDirectory() as folder:
        root = write_files(Path(folder), {name: text, **(others or {})})
        return read_file(root, name, **options)
