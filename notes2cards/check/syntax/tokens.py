"""TeX to a tree of tokens, with everything that is only looks taken out."""

import re
from typing import Literal

from msgspec import Struct

from notes2cards.check.syntax import commands
from notes2cards.check.syntax.expr import UncheckedError
from notes2cards.model.errors import MAX_NESTING
from notes2cards.tex.scan import argument_at, group_at, optional_at

_LEXEME = re.compile(
    r"""\s*(?:
      (?P<commas>\d+(?:,\d+)+(?:\.\d+)?)
     |(?P<number>(?:[1-9]\d{0,2}(?:(?:\{,\}|,\\!\s*|\\[,; ]\s*|~)\d{3}(?!\d))+|\d+)
                 (?:(?:\.|\{,\})\d+(?:\\,\d{3})*)?|\.\d+)
     |(?P<letters>[A-Za-z]+)
     |(?P<sign>\\(?:[A-Za-z]+|.)|\.\.\.|<=>|[:<>]=|=[:>]|\S))""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_THIN_SPACE = re.compile(r"\\[,;:! ]|[~\s{}]")
_SPACE = re.compile(r"(?:\\[,;:! ]|[~\s])+")
_ONE_NUMBER = re.compile(r"\d+,\d+|\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_THIN_LENGTH = re.compile(r"\s*(?:-.*|[0-5](?:\.\d+)?\s*(?:pt|mu)|[01]\s*mm|0?\.[0-4]\d*\s*em)\s*")
_WIDE_GAP = re.compile(r"(?:(?:\\[; ]|~)\s*){2,}")
_ANGLE = re.compile(r"\s*([A-Z]{3}|[A-Z])(?![A-Za-z_'])")
_WORD = re.compile(r"[A-Za-z][a-z]*[aeiou][a-z]*")
_SIDED_BARS = {
    (r"\left", "|"): r"\lvert", (r"\right", "|"): r"\rvert", (r"\middle", "|"): r"\mid",
    (r"\left", r"\|"): r"\lVert", (r"\right", r"\|"): r"\rVert",
    (r"\left", "<"): r"\langle", (r"\right", ">"): r"\rangle",
}  # fmt: skip
_CLOSING = frozenset(closer for closers in commands.CLOSERS.values() for closer in closers)
_WITH_COLUMNS = ("array", "alignat", "alignedat")


TokenKind = Literal[
    "number", "letter", "name", "words", "sign", "group", "environment", "wrapper", "refused",
    "subtree", "end",
]  # fmt: skip


class Token(Struct, eq=False, gc=False):
    """A token, or a bracketed sequence of `children`.

    The `text` of a group is its two brackets, or only the first if it is never closed.
    """

    kind: TokenKind
    text: str
    start: int
    end: int
    children: list["Token"] | tuple[()] = ()


def tokenize(tex: str, *, segments: bool = False) -> list[Token]:
    """With `segments`, `AB` is the length of a segment and not a product."""
    return _Tokenizer(tex, segments).run()


class _Tokenizer:
    def __init__(self, tex: str, segments: bool) -> None:
        self.tex = tex
        self.segments = segments
        self.position = 0
        self.tokens: list[Token] = []
        self.open: list[tuple[Token, list[Token]]] = []
        self.size = ""

    def run(self) -> list[Token]:
        while lexeme := _LEXEME.match(self.tex, self.position):
            kind = lexeme.lastgroup or ""
            text, self.position = lexeme[kind], lexeme.end()
            start = self.position - len(text)
            if self.size and text[0] == ".":  # the null delimiter of `\left.2x`
                kind, text, self.position = "sign", ".", start + 1
            if kind == "sign":
                self._scan_sign(commands.SPELLINGS.get(text, text), start)
            elif kind == "number":
                self._add_token(
                    "number", text if text.isdigit() else _normalize_digits(text), start
                )
            elif kind == "commas":
                self._scan_commas(text, start)
            elif len(text) == 1:
                self._add_token("letter", text, start)
            elif self.segments and text.isupper():
                self._add_token("letter", "".join(sorted(text)) if len(text) == 2 else text, start)
            elif text in commands.BARE_NAMES or _is_word(text):
                self._add_token("name", text, start)
            else:
                self.tokens += [Token("letter", c, at, at + 1) for at, c in enumerate(text, start)]
        while self.open:
            self._close_group("")
        return self.tokens

    def _add_token(self, kind: TokenKind, text: str, start: int) -> None:
        self.tokens.append(Token(kind, text, start, self.position))

    def _scan_commas(self, text: str, start: int) -> None:
        """Digits around bare commas: one number, or a list of them."""
        first, *others = text.split(",")
        outer, before = self.open[-1] if self.open else (None, [])
        in_list = outer is not None and (
            outer.text in ("(", "[", r"\{", r"\langle") or bool(before and before[-1].text == "_")
        )
        is_padded = any(len(part) > 1 and part[0] == "0" and part[1] != "." for part in others)
        if (is_padded or not in_list) and _ONE_NUMBER.fullmatch(text):
            self._add_token("number", text, start)
        else:
            self.position = start + len(first)
            self._add_token("number", first, start)
            for part in others:
                self.position += 1
                self._add_token("sign", ",", self.position - 1)
                self.position += len(part)
                self._add_token("number", part, self.position - len(part))

    def _scan_sign(self, text: str, start: int) -> None:
        if self.size:
            size, self.size = self.size, ""
            start = self.tex.rindex(size, 0, start)
            if text == ".":
                return
            text = _SIDED_BARS.get((size, text), text)
        if text in commands.CLOSERS:
            self._open_group(Token("group", text, start, start))
        elif text in _CLOSING:
            self._closer(text, start)
        elif text in commands.SPACING or text == r"\hspace":
            self._scan_space(text, start)
        elif text[0] == "\\":
            self._scan_command(text, start)
        else:
            self._add_token("sign", text, start)

    def _scan_command(self, text: str, start: int) -> None:
        if text in commands.GREEK:
            self._add_token("letter", text, start)
        elif text in commands.SIZES:
            self.size = text
        elif text in commands.FUNCTIONS:
            self._add_token("name", "P" if text == r"\Pr" else text[1:], start)
        elif text in commands.TEXT_COMMANDS or text in commands.NAME_COMMANDS:
            self._scan_words(text, start)
        elif text in (r"\intertext", r"\shortintertext"):
            self._add_token("words", " ".join(self._scan_argument().split()) + ":", start)
            self._add_token("sign", "\\\\", self.position)
        elif text == r"\ce":  # chemistry has a syntax of its own
            self._scan_argument()
            self._add_token("sign", text, start)
        elif text in commands.FONTS:
            self._scan_font(text, start)
        elif text in (r"\begin", r"\end"):
            self._scan_environment(text, start)
        elif text == r"\angle" and (angle := _ANGLE.match(self.tex, self.position)):
            self._scan_angle(angle, start)
        elif text in commands.INVISIBLE:
            self._scan_argument()
        elif text in commands.WRAPPERS or text in commands.ANNOTATORS:
            self._scan_wrapper(text, start)
        else:
            self._add_token("sign", text, start)
            if text == "\\\\" and self.tex.startswith("[", self.position):
                self._skip_optional()

    def _scan_angle(self, match: re.Match[str], start: int) -> None:
        self.position = match.end()
        if self.tokens and self.tokens[-1].text == "m":
            start = self.tokens.pop().start
        self._add_token("letter", r"\angle " + min(match[1], match[1][::-1]), start)

    def _scan_space(self, text: str, start: int) -> None:
        """A wide gap parts two formulas."""
        if text == r"\hspace":
            if _THIN_LENGTH.fullmatch(self._scan_argument()):
                return
        elif gap := _WIDE_GAP.match(self.tex, start):
            self.position = gap.end()
        else:
            return
        if not self.open or self.open[-1][0].text in commands.ROW_ENVIRONMENTS:
            self._add_token("sign", r"\quad", start)

    def _scan_argument(self) -> str:
        self.position += self.tex.startswith("*", self.position)
        argument = argument_at(self.tex, self.position)
        if argument is None:
            raise UncheckedError("a command lacks its argument")
        self.position = argument.after
        return argument.of(self.tex)

    def _skip_optional(self) -> None:
        if optional := optional_at(self.tex, self.position):
            self.position = optional.after

    def _scan_words(self, command: str, start: int) -> None:
        words = _SPACE.sub(" ", self._scan_argument()).strip()
        is_text = command in commands.TEXT_COMMANDS
        if words in ("d", "e", "i"):
            self._add_token("letter", words, start)
        elif words.replace(".", "", 1).isdecimal() and words.isascii():
            self._add_token("number", words, start)
        elif words in (".", ",", ";"):
            self._add_token("sign", words, start)
        elif words.isalpha() and (not is_text or words in commands.BARE_NAMES):
            self._add_token("name", words, start)
        elif words:
            self._add_token("words", words, start)

    def _scan_font(self, command: str, start: int) -> None:
        before = self.position
        content = self._scan_argument().strip()
        name = f"{command}{{{content}}}"
        if name in commands.OPERATOR_LETTERS:
            self._add_token("name", commands.OPERATOR_LETTERS[name], start)
        elif content.isalpha() or content in commands.GREEK or content in ("0", "1"):
            self._add_token("letter", name, start)
        else:
            self.position = before
            if not content.replace(".", "", 1).isdecimal():
                self._add_token("sign", command, start)

    def _scan_wrapper(self, command: str, start: int) -> None:
        self._skip_optional()
        if command in commands.ANNOTATORS:
            note = self._scan_argument()
            if "?" in note or "!" in note or "def" in note:
                self._add_token(
                    "sign", r"\not", start
                )  # what follows is asked or defined, not claimed
        is_script = bool(self.tokens) and self.tokens[-1].text in ("^", "_")
        if not is_script and (body := group_at(self.tex, self.position)):
            self.position = body.start
            self._open_group(Token("wrapper", "{", start, start))

    def _scan_environment(self, command: str, start: int) -> None:
        name = self._scan_argument().rstrip("*")
        if command == r"\begin":
            if name in _WITH_COLUMNS:
                self._skip_optional()
                self._scan_argument()
            self._open_group(Token("environment", name, start, start))
        else:
            self._unwind(name, "", start)

    def _open_group(self, token: Token) -> None:
        if len(self.open) >= MAX_NESTING:
            raise UncheckedError(f"brackets are nested more than {MAX_NESTING} deep")
        self.open.append((token, self.tokens))
        self.tokens = []

    def _closer(self, text: str, start: int) -> None:
        if self.open and text in commands.CLOSERS.get(self.open[-1][0].text, ()):
            self._close_group(text)
        elif text == "}":
            self._unwind("{", text, start)
        else:
            self._add_token("sign", "|" if text == r"\rvert" else text, start)

    def _unwind(self, opener: str, closer: str, start: int) -> None:
        """Close `opener`, and whatever was left open inside it."""
        if all(token.text != opener for token, _ in self.open):
            self._add_token("sign", "}", start)
            return
        while self.open[-1][0].text != opener:
            self._close_group("")
        self._close_group(closer)

    def _close_group(self, closer: str) -> None:
        children = self.tokens
        token, self.tokens = self.open.pop()
        if token.kind == "wrapper":
            self.tokens += children
        elif closer == "}" and not children and self.tokens and self.tokens[-1].text in ("^", "_"):
            self.tokens.pop()  # snippets leave empty scripts behind
        else:
            self.tokens.append(
                Token(token.kind, token.text + closer, token.start, self.position, children)
            )


def _normalize_digits(text: str) -> str:
    """Without spacing. A comma stays only where it may separate thousands."""
    digits = _THIN_SPACE.sub("", text.replace(",\\!", "{,}"))
    integer_part, _, rest = digits.partition(",")
    is_decimal = rest.isdigit() and (len(rest) != 3 or len(integer_part) > 3 or integer_part == "0")
    return f"{integer_part}.{rest}" if is_decimal else digits


def _is_word(symbols: str) -> bool:
    """Tell `Area` and `speed` from the products `abcd` and `mgh`."""
    return len(symbols) > 3 and list(symbols) != sorted(symbols) and bool(_WORD.fullmatch(symbols))


def split_tokens(tokens: list[Token] | tuple[()], *signs: str) -> list[list[Token]]:
    """The runs of tokens between these signs."""
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "sign" and token.text in signs:
            runs.append([])
        else:
            runs[-1].append(token)
    return runs


def strip_punctuation(tokens: list[Token]) -> list[Token]:
    while tokens and tokens[-1].kind == "sign" and tokens[-1].text in (".", ",", ";", "?"):
        tokens = tokens[:-1]
    return tokens
