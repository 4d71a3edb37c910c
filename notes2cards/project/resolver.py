"""The `Resolver` that readers are handed. It records each question and a digest of its answer."""

import importlib
import posixpath
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from notes2cards.model.errors import UserError
from notes2cards.model.source import Source
from notes2cards.project.decoding import composed
from notes2cards.project.files import Files

T = TypeVar("T")
Question = tuple[str, ...]
"""The name of a method, then its arguments."""
Dependencies = dict[Question, bytes]


def digest(value: object) -> bytes:
    return blake2b(msgspec.msgpack.encode(value, order="deterministic"), digest_size=12).digest()


def _tidy(path: str) -> str:
    return posixpath.normpath(composed(path))


class ProjectResolver:
    """Good for one run: it remembers every answer."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._answers: dict[Question, tuple[Any, bytes]] = {}
        self._shared: dict[tuple[object, ...], tuple[Any, Dependencies]] = {}
        self._asked: Dependencies = {}

    def find(self, path: str) -> str | None:
        return cast("str | None", self._ask(("find", _tidy(path))))

    def read(self, path: str) -> Source | None:
        answer = self._ask(("read", _tidy(path)))
        if isinstance(answer, UserError):
            raise answer
        return cast("Source | None", answer)

    def file(self, path: str) -> str | None:
        return cast("str | None", self._ask(("file", _tidy(path))))

    def named(self, name: str) -> tuple[str, ...]:
        return cast("tuple[str, ...]", self._ask(("named", composed(name).casefold())))

    def with_suffix(self, suffix: str) -> tuple[str, ...]:
        return cast("tuple[str, ...]", self._ask(("with_suffix", suffix)))

    def fact(self, compute: Callable[..., T], *arguments: str) -> T:
        return cast("T", self._ask(("fact", compute.__module__, compute.__name__, *arguments)))

    def shared(self, compute: Callable[..., T], *arguments: str) -> T:
        key = (compute, *arguments)
        if key not in self._shared:
            with self.recording() as asked:
                self._shared[key] = compute(self, *arguments), asked
        value, asked = self._shared[key]
        self._asked.update(asked)
        return cast("T", value)

    @contextmanager
    def recording(self) -> Iterator[Dependencies]:
        outer, self._asked = self._asked, {}
        try:
            yield self._asked
        finally:
            self._asked = outer

    def unchanged(self, dependencies: Mapping[Question, bytes]) -> bool:
        """Whether each question still has the answer that was recorded."""
        return all(self._answer(question)[1] == seen for question, seen in dependencies.items())

    def _ask(self, question: Question) -> Any:
        value, self._asked[question] = self._answer(question)
        return value

    def _answer(self, question: Question) -> tuple[Any, bytes]:
        if question not in self._answers:
            value, content = getattr(self, f"_look_up_{question[0]}")(*question[1:])
            self._answers[question] = value, digest(content)
        return self._answers[question]

    def _read_source(self, path: str) -> Source | None:
        return self._files.read(path)

    # Each look-up returns its answer, and the content whose change would outdate that answer.

    def _look_up_find(self, path: str) -> tuple[object, object]:
        found = self._files.locate(path) and path
        return found, found

    def _look_up_read(self, path: str) -> tuple[object, object]:
        try:
            source = self._read_source(path)
        except UserError as error:
            return error, [str(error)]
        return source, source and source.text

    def _look_up_file(self, path: str) -> tuple[object, object]:
        file = self._files.locate(path)
        return file and str(file), file and _bytes_if_readable(file)

    def _look_up_named(self, name: str) -> tuple[object, object]:
        paths = tuple(filter(self._files.locate, self._files.by_name.get(name, ())))
        return paths, paths

    def _look_up_with_suffix(self, suffix: str) -> tuple[object, object]:
        paths = tuple(path for path in self._files.listing if path.lower().endswith(suffix))
        return paths, paths

    def _look_up_fact(self, module: str, name: str, *arguments: str) -> tuple[object, object]:
        with self.recording():
            value = getattr(importlib.import_module(module), name)(self, *arguments)
        return value, value


def _bytes_if_readable(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except OSError:
        return None
