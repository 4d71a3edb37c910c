"""Choosing among the files of one name, in time that does not grow with their number."""

import posixpath

from notes2cards.model.resolver import Resolver


def list_paths_ending(resolver: Resolver, tail: str) -> list[str]:
    """Return the paths whose last components are `tail`, in any letter case."""
    tail = tail.casefold()
    return resolver.shared(_index_by_tail, posixpath.basename(tail)).get(tail, [])


def find_nearest_path(resolver: Resolver, tail: str, directory: str) -> str | None:
    """Of those paths, return the shallowest that shares the deepest ancestor with `directory`."""
    nearest = resolver.shared(_index_by_ancestor, tail.casefold())
    components = tuple(directory.split("/"))
    ancestors = (components[:length] for length in range(len(components), -1, -1))
    return next(filter(None, map(nearest.get, ancestors)), None)


def _index_by_tail(resolver: Resolver, name: str) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for path in resolver.named(name):
        components = path.casefold().split("/")
        for start in range(len(components)):
            index.setdefault("/".join(components[start:]), []).append(path)
    return index


def _index_by_ancestor(resolver: Resolver, tail: str) -> dict[tuple[str, ...], str]:
    index: dict[tuple[str, ...], str] = {}
    for path in sorted(list_paths_ending(resolver, tail), key=lambda path: path.count("/")):
        components = tuple(path.split("/"))
        for length in range(len(components)):
            index.setdefault(components[:length], path)
    return index
