"""What the ledger remembers of a card: enough to know it again after an edit, and no text.

Ledgers store these values, so the way they are made is part of the ledger's format.
"""

import re
import struct
from binascii import a2b_base64, b2a_base64
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from itertools import count
from operator import add
from typing import NamedTuple
from zlib import crc32

from notes2cards.model.card import Card
from notes2cards.model.kinds import DEFINITIONS
from notes2cards.model.nodes import Blank, Code, CodeBlock, Diagram, Image, Math, Nodes, Text
from notes2cards.model.tree import parts
from notes2cards.tex.blanks import find_blanks

SKETCH_SIZE = 48
_SITE_TOKENS = 3
_TERSE = 12
_TELLING_TOKENS = 6
"""A shorter body, such as "1/2", can be that of quite another card."""
_OPEN, _CLOSE, _MATH_DELIMITER = b"\x01", b"\x02", b"\x03"
_TOKEN = re.compile(rb"\\?[A-Za-z\x80-\xff]+|\d+|[^\s{}]")

Sketch = frozenset[int]
Positions = dict[int, list[int]]
"""Where in a text each pair of adjacent tokens stands, by its hash."""


class Fingerprint(NamedTuple):
    """Short hashes, each empty where the card has no such part."""

    text: str
    body: str
    title: str
    term: str
    """How the term that a definition defines begins, which a misspelling seldom changes."""
    cue: str
    """The front as it is asked, unless we chose its blank."""
    terse: str
    """The size of a short front with no number, such as "Its mean?", that may need its context."""
    label: str
    section: str
    variant: str
    hidden: str
    before_blank: str
    after_blank: str
    twin: str
    """Counts the earlier cards of the file that are the same in all else."""
    packed_sketch: str

    @staticmethod
    def parse(text: str) -> "Fingerprint":
        return Fingerprint(*text.split("."))

    def sketch(self) -> Sketch:
        """The smallest hashes of the card's pairs of tokens."""
        packed = a2b_base64(self.packed_sketch)
        return frozenset(struct.unpack(f">{len(packed) // 2}H", packed))


class Token(NamedTuple):
    """`formula` numbers the token's formula, or is 0. `is_answer` holds in blanks and on backs."""

    text: bytes
    formula: int
    is_answer: bool


class CardTokens(NamedTuple):
    """The tokens that a fingerprint hashes. If `is_title_in_body`, the sketch omits `title`.

    `is_title_inherited` says that the title comes from a heading or from the file's name.
    """

    title: tuple[Token, ...] = ()
    body: tuple[Token, ...] = ()
    is_title_in_body: bool = False
    is_title_inherited: bool = False
    is_definition: bool = False


def tokenize_card(card: Card) -> CardTokens:
    formulas = count(1)
    title = _annotate_tokens(card.title, formulas, is_answer=False)
    body = _annotate_tokens(card.prompt, formulas, is_answer=False)
    body += _annotate_tokens(card.answer, formulas, is_answer=True)
    return CardTokens(
        title,
        body,
        _is_term(card, [token.text for token in title], [token.text for token in body]),
        is_title_inherited=any(node.span.end <= card.span.start for node in card.title),
        is_definition=card.kind in DEFINITIONS,
    )


def fingerprints(cards: Iterable[Card], section_of: Callable[[Card], str]) -> Iterator[str]:
    """One for each card of a file, all different."""
    seen: Counter[Fingerprint] = Counter()
    for card in cards:
        fingerprint = _fingerprint(card, section_of(card))
        twins = seen[fingerprint]
        seen[fingerprint] += 1
        yield ".".join(fingerprint._replace(twin=str(twins)) if twins else fingerprint)


def similarity(first: Sketch, second: Sketch) -> float:
    """An estimate of the share of token pairs that two cards have in common."""
    either = first | second
    if full := [max(sketch) for sketch in (first, second) if len(sketch) == SKETCH_SIZE]:
        limit = min(full)
        either = frozenset([value for value in either if value <= limit])
    return len(first & second) / len(either)


def token_pairs(nodes: Nodes) -> Positions:
    positions = defaultdict(list)
    for at, value in enumerate(hash_token_pairs(_unmarked(_tokens(nodes)))):
        positions[value].append(at)
    return positions


def lies_in(sketch: Sketch, pairs: Positions) -> bool:
    """Whether some stretch of a text, not much longer than the card, holds nearly all of it."""
    # Pairs are lost at the card's two ends, and where broken markup now reads as text.
    needed = len(sketch) - min(4 + len(sketch) / 10, 0.45 * len(sketch))
    size = len(sketch) if len(sketch) < SKETCH_SIZE else (SKETCH_SIZE << 16) // max(sketch)
    found = [value for value in sketch if value in pairs]
    if len(found) < needed:
        return False
    last_seen: dict[int, int] = {}
    hits = sorted((at, value) for value in found for at in pairs[value])
    for at, value in hits:
        last_seen[value] = at
        if sum(at - seen < 3 * size for seen in last_seen.values()) >= needed:
            return True
    return False


