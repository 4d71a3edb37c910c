"""The pictures of one note. What does the work is imported late, since most notes have none."""

from pathlib import Path

from notes2cards.media.files import CannotShowError
from notes2cards.media.toolchain import has_tex, toolchain
from notes2cards.model.entry import MediaFile
from notes2cards.model.findings import Diagnostic
from notes2cards.model.nodes import Diagram, Image, Nodes
from notes2cards.model.resolver import Resolver
from notes2cards.model.tree import walk

__all__ = ["MediaStore", "toolchain"]

_NO_TEX = "Install TeX Live or MiKTeX, with dvisvgm, to have diagrams drawn on the cards"
_NOT_DRAWN = (
    "Only diagrams that LaTeX draws by itself can go on a card. Include this one as an image"
)


class MediaStore:
    """`diagnostics` holds whatever went wrong in rendering the note's cards, once each."""

    def __init__(self, resolver: Resolver, cache_dir: Path) -> None:
        self._resolver = resolver
        self._cache_dir = cache_dir
        self._images: dict[tuple[str, int], MediaFile | None] = {}
        self._diagrams: dict[Diagram, MediaFile | None] = {}
        self._reported: set[Diagnostic] = set()
        self.diagnostics: list[Diagnostic] = []

    def prepare(self, nodes: Nodes) -> None:
        """Draw the diagrams among `nodes` in one go."""
        found = dict.fromkeys(node for node in walk(nodes) if type(node) is Diagram)
        new = [diagram for diagram in found if diagram not in self._diagrams]
        self._diagrams |= dict.fromkeys(new)
        drawable = []
        for diagram in new:
            if diagram.language in ("tikz", "xy"):
                drawable.append(diagram)
            else:
                self.report(Diagnostic("undrawn-diagram", _NOT_DRAWN, diagram.span))
        if drawable and has_tex():
            self._draw(drawable)
        elif drawable and all(known.message != _NO_TEX for known in self.diagnostics):
            self.report(Diagnostic("no-tex", _NO_TEX, drawable[0].span))

    def picture(self, node: Image | Diagram) -> MediaFile | None:
        if isinstance(node, Diagram):
            self.prepare((node,))
            return self._diagrams[node]
        key = node.path or node.data, node.page
        if not key[0]:
            return None
        if key not in self._images:
            self._images[key] = self._image(node)
        return self._images[key]

    def report(self, diagnostic: Diagnostic) -> None:
        if diagnostic not in self._reported:
            self._reported.add(diagnostic)
            self.diagnostics.append(diagnostic)

    def _draw(self, diagrams: list[Diagram]) -> None:
        from notes2cards.media.diagrams import drawn

        results = drawn(diagrams, self._resolver, self._cache_dir)
        for diagram, result in zip(diagrams, results, strict=True):
            if isinstance(result, MediaFile):
                self._diagrams[diagram] = result
            else:
                message = f"This diagram cannot be drawn: {result}"
                self.report(Diagnostic("broken-diagram", message, diagram.span))

    def _image(self, node: Image) -> MediaFile | None:
        from notes2cards.media.images import decoded, displayable

        try:
            if node.path is None:
                return decoded(node.data, self._cache_dir)
            file = self._resolver.file(node.path)
            return displayable(Path(file), node.page, self._cache_dir) if file else None
        except CannotShowError as error:
            message = f"{node.path or 'This picture'} cannot be shown: {error}"
            self.report(Diagnostic("unusable-image", message, node.span))
            return None
