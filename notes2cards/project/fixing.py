"""Applying the edits that the user agreed to, and changing no other byte."""

import codecs
import os
import re
from collections.abc import Sequence

from notes2cards.model.errors import UserError
from notes2cards.model.findings import Fix
from notes2cards.model.report import Edit
from notes2cards.model.source import Source
from notes2cards.project.atomic import replacing
from notes2cards.project.decoding import composed, decode_file, read_bytes
from notes2cards.project.directives import Directives
from notes2cards.project.findings import check_note
from notes2cards.project.fix_validation import FixValidator
from notes2cards.project.project import Project, Request
from notes2cards.project.root import group_by_root
from notes2cards.readers.formats import read_note

_LINE_END = re.compile(r"\r\n|\r|\n")


def overlap(first: Edit, second: Edit) -> bool:
    one, other = first.location, second.location
    return (
        one.path == other.path
        and (one.line, one.column) <= (other.end_line, other.end_column)
        and (other.line, other.column) <= (one.end_line, one.end_column)
    )


def apply_edits(request: Request, shown_path: str, edits: Sequence[Edit]) -> None:
    """Make all of the edits to the note that a report of `request` calls `shown_path`, or none.

    The note is read afresh, and the edits, which must not overlap, are validated together.
    """
    projects = [Project(root, request) for root in group_by_root(request.paths)]
    candidates = [project for project in projects if shown_path.startswith(project.shown(""))]
    project = max(candidates, key=lambda project: len(project.shown("")))
    path = shown_path.removeprefix(project.shown(""))
    file = project.files.locate(path)
    if file is None or not os.access(file, os.W_OK):
        raise UserError(f"{shown_path} is read-only or gone, and was left as it is")
    data = read_bytes(file)
    _require_safe_edits(project, project.read_source(path), edits)
    _, encoding = decode_file(file, lambda: project.resolver.get_declared_encoding(path))
    edited = _edit_bytes(data, _exact_encoding(data, encoding), edits, shown_path)
    # Validating a long note takes seconds, in which an editor may have saved it.
    if read_bytes(file) != data:
        raise _create_changed_error(shown_path)
    with replacing(file) as staged:
        staged.write(edited)


def _create_changed_error(shown_path: str) -> UserError:
    return UserError(f"{shown_path} changed while it was being checked, and was left as it is")


def _require_safe_edits(project: Project, source: Source, edits: Sequence[Edit]) -> None:
    shown_path, fixes = project.shown(source.path), []
    for edit in edits:
        if edit.location.line > len(source.line_starts):
            raise _create_changed_error(shown_path)
        start = source.line_starts[edit.location.line - 1] + edit.location.column - 1
        if not source.text.startswith(edit.old, start):
            raise _create_changed_error(shown_path)
        fixes.append(Fix(source.span(start, start + len(edit.old)), edit.old, edit.new))
    document = read_note(source, project.resolver, project.options)
    result = check_note(project, document, Directives(source, document))
    if FixValidator(project, source, document, result).find_unsafe_fixes(fixes):
        raise UserError(
            f"together these edits would damage {shown_path} or leave a finding, so it was left as "
            "it is. Run `check --fix` again, and accept one edit at a time"
        )


def _edit_bytes(data: bytes, encoding: str, edits: Sequence[Edit], shown_path: str) -> bytes:
    try:
        text = data.decode(encoding)
        if text.encode(encoding) != data:
            raise UnicodeError
        starts = [int(text.startswith("\ufeff")), *(end.end() for end in _LINE_END.finditer(text))]
        for edit in sorted(edits, key=lambda edit: edit.location, reverse=True):
            place = edit.location
            start = _offset(text, starts[place.line - 1], place.column)
            end = _offset(text, starts[place.end_line - 1], place.end_column)
            if composed(_LINE_END.sub("\n", text[start:end])) != edit.old:
                raise _create_changed_error(shown_path)
            line_end = _LINE_END.search(text, start) or _LINE_END.search(text)
            text = (
                text[:start]
                + edit.new.replace("\n", line_end[0] if line_end else "\n")
                + text[end:]
            )
        return text.encode(encoding)
    except UnicodeError:
        message = f"{shown_path} cannot be saved as {encoding}, and was left as it is"
        raise UserError(message) from None


def _exact_encoding(data: bytes, encoding: str) -> str:
    """A codec that treats the byte-order mark as text, and so writes it back as it was."""
    name = codecs.lookup(encoding).name
    if name == "utf-16":
        return "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    return "utf-8" if name == "utf-8-sig" else encoding


def _offset(text: str, line_start: int, column: int) -> int:
    """Columns count composed characters, but the file may hold accents apart from their letters."""
    offset = line_start + column - 1
    while offset < len(text) and len(composed(text[line_start : offset + 1])) < column:
        offset += 1
    return offset
