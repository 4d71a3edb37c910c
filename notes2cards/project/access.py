"""The resolver of a run: it decodes files as they declare, and hides excluded files and copies."""

from contextlib import suppress

from notes2cards.model.errors import UnreadableFileError, UserError
from notes2cards.model.source import Source
from notes2cards.project.copies import describe_copy
from notes2cards.project.decoding import create_source, decode_lossily, read_bytes
from notes2cards.project.exclusions import Exclusions
from notes2cards.project.files import Files
from notes2cards.project.resolver import ProjectResolver
from notes2cards.readers.formats import READERS, suffix_of

_PACKAGE_SUFFIXES = (".sty", ".cls")
_EXCLUDED = ["excluded"]
"""The recorded content of an excluded file, which differs from that of a missing one."""


class _StructureResolver(ProjectResolver):
    """Reads every file, in any encoding, and whether excluded or not."""

    def _look_up_read(self, path: str) -> tuple[object, object]:
        try:
            return self._files.read(path), None
        except UserError:
            with suppress(UserError):
                if file := self._files.locate(path):
                    return create_source(path, decode_lossily(read_bytes(file))), None
        return None, None


class FilteredResolver(ProjectResolver):
    """An excluded file has no content, but `find` sees it, so that no namesake replaces it."""

    def __init__(self, files: Files, exclusions: Exclusions) -> None:
        super().__init__(files)
        self._exclusions = exclusions
        self._structure = _StructureResolver(files)
        self._decoding_errors: dict[str, UnreadableFileError] = {}
        self._copy_reasons: dict[str, str | None] = {}

    def get_declared_encoding(self, path: str) -> str:
        """Return the encoding of the file at `path` in case it is not UTF-8."""
        if suffix_of(path) in (".md", ".json"):
            return self._files.encoding
        from notes2cards.project.inputenc import find_declared_encoding

        return find_declared_encoding(self._structure, path) or self._files.encoding

    def describe_copy(self, path: str) -> str | None:
        """Return why the note at `path` is a tool's copy of another, or None if it is not one."""
        if path not in self._copy_reasons:
            self._copy_reasons[path] = describe_copy(self._structure, path)
        return self._copy_reasons[path]

    def list_excluded_dependencies(self) -> list[str]:
        """Return the excluded files whose content the current recording has asked for."""
        paths = {key[1] for key in self._asked if key[0] in ("read", "file")}
        return sorted(path for path in paths if self._is_withheld(path))

    def list_read_paths(self) -> list[str]:
        """Return the paths whose text the current recording has asked for."""
        return [key[1] for key in self._asked if key[0] == "read"]

    def read_unfiltered(self, path: str) -> Source | None:
        return self._files.read(path, self.get_declared_encoding)

    def require_decodable(self, path: str) -> None:
        """Raise the error of a file that `read` has returned with replacement characters."""
        if path in self._decoding_errors:
            raise self._decoding_errors[path]

    def _read_source(self, path: str) -> Source | None:
        try:
            source = self.read_unfiltered(path)
        except UnreadableFileError as error:
            # Without its preamble, every chapter of a document would lose its macros and course.
            if (source := self._read_preamble_lossily(path)) is None:
                raise
            self._decoding_errors[path] = error
        if source and self._is_excluded(path) and not self._is_preamble(path):
            return _remove_document_body(source)
        return source

    def _read_preamble_lossily(self, path: str) -> Source | None:
        if suffix_of(path) not in (".tex", *_PACKAGE_SUFFIXES):
            return None
        from notes2cards.project.inputenc import collect_preamble_files

        is_preamble = path in self._structure.shared(collect_preamble_files)
        return self._structure.read(path) if is_preamble else None

    def _look_up_read(self, path: str) -> tuple[object, object]:
        if self._is_withheld(path):
            return None, _EXCLUDED
        source, content = super()._look_up_read(path)
        return source, (content, path in self._decoding_errors)

    def _look_up_file(self, path: str) -> tuple[object, object]:
        is_withheld = self._is_excluded(path) and not self._is_preamble(path)
        return (None, _EXCLUDED) if is_withheld else super()._look_up_file(path)

    def _look_up_with_suffix(self, suffix: str) -> tuple[object, object]:
        paths = tuple(
            path
            for path in self._structure.with_suffix(suffix)
            if not self._is_withheld(path) and not (suffix in READERS and self.describe_copy(path))
        )
        return paths, paths

    def _is_excluded(self, path: str) -> bool:
        return (
            self._exclusions.is_excluded(path)
            and not ("/.obsidian/" in f"/{path}" and path.endswith(".json"))
            and self._files.locate(path) is not None
        )

    def _is_withheld(self, path: str) -> bool:
        """Other notes need the macros of an excluded preamble or main file."""
        return self._is_excluded(path) and not self._is_preamble(path) and not self._is_main(path)

    def _is_preamble(self, path: str) -> bool:
        if suffix_of(path) != ".tex":
            return suffix_of(path) in _PACKAGE_SUFFIXES
        from notes2cards.readers.latex.documents import membership

        member = membership(self._structure, path)
        return member is not None and member.in_preamble

    def _is_main(self, path: str) -> bool:
        return suffix_of(path) == ".tex" and self._structure.shared(_is_main_document, path)


def list_undecodable_preambles(resolver: FilteredResolver, main: str) -> dict[str, str]:
    """Return the cause for each file in the preamble of `main` that is read lossily."""
    from notes2cards.project.inputenc import list_preamble_files

    causes = {}
    for path in list_preamble_files(resolver, main):
        try:
            resolver.require_decodable(path)
        except UnreadableFileError as error:
            causes[path] = error.cause
    return causes


def _is_main_document(resolver: ProjectResolver, path: str) -> bool:
    from notes2cards.readers.latex.documents import is_main, outline_of, text_of

    return is_main(outline_of(text_of(resolver, path)))


def _remove_document_body(source: Source) -> Source:
    r"""Keep the preamble of a main file, and the `\input`s that make chapters belong to it."""
    from notes2cards.readers.latex.documents import is_commented, outline_of

    text, outline = source.text, outline_of(source.text)
    body_offset = outline.body or 0
    inputs = [
        "%" * is_commented(text, match.start()) + " ".join(match[0].split())
        for match in outline.inclusions
        if match.start() >= body_offset
    ]
    begin = r"\begin{document}" if body_offset else ""
    return Source(source.path, "\n".join([text[:body_offset] + begin, *inputs, r"\end{document}"]))
