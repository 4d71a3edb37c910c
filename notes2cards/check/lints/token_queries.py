"""Queries on token trees, which exist even for a formula that has no expression tree."""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from notes2cards.check.syntax import commands
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.tokens import Token

Tokens = Sequence[Token]

BARS = frozenset({"|", r"\mid"})
BOUNDARIES = commands.RELATIONS | commands.SEPARATORS | {"&", "\\\\", ":"}
"""No expression extends across one of these."""
COUNTERS = frozenset("ijklmnr")
SCRIPT_SIGNS = ("_", "^")
_ARGUMENT_SEPARATORS = BARS | {",", ";"}


class Scripts(NamedTuple):
    """`end` is the index of the token after the scripts."""

    subscript: Tokens
    superscript: Tokens
    end: int


class Call(NamedTuple):
    """`f_X(x | y)`: `head` is `f_X`, and `content` is what the brackets enclose."""

    head: Tokens
    content: Tokens

    @property
    def arguments(self) -> list[Tokens]:
        return split_at(self.content, _ARGUMENT_SEPARATORS)

    @property
    def condition(self) -> Tokens:
        parts = split_at(self.content, BARS)
        return parts[1] if len(parts) == 2 else ()


@cache
def strip_font(symbol: str) -> str:
    r"""Return `x` for `\mathbf{x}`, `\phi` for `\varphi` and `l` for `\ell`."""
    symbol = symbol.rpartition("{")[2].rstrip("}")
    return "l" if symbol == r"\ell" else symbol.replace(r"\var", "\\")


def are_variants(first: str, second: str) -> bool:
    """Return whether two symbols differ at most in case and font."""
    return strip_font(first).lower() == strip_font(second).lower()


def iter_sequences(tokens: Tokens) -> Iterator[Tokens]:
    """Yield `tokens`, then the children of each group at any depth."""
    pending = [tokens]
    while pending:
        sequence = pending.pop()
        yield sequence
        pending += [token.children for token in sequence if token.children]


def has_token(tokens: Tokens, texts: Container[str]) -> bool:
    return any(token.text in texts for sequence in iter_sequences(tokens) for token in sequence)


def flatten_tokens(tokens: Tokens) -> list[Token]:
    """Return the leaves and brackets in reading order, without the braces of a single token."""
    result: list[Token] = []
    for token in tokens:
        if token.kind == "environment" or (token.text == "{}" and len(token.children) < 2):
            result += flatten_tokens(token.children)
        elif token.kind == "group":
            result.append(Token("sign", token.text, token.start, token.start + 1))
            result += flatten_tokens(token.children)
            result.append(Token("sign", token.text + "/", token.end - 1, token.end))
        else:
            result.append(token)
    return result


def build_key(tokens: Tokens) -> tuple[str, ...]:
    """Return a value that is equal for sequences that are written alike."""
    return tuple(["|" if token.text in BARS else token.text for token in flatten_tokens(tokens)])


def have_same_key(first: Tokens, second: Tokens) -> bool:
    is_possible = bool(first) and len(first) == len(second) and first[0].text == second[0].text
    return is_possible and build_key(first) == build_key(second)


def join_operands(*chains: RelationChain) -> list[Token]:
    return [token for chain in chains for operand in chain.operands for token in operand.tokens]


def list_letters(tokens: Tokens) -> list[Token]:
    return [token for token in flatten_tokens(tokens) if token.kind == "letter"]


def collect_symbols(tokens: Tokens) -> set[str]:
    r"""Return every symbol without its font, including the lone letters in `\text`."""
    symbols = set()
    for token in tokens:
        if token.children:
            symbols |= collect_symbols(token.children)
        elif token.kind == "letter":
            symbols.add(strip_font(token.text))
        elif token.kind in ("words", "name"):
            symbols.update(word for word in token.text.replace("$", " ").split() if len(word) == 1)
    return symbols


def split_at(tokens: Tokens, texts: Container[str]) -> list[Tokens]:
    """Split at the tokens in `texts`, except where one is a script, as in `x^+`."""
    parts, start = [], 0
    for index, token in enumerate(tokens):
        if token.text in texts and not (index and tokens[index - 1].text in SCRIPT_SIGNS):
            parts.append(tokens[start:index])
            start = index + 1
    return [*parts, tokens[start:]]


def read_scripts(tokens: Tokens, index: int) -> Scripts:
    """Read the subscript, the superscript and the primes that start at `index`."""
    scripts: dict[str, Tokens] = {"_": (), "^": ()}
    while index < len(tokens):
        if tokens[index].text == "'":
            index += 1
        elif tokens[index].text in scripts and index + 1 < len(tokens):
            script = tokens[index + 1]
            scripts[tokens[index].text] = script.children if script.text == "{}" else [script]
            index += 2
        else:
            break
    return Scripts(scripts["_"], scripts["^"], index)


def iter_calls(tokens: Tokens) -> Iterator[Call]:
    for sequence in iter_sequences(tokens):
        for index, token in enumerate(sequence[:-1]):
            is_script = index > 0 and sequence[index - 1].text in SCRIPT_SIGNS
            if token.kind in ("letter", "name") and not is_script:
                end = read_scripts(sequence, index + 1).end
                if end < len(sequence) and sequence[end].text == "()":
                    yield Call(sequence[index:end], sequence[end].children)


def match_letter(tokens: Tokens) -> Token | None:
    return tokens[0] if len(tokens) == 1 and tokens[0].kind == "letter" else None


def list_argument_letters(tokens: Tokens) -> list[Token]:
    """Return the letters that are a complete argument of a call."""
    arguments = [argument for call in iter_calls(tokens) for argument in call.arguments]
    return list(filter(None, map(match_letter, arguments)))


def list_subscript_letters(tokens: Tokens) -> list[Token]:
    return [
        letter
        for sequence in iter_sequences(tokens)
        for index, token in enumerate(sequence[:-2])
        if token.kind == "letter"
        for letter in list_letters(read_scripts(sequence, index + 1).subscript)
    ]


def is_scripted_letter(tokens: Tokens) -> bool:
    """Return whether `tokens` are one letter and its scripts, if any."""
    return bool(match_letter(tokens[:1])) and read_scripts(tokens, 1).end == len(tokens)


def match_whole_call(tokens: Tokens) -> Call | None:
    is_call = is_scripted_letter(tokens[:-1]) and tokens[-1].text == "()"
    return Call(tokens[:-1], tokens[-1].children) if is_call else None
