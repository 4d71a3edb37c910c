"""Which reader takes which file. Each is imported on first use, to keep start-up quick."""

import posixpath
from importlib import import_module

from notes2cards.model.document import Document
from notes2cards.model.resolver import ReadOptions, Resolver
from notes2cards.model.source import Source

READERS = {".tex": "notes2cards.readers.latex.reader", ".md": "notes2cards.readers.obsidian.reader"}


def suffix_of(path: str) -> str:
    return posixpath.splitext(path)[1].lower()


def read_note(source: Source, resolver: Resolver, options: ReadOptions) -> Document:
    document: Document = import_module(READERS[suffix_of(source.path)]).read(
        source, resolver, options
    )
    return document
