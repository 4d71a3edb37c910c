"""Writing tokens out as TeX that MathJax is sure to accept, mending what it would refuse."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from notes2cards.tex import native
from notes2cards.tex.setting import values
from notes2cards.tex.setting.blanks import BLANK, GAP
from notes2cards.tex.setting.environments import set_environment, set_rows, split_rows
from notes2cards.tex.setting.proof_trees import set_proof_tree
from notes2cards.tex.setting.stream import (
    BEGIN,
    DEEPEST,
    END,
    ROW_END,
    Stream,
    Tokens,
    TooDeepError,
    is_blank,
    join,
)
from notes2cards.tex.setting.text import highlighted, set_text, text_command
from notes2cards.tex.substitutes import (
    DOUBLED_DELIMITERS,
    INFERENCES,
    PROOF_LABELS,
)

_PRIMES = ("'", "’")
_SCRIPTS = ("^", "_", *_PRIMES)
_LIMITS = (r"\limits", r"\nolimits")
_OPERATOR = re.compile(r"\\(?:operatorname|mathop|(?:und|ov)erbrace)\b")
_OPERATORS = native.LARGE_OPERATORS | native.NAMED_OPERATORS
_SINGLE = native.SYMBOLS | native.DELIMITERS | native.LARGE_OPERATORS
_DELIMITERS = native.DELIMITERS | frozenset("()[]<>/|.")
_TYPED_DELIMITERS = {"⟨": r"\langle", "⟩": r"\rangle", "‖": r"\Vert", r"\mid": "|"}
_RESPELLED = {
    "%": r"\%", "$": "", r"\(": "", r"\)": "", r"\[": "", r"\]": "", r"\hline": "",
    r"\hdashline": "", r"\of": "", r"\ ": r"\ ", "&": r"\&",
}  # fmt: skip
_BARE = re.compile(r"[A-Za-z0-9+*(-]")
_VERBATIM = re.compile(r"[^A-Za-z0-9 .,:#=+-]")


UNCLASSED = re.compile(
    "[\x80-\x9f\u0250-\u02af\u1a21-\u1aaf\u20a0-\u20ff\u2400-\u245f\u2de1-\u2fef\ua4a0-\ua4cf"
    "\ue000-\uf8ff\U0001d260-\U0001d3ff\U0001d800-\U0010ffff]"
)
"""Characters, such as €, that crash MathJax unless they stand in text."""


class Setter:
    """Sets one formula. `problems` lists what the author should put right."""

    def __init__(self, problems: list[str]) -> None:
        self.problems = problems
        self.in_diagram = False
        self._depth = 0
        self._tags: list[str] = []

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > DEEPEST:
            raise TooDeepError
        yield
        self._depth -= 1

    def take_tags(self) -> str:
        tags, self._tags = self._tags, []
        return "".join(tags)

    def sequence(self, tokens: Tokens, *, may_align: bool = False) -> str:
        """Tokens outside any environment, which may yet have been written in rows."""
        rows = split_rows(tokens, keep_fences=True)
        has_columns = any(len(row.cells) > 1 for row in rows)
        if has_columns and not may_align:
            self.problems.append("an & outside an environment such as aligned")
        if len(rows) > 1:
            return set_rows(self, "gathered", rows)
        merged = rows[0].cells[0]
        for cell in rows[0].cells[1:]:
            merged += cell if Stream(cell).peek() in ("=", "") else ["&", *cell]
        return self.cell(merged)

    def cell(self, tokens: Tokens) -> str:
        stream = Stream(tokens)
        items: list[str] = []
        has_fraction, stray_ends = False, 0
        while token := stream.next():
            if token == " ":
                items.append(" ")
            elif token in _SCRIPTS or token in _LIMITS:
                stream.push([token])
                while items and items[-1] == " ":
                    items.pop()
                base = (items.pop() or "{}") if items else ""
                items.append(self._with_scripts(base, stream))
            elif token == r"\right":
                self.problems.append(r"a \right without its \left")
                if (stray_ends := stray_ends + 1) > DEEPEST:
                    raise TooDeepError
                items = [join([r"\left.", *items, self._fence(token, stream)])]
            elif token in native.INFIX and has_fraction:
                self.problems.append(f"a second {token} in one group")
                items.append("/")
            else:
                has_fraction |= token in native.INFIX
                items.append(self.item(token, stream))
        return join(items)

    def item(self, token: str, stream: Stream) -> str:
        """A token with its arguments."""
        if token in native.WITHOUT_ARGUMENTS or token == GAP:
            return token
        if token in _RESPELLED:
            return _RESPELLED[token]
        if token in DOUBLED_DELIMITERS:
            return r"\!".join(DOUBLED_DELIMITERS[token])
        if token == "#":
            self.problems.append("a # that should be \\#")
            return r"\#"
        if len(token) == 1 and token != "{":
            return self._character(token)
        with self.nested():
            if token == "{":
                return "{" + self.sequence(stream.rest_of_group()) + "}"
            if signature := native.SIGNATURES.get(token):
                return join([token, *(self._value(token, kind, stream) for kind in signature)])
            structure = self._structure(token, stream)
            return text_command(self, token, stream) if structure is None else structure

    def _character(self, token: str) -> str:
        if token == "@" and not self.in_diagram:
            return "{@}"
        return rf"\text{{{token}}}" if UNCLASSED.match(token) else token

    def colour(self, stream: Stream) -> str:
        model = "".join(stream.optional() or ())
        return "{" + values.colour(model, "".join(stream.argument())) + "}"

    def _structure(self, token: str, stream: Stream) -> str | None:
        if token == BLANK:
            return highlighted(self.sequence(stream.argument()))
        if token.startswith(BEGIN):
            return set_environment(self, token, stream)
        if token == r"\left":
            return self._fenced(stream)
        if token in (r"\middle", r"\right"):
            return self._fence(r"\big", stream)
        if token == r"\ensuremath":
            return self.sequence(stream.argument()) or "{}"
        if token == r"\root":
            index = stream.argument() if stream.peek() == "{" else stream.until(r"\of")[0]
            stream.take(r"\of")
            return join([rf"\sqrt[{{{self.sequence(index)}}}]", self._argument(token, stream)])
        if token == r"\tag":
            starred, label = stream.take("*"), stream.argument()
            if not is_blank(label):
                text = set_text(self, label if starred else ["(", *label, ")"])
                self._tags.append(r"\qquad" + text)
            return ""
        if token in INFERENCES or token in PROOF_LABELS:
            stream.push([token])
            return set_proof_tree(self, stream)
        if token.startswith(END):
            self.problems.append(f"{token} without its \\begin")
        return "" if token.startswith((END, ROW_END)) or token in _LIMITS else None

    def _with_scripts(self, base: str, stream: Stream) -> str:
        parts, seen = [base], ""
        while (token := stream.peek()) in _SCRIPTS or token in _LIMITS:
            stream.next_solid()
            if token in _LIMITS:
                if parts[0] not in _OPERATORS and not _OPERATOR.match(parts[0]):
                    parts, seen = [rf"\mathop{{{join(parts)}}}"], ""
                parts.insert(1, token)
                continue
            place = "_" if token == "_" else "^"
            if place in seen and not (place == "^" and parts[-1] in _PRIMES):
                self.problems.append(f"a double {'subscript' if place == '_' else 'superscript'}")
                parts.append("{}")
                seen = ""
            seen += place
            parts += [token] if token in _PRIMES else [token, self._argument(token, stream)]
        return join(parts)

    def _argument(self, command: str, stream: Stream) -> str:
        token = stream.peek()
        if token in _PRIMES and command == "^":
            stream.next_solid()
            return r"{\prime}"
        if token in ("", "^", "_", r"\right", *_LIMITS, *native.INFIX):
            self.problems.append(f"{command} without its argument")
            return "{}"
        stream.next_solid()
        if token == "{":
            return "{" + self.sequence(stream.rest_of_group()) + "}"
        tex = self.item(token, stream)
        is_whole = token in _SINGLE or (tex == token and _BARE.match(token))
        return tex if is_whole else "{" + tex + "}"

    def _value(self, command: str, kind: str, stream: Stream) -> str:
        """One argument of a native command; `native.SIGNATURES` explains the kinds."""
        if kind == "m":
            return self._argument(command, stream)
        if kind in "sS":
            return "*" if stream.take("*") and kind == "s" else ""
        if kind == "c":
            return self.colour(stream)
        if kind == "d":
            return self._delimiter(command, stream)[0]
        if kind == "D":
            return "{" + self._delimiter(command, Stream(stream.argument()))[0].strip(".") + "}"
        if kind == "l":
            return self._length(stream)
        if kind == "r":
            return "{" + self._verbatim(stream.argument()) + "}"
        option = stream.optional()
        if option is None or kind == "-":
            return ""
        if kind == "O":
            return "[" + _VERBATIM.sub("", "".join(option)) + "]"
        tex = self.sequence(option)
        return f"[{{{tex}}}]" if "]" in tex else f"[{tex}]"

    def _verbatim(self, tokens: Tokens) -> str:
        """Chemistry and the like, which have a syntax of their own and take maths in dollars."""
        stream = Stream(tokens)
        parts = []
        while token := stream.next():
            if token == BLANK:
                body = join(stream.argument())
                token = "$" + highlighted(body if body == GAP else rf"\ce{{{body}}}") + "$"
            parts.append(token)
        return join(parts)

    def _length(self, stream: Stream) -> str:
        stream.take("*")
        if stream.peek() == "{":
            return "{" + values.length("".join(stream.argument()), otherwise="1em") + "}"
        text = stream.matching(values.LENGTH)
        stream.matching(values.STRETCH)
        return "{" + values.length(text, otherwise="0em") + "}"

    def _delimiter(self, command: str, stream: Stream) -> tuple[str, ...]:
        token = stream.peek()
        if token == "{":
            inner = [part for part in stream.argument() if part != " "]
            stream.push(inner if len(inner) == 1 else ["{", *inner, "}"])
            token = stream.peek()
        if token in _DELIMITERS or token in _TYPED_DELIMITERS or token in DOUBLED_DELIMITERS:
            stream.next_solid()
            return tuple(DOUBLED_DELIMITERS.get(token) or [_TYPED_DELIMITERS.get(token, token)])
        if command in (r"\left", r"\right"):
            self.problems.append(f"{command} without a delimiter")
        return (".",)

    def _fence(self, command: str, stream: Stream) -> str:
        return join([command, self._delimiter(command, stream)[0]])

    def _fenced(self, stream: Stream) -> str:
        left = self._delimiter(r"\left", stream)
        tokens, closed = stream.until(r"\right", r"\left")
        if not closed:
            self.problems.append(r"a \left without its \right")
        right = self._delimiter(r"\right", stream) if closed else (".",)
        body = Stream(tokens)
        parts: list[str] = []
        while not parts or body.peek():
            before, is_divided = body.until_outside_fences(r"\middle")
            parts += [self.sequence(before), self._fence(r"\middle", body) if is_divided else ""]
        inner = join(parts)
        if len(left) > 1 or len(right) > 1:
            opener, closer = left[1:] or (".",), right[:-1] or (".",)
            inner = join([r"\!\left", *opener, inner, r"\right", *closer, r"\!"])
        return join([r"\left", left[0], inner, r"\right", right[-1]])