def _fingerprint(card: Card, section: str) -> Fingerprint:
    heading, question = _tokens(card.title), _tokens(card.prompt)
    title = _unmarked(heading)
    body = _unmarked(question) + _unmarked(_tokens(card.answer))
    cue, hidden, before, after = heading + question, list[bytes](), list[bytes](), list[bytes]()
    if _OPEN in cue:
        cue, hidden, before, after = ([], [], [], []) if card.derived else _blanks(cue)
    is_term = _is_term(card, title, body)
    smallest = sorted(set(hash_token_pairs(body if is_term else title + body)))[:SKETCH_SIZE]
    return Fingerprint(
        text=hash_text([*title, b"", *body]),
        body=hash_text(body) if len(body) >= _TELLING_TOKENS else "",
        title=hash_tokens(title),
        term=hash_tokens([title[0][:3].lower()] if title and is_term else []),
        cue=hash_tokens([b"", *cue] if cue and card.kind in DEFINITIONS else cue),
        terse=str(len(cue)) if 0 < len(cue) <= _TERSE and not any(map(bytes.isdigit, cue)) else "",
        label=hash_tokens([card.label.encode()] if card.label else []),
        section=hash_tokens([section.encode()] if section else []),
        variant=card.variant,
        hidden=hash_tokens(hidden),
        before_blank=hash_tokens(before),
        after_blank=hash_tokens(after),
        twin="",
        packed_sketch=_base64(struct.pack(f">{len(smallest)}H", *smallest)),
    )


def _is_term(card: Card, title: list[bytes], body: list[bytes]) -> bool:
    """A term that is also the title would make each edit to it count twice in the sketch."""
    return card.kind in DEFINITIONS and set(title) - {b","} <= set(body)


def _annotate_tokens(
    nodes: Nodes, formulas: Iterator[int], *, is_answer: bool
) -> tuple[Token, ...]:
    tokens, formula, blank_depth = [], 0, 0
    for text in _tokens(nodes, _MATH_DELIMITER.decode()):
        if text == _MATH_DELIMITER:
            formula = 0 if formula else next(formulas)
        elif text in (_OPEN, _CLOSE):
            blank_depth += 1 if text == _OPEN else -1
        else:
            tokens.append(Token(text, formula, is_answer or blank_depth > 0))
    return tuple(tokens)


def _blanks(marked: list[bytes]) -> tuple[list[bytes], list[bytes], list[bytes], list[bytes]]:
    """The shown tokens, the hidden ones, and those on either side of the first blank."""
    shown, hidden, depth = list[bytes](), list[bytes](), 0
    for token in marked:
        depth += (token == _OPEN) - (token == _CLOSE)
        (hidden if depth > 0 else shown).append(token)
    start = marked.index(_OPEN)
    end = marked.index(_CLOSE) if _CLOSE in marked else 0
    before, after = _unmarked(marked[:start]), _unmarked(marked[end:])
    return shown, hidden, [b"<", *before[-_SITE_TOKENS:]], [b">", *after[:_SITE_TOKENS]]


def _tokens(nodes: Nodes, math_delimiter: str = "") -> list[bytes]:
    if not nodes:
        return []
    texts: list[str] = []
    _gather(nodes, texts, math_delimiter)
    # On bytes the pattern knows only ASCII spaces.
    return _TOKEN.findall(" ".join(" ".join(texts).split()).encode())


def _gather(nodes: Nodes, texts: list[str], math_delimiter: str) -> None:
    for node in nodes:
        if isinstance(node, (Text, Code, CodeBlock)):
            texts.append(node.text)
        elif isinstance(node, Math):
            tex, done = node.tex.text, 0
            texts.append(math_delimiter)
            for blank in find_blanks(tex) if "\\cloze" in tex else ():
                texts += [tex[done : blank.start], "\x01", blank.body.of(tex), "\x02"]
                done = blank.body.after
            texts += tex[done:], math_delimiter
        elif isinstance(node, Blank):
            texts.append("\x01")
            _gather(node.children, texts, math_delimiter)
            texts.append("\x02")
        elif isinstance(node, Image):
            texts.append(node.name)
        elif isinstance(node, Diagram):
            texts.append(node.code)
        else:
            _gather(parts(node), texts, math_delimiter)


def _unmarked(tokens: list[bytes]) -> list[bytes]:
    if _OPEN not in tokens and _CLOSE not in tokens:
        return tokens
    return [token for token in tokens if token not in (_OPEN, _CLOSE)]


def hash_token_pairs(tokens: list[bytes]) -> list[int]:
    pairs = map(add, [b"<", *tokens], [*tokens, b">"])
    return [value >> 16 for value in map(crc32, pairs)]


def hash_text(tokens: list[bytes]) -> str:
    return hash_tokens(tokens, 6)


def hash_tokens(tokens: list[bytes], size: int = 3) -> str:
    return _base64(blake2b(b" ".join(tokens), digest_size=size).digest()) if tokens else ""


def _base64(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode()
