r"""Cutting each blank into pieces that can stand in a group, and hiding them.

A blank may run across cells and rows, or hold just one of `\left` and `\right`. What gives the
formula its structure stays outside the pieces.
"""

from notes2cards.tex.native import commands
from notes2cards.tex.setting.stream import END, ROW_END, Depth, Stream, Tokens, is_blank

BLANK = r"\cloze"
GAP = "[...]"
INTERTEXT = (r"\intertext", r"\shortintertext")
_WITH_DELIMITER = (r"\left", r"\middle", r"\right")
_STRUCTURE = ("&", r"\middle", r"\right", r"\hline", r"\hdashline", r"\tag", *INTERTEXT)
_RELATIONS = frozenset("=<>:") | commands(
    "le leq ge geq ne neq approx equiv sim propto cong coloneqq in to iff implies subset subseteq"
)


def cut_blanks(tokens: Tokens, *, hide: bool) -> Tokens:
    stream = Stream(tokens)
    result: Tokens = []
    while token := stream.next():
        if token == BLANK:
            stream.optional()
            result += _cut(_without_blanks(stream.argument()), hide)
        else:
            result.append(token)
    return result


def _without_blanks(tokens: Tokens) -> Tokens:
    stream = Stream(tokens)
    result: Tokens = []
    while token := stream.next():
        if token == BLANK:
            stream.optional()
            stream.push(stream.argument())
        else:
            result.append(token)
    return result


def _cut(body: Tokens, hide: bool) -> Tokens:
    loose = _loose_positions(body)
    if not loose:
        return _piece(body, hide)
    result: Tokens = []
    done = 0
    for position in loose:
        piece, token = body[done:position], body[position]
        ahead = Stream(body[position + 1 : position + 400])
        # Two gaps side by side would look like two things to recall.
        joins_next = hide and token == "&" and ahead.peek() in _RELATIONS
        if not is_blank(piece) and not joins_next:
            result += _piece(piece, hide)
        done = position + 1 + _argument_length(token, body, position + 1)
        if token in INTERTEXT:
            result += [] if hide else [token, "{", *_piece(ahead.argument(), hide), "}"]
        else:
            result += body[position:done]
    return result if is_blank(body[done:]) else result + _piece(body[done:], hide)


def _piece(tokens: Tokens, hide: bool) -> Tokens:
    return [BLANK, "{", *([GAP] if hide else tokens), "}"]


def _argument_length(token: str, body: Tokens, start: int) -> int:
    """How many tokens from `start` belong to `token`."""
    if token not in (*_WITH_DELIMITER, *INTERTEXT, r"\tag", r"\begin{array}"):
        return 0
    depth = 0
    for position in range(start, len(body)):
        depth += (body[position] == "{") - (body[position] == "}")
        if depth == 0 and body[position] not in (" ", "*"):
            return position + 1 - start
    return 0


def _loose_positions(body: Tokens) -> list[int]:
    """The tokens that belong to a structure which the blank does not hold whole."""
    depth = Depth()
    levels: list[list[int]] = [[]]
    for position, token in enumerate(body):
        is_outside = depth.is_outside(token)
        if len(depth.open) >= len(levels):
            levels.append([position])
        elif len(depth.open) + 1 < len(levels):
            del levels[len(depth.open) + 1 :]
        elif (
            token in _STRUCTURE
            or token.startswith(ROW_END)
            or (is_outside and token.startswith(END))
        ):
            levels[-1].append(position)
    return [position for level in levels for position in level]
