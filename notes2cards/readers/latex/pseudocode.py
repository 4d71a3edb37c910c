"""Algorithms, as the packages algorithmic, algpseudocode and algorithm2e write them."""

from functools import partial

from notes2cards.model.nodes import LineBreak, Statement, Styled, Text
from notes2cards.readers.flow import Flow, blocks, is_empty, notes, split_at
from notes2cards.readers.latex.context import Context, Meaning, Use, apart, meanings

_BLOCKS = ("if", "for", "while", "loop", "function", "procedure")
# Each `{}` is an argument; the words around them are keywords.
_LINES = {
    "state": "", "statex": "", "return": "return ", "print": "print ", "require": "Require: ",
    "ensure": "Ensure: ", "if": "if {} then", "elsif": "else if {} then", "else": "else",
    "for": "for {} do", "forall": "for all {} do", "foreach": "for each {} do", "loop": "loop",
    "while": "while {} do", "repeat": "repeat", "until": "until {}", "elseif": "else if {} then",
    "function": "function {} ({})", "procedure": "procedure {} ({})", "kwin": "Input: {}",
    "kwout": "Output: {}", "kwdata": "Data: {}", "kwresult": "Result: {}", "kwret": "return {}",
    **{f"end{word}": f"end {word}" for word in _BLOCKS},
}  # fmt: skip
_WITHIN_LINES = {"comment": " ▷ {}", "tcp": " ▷ {}", "call": "{}({})", "kwto": " to ", "to": " to "}


def _phrase(template: str, context: Context, use: Use) -> Flow:
    """A group after the last argument is a block of algorithm2e, which has no command to end it."""
    *given, block = use.arguments
    flow: Flow = []
    for words, argument in zip(template.split("{}"), [*given, None], strict=True):
        text = Text(use.span, words)
        flow += [Styled(use.span, (text,), "strong") if words.strip(" ()") else text] * bool(words)
        flow += argument or []
    if use.name.lower() in _WITHIN_LINES:
        return [*flow, *(block or [])]
    if block is not None and given:
        end = Styled(use.span, (Text(use.span, "end"),), "strong")
        flow += [LineBreak(use.span), *block, LineBreak(use.span), end, LineBreak(use.span)]
        block = None
    return [LineBreak(use.span), *flow, *(block or [])]


def meaning_in_algorithm(name: str) -> Meaning | None:
    if name == ";":
        return Meaning(lambda context, use: [LineBreak(use.span)])
    template = _LINES.get(name.lower(), _WITHIN_LINES.get(name.lower()))
    if template is None or (name.islower() and name != "tcp"):
        return None
    return Meaning(partial(_phrase, template), parsed="?" * template.count("{}") + "!")


def _algorithm(context: Context, use: Use) -> Flow:
    title = next((note.content for note in notes(use.body, "caption")), ())
    label = next((note.text for note in notes(use.body, "label")), None)
    lines = split_at(use.body, lambda node: isinstance(node, LineBreak))
    body = [node for end, line in lines if not is_empty(line) for node in (end, *line) if node]
    return [Statement(use.span, blocks(body), "algorithm", "Algorithm", title, label)]


ENVIRONMENTS = {
    **meanings("algorithm algorithm*", _algorithm, "o", role="algorithm"),
    **meanings("algorithmic", apart, "o", role="algorithm"),
}
