"""Lines of a passage, less the markers of the quotes and lists around them."""

import re

Line = tuple[int, int, int]
"""Where its content starts and ends, and by how many columns it is indented."""

LIST_MARKER = re.compile(r"(?:[-*+]|\d{1,9}[.)])[ \t]+")
HEADING = re.compile(r"(#{1,6})(?:[ \t]+|$)")
DIVIDER = re.compile(r"([-*_])(?:[ \t]*+\1){2,}+[ \t]*$")
TAG = re.compile(r"(?<![^\s>])#(\d*+[^\W\d][\w/-]*+|\d++[/-][\w/-]*+)")
CARD_TAG = re.compile(r"#(?<!\S#)(?:flash)?card(?:[-/](reverse|spaced|reminder))?(?![\w/-])")
ONLY_TAGS = re.compile(rf"(?:{TAG.pattern}[ \t,]*+)++$")
CALLOUT_LINE = re.compile(r"\n[ \t]*>[> \t]*\[!")
LINE_END = re.compile(r"\n")
QUOTE_END = re.compile(rf"\n[ \t]*(?=\n|\Z)|{CALLOUT_LINE.pattern}")
_SPACE = re.compile(r"[ \t\xa0]*")
_CONTAINER_MARKERS = re.compile(r"(?:[> \t]|[-*+][ \t]|\d{1,9}[.)][ \t])*+")
_MAX_PREFIX_LENGTH = 400


def find_boundary(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    """Return the offset of the first match of `pattern` from `start` on, or else `limit`."""
    match = pattern.search(text, start, limit)
    return match.start() if match else limit


def get_line_prefix(text: str, offset: int, start: int = 0) -> str:
    """Return the part of its line before `offset`, from `start` at the earliest."""
    return text[max(start, offset - _MAX_PREFIX_LENGTH) : offset].rpartition("\n")[2]


def starts_line(text: str, offset: int, start: int = 0) -> bool:
    """Return whether only quote and list markers precede `offset` on its line."""
    return _CONTAINER_MARKERS.fullmatch(get_line_prefix(text, offset, start)) is not None


def line_from(text: str, start: int, end: int) -> Line:
    if start == end or text[start] not in " \t\xa0":
        return start, end, 0
    space = _SPACE.match(text, start, end)
    indent = space[0] if space else ""
    return start + len(indent), end, len(indent.expandtabs(4))


def split_lines(text: str, start: int, end: int) -> list[Line]:
    lines = []
    for content in text[start:end].split("\n"):
        end = start + len(content)
        lines.append(line_from(text, start, end))
        start = end + 1
    return lines


def unquoted(text: str, line: Line) -> Line:
    """What follows the `>` that starts a line."""
    start, end, _ = line
    start += 1
    if start < end and text[start] in " \xa0":
        start += 1
    elif start < end and text[start] == "\t":
        start, end, indent = line_from(text, start, end)
        return start, end, indent - 2
    return line_from(text, start, end)


def dedented(lines: list[Line], columns: int) -> list[Line]:
    return [(start, end, max(0, indent - columns)) for start, end, indent in lines]


def trimmed(lines: list[Line]) -> list[Line]:
    """Without the blank lines at either end."""
    filled = [index for index, (start, end, _) in enumerate(lines) if start < end]
    return lines[filled[0] : filled[-1] + 1] if filled else []
