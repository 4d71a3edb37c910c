"""The markup of a piece of TeX or Markdown: what a fix of its mathematics must not change."""

import re

from notes2cards.model.findings import Fix
from notes2cards.tex.commands import is_known

_TOKEN = re.compile(
    r"\\(?:begin|end)\s*\{[^{}]*\}|\\cloze\s*\[[^\]]*\]|\\[A-Za-z]+|\\.|\{\{c\d+::|::|==|\*\*"
    r"|<!--|-->|</?[a-z]+>|!?\[\[|[{}$&%#`]",
    re.DOTALL,
)
_ANNOTATION = re.compile(
    r"\\(?:cloze|begin|end|boxed|[fbm]?box|f?colorbox|(?:text)?color|hl|underline|(?:over|under)"
    r"(?:brace|bracket|set)|stackrel|[bx]?cancel(?:to)?|[hv]?phantom|label|tag|notag|nonumber"
    r"|(?:eq)?ref|(?:short)?intertext|hline|href|class|style)(?![A-Za-z])|\\[\\\[\]()]"
)
"""Commands that MathJax knows, but that carry the author's layout and not a value."""
_TRAILING_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
MAX_COMMAND_LENGTH = 40


def extract_markup(text: str) -> list[str]:
    """Return the markup tokens of `text` in order, and each brace that `text` does not match.

    An unknown command counts, since it may be a macro that stands for markup.
    """
    tokens: list[str] = []
    open_brace_indexes: list[int] = []
    for token in _TOKEN.findall(text):
        if token == "{":
            open_brace_indexes.append(len(tokens))
            tokens.append(token)
        elif token == "}" and open_brace_indexes:
            tokens[open_brace_indexes.pop()] = ""
        elif token[0] != "\\" or _ANNOTATION.match(token) or _is_unknown_command(token):
            tokens.append(token)
    return list(filter(None, tokens))


def count_unpaired_delimiters(tex: str) -> int:
    tokens = _TOKEN.findall(tex)
    return abs(tokens.count(r"\left") - tokens.count(r"\right"))


def preserves_markup(fix: Fix) -> bool:
    """Return whether `fix` keeps the markup, as far as its own text shows."""
    return extract_markup(fix.old) == extract_markup(fix.new)


def alters_adjacent_command(fix: Fix, text: str) -> bool:
    r"""Return whether `fix` in `text` joins a command and a letter, as in `\cdot` and `b`."""
    before = text[max(0, fix.span.start - MAX_COMMAND_LENGTH) : fix.span.start]
    after = text[fix.span.end : fix.span.end + 1]
    return any(
        _TRAILING_COMMAND.search(left) and right[:1].isascii() and right[:1].isalpha()
        for left, right in ((before, fix.new + after), (fix.new, after))
    )


def _is_unknown_command(token: str) -> bool:
    return token[1:].isalpha() and not is_known(token[1:])
