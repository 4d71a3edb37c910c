"""The last pass: pylatexenc builds a tree from the tokens, and the tree becomes a flow."""

from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import Any

from pylatexenc import latexwalker, macrospec

from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Text
from notes2cards.readers.flow import (
    Flow,
    Note,
    Switch,
    apply_switches,
)
from notes2cards.readers.latex.balance import balance
from notes2cards.readers.latex.context import Context, Use
from notes2cards.readers.latex.flashcards import attach_hints
from notes2cards.readers.latex.tokens import Token, tokenise

_TOKEN_TYPES = {
    "run": "char", "command": "macro", "begin": "begin_environment", "end": "end_environment",
    "{": "brace_open", "}": "brace_close", "[": "brace_open", "]": "brace_close",
}  # fmt: skip
_BATCH = 200


def parse(tex: MappedText, context: Context) -> Flow:
    """The flow of a text whose macros are expanded."""
    tokens = balance(tokenise(tex, context), tex, context)
    return _Builder(tex, tokens, context).flow(_Walker(tokens).trees())


class _Arguments(macrospec.MacroStandardArgsParser):  # type: ignore[misc]
    """Takes the arguments that the meaning of the token before `pos` asks for."""

    def parse_args(self, w: "_Walker", pos: int, parsing_state: Any = None) -> tuple[Any, int, int]:
        meaning = w.tokens[pos - 1].meaning
        arguments, position = [], pos
        for wanted in meaning.parsed if meaning else "":
            argument, position = w.argument(wanted, position, parsing_state)
            arguments.append(argument)
        parsed = macrospec.ParsedMacroArgs(argnlist=arguments, argspec="{" * len(arguments))
        return parsed, pos, position - pos


_SPECIFICATIONS = macrospec.LatexContextDb()
_SPECIFICATIONS.set_unknown_macro_spec(macrospec.MacroSpec("", _Arguments()))
_SPECIFICATIONS.set_unknown_environment_spec(macrospec.EnvironmentSpec("", _Arguments()))


class _Walker(latexwalker.LatexWalker):  # type: ignore[misc]
    """Walks over tokens in place of characters: a position is the index of a token."""

    def __init__(self, tokens: list[Token]) -> None:
        super().__init__("", latex_context=_SPECIFICATIONS)
        self.tokens = tokens

    def trees(self) -> Iterator[Any]:
        """A batch at a time, since the trees of a long file take more memory than all else."""
        position = 0
        while position < len(self.tokens):
            trees, _, length = self.get_latex_nodes(position, read_max_nodes=_BATCH)
            yield from trees
            position += length

    def make_node(self, node_class: type, **fields: Any) -> SimpleNamespace:
        """The library's own nodes are slow to make, and only these fields are read."""
        return SimpleNamespace(**fields)

    def get_token(self, pos: int, *_: Any, **__: Any) -> Any:
        if pos >= len(self.tokens):
            raise latexwalker.LatexWalkerEndOfStream
        token = self.tokens[pos]
        text = "." if token.kind == "run" else token.name or token.kind
        return latexwalker.LatexToken(_TOKEN_TYPES[token.kind], text, pos, 1, "")

    def get_latex_braced_group(
        self, pos: int, brace_type: str = "{", parsing_state: Any = None
    ) -> Any:
        """Most groups hold one run, and need no parser."""
        if self.tokens[pos + 1].kind == "run" and self.tokens[pos + 2].kind in "}]":
            return _PlainGroup(pos), pos, 3
        return super().get_latex_braced_group(pos, brace_type, parsing_state)

    def argument(self, wanted: str, position: int, state: Any) -> tuple[Any, int]:
        start = position + (wanted not in "<!" and self._is_space(position))
        token = self.tokens[start] if start < len(self.tokens) else None
        if token is None:
            return None, position
        if token.kind == ("[" if wanted in "[<" else "{"):
            group, _, length = self.get_latex_braced_group(start, token.kind, state)
            return group, start + length
        if wanted == "{" and token.kind == "run" and token.nodes:
            return _Letter(token), start
        return None, position

    def _is_space(self, position: int) -> bool:
        if position >= len(self.tokens) or self.tokens[position].kind != "run":
            return False
        nodes = self.tokens[position].nodes
        return all(isinstance(node, Text) and not node.text.strip(" \t\n") for node in nodes)


class _PlainGroup:
    """A group around a single run."""

    def __init__(self, pos: int) -> None:
        self.pos, self.len = pos, 3


class _Letter:
    r"""An argument without braces, as in `\textbf x`, taken off the front of a run."""

    def __init__(self, token: Token) -> None:
        first = token.nodes.pop(0)
        if isinstance(first, Text) and len(text := first.text.lstrip()) > 1:
            token.nodes.insert(0, Text(first.span, text[1:]))
            first = Text(first.span, text[0])
        self.node = first


class _Builder:
    def __init__(self, tex: MappedText, tokens: list[Token], context: Context) -> None:
        self.tex = tex
        self.tokens = tokens
        self.context = context

    def flow(self, tree: Iterable[Any]) -> Flow:
        flow: Flow = []
        for node in tree:
            token = self.tokens[node.pos]
            if token.kind == "run":
                for run in self.tokens[node.pos : node.pos + node.len]:
                    flow += run.nodes
            elif token.kind == "{":
                flow += self._inside(node)
            elif token.kind == "[":
                closer = self.tokens[node.pos + node.len - 1]
                flow += [self._bracket(token), *self._inside(node), self._bracket(closer)]
            else:
                flow += self._use(node, token)
        kinds = set(map(type, flow))
        flow = attach_hints(flow) if Note in kinds else flow
        return apply_switches(flow) if Switch in kinds else flow

    def _bracket(self, token: Token) -> Text:
        return Text(self.tex.span(token.start, token.end), token.kind)

    def _inside(self, group: Any) -> Flow:
        if isinstance(group, _PlainGroup):
            return self.tokens[group.pos + 1].nodes
        return [group.node] if isinstance(group, _Letter) else self.flow(group.nodelist)

    def _written(self, group: Any) -> MappedText | None:
        if group is None or isinstance(group, _Letter):
            return None
        opener, closer = self.tokens[group.pos], self.tokens[group.pos + group.len - 1]
        return self.tex.slice(opener.end, closer.start)

    def _use(self, node: Any, token: Token) -> Flow:
        meaning = token.meaning
        assert meaning is not None
        span = self.tex.span(token.start, self.tokens[node.pos + node.len - 1].end)
        self.context.within.append(meaning.role)
        given = node.nodeargd.argnlist
        arguments = tuple([group and self._inside(group) for group in given])
        if token.kind == "begin":
            body, written = self.flow(node.nodelist), tuple(map(self._written, given))
        else:
            body, written = (arguments[-1] if arguments else None) or [], ()
        self.context.within.pop()
        return meaning.build(
            self.context, Use(token.name, span, token.start, token.raw, arguments, body, written)
        )
