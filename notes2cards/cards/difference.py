"""The difference between a card's tokens and the fingerprint of a card in the ledger.

The ledger holds no text. A change is located by looking up the hash of each pair of adjacent tokens
of the current card in the recorded sketch, which for a long card is a sample.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, pairwise
from string import ascii_letters, ascii_lowercase

from notes2cards.cards.fingerprint import (
    SKETCH_SIZE,
    CardTokens,
    Fingerprint,
    Sketch,
    Token,
    hash_text,
    hash_token_pairs,
    hash_tokens,
)

_WORD = re.compile(rb"[A-Za-z\x80-\xff][a-z\x80-\xff]{2,}")
_PUNCTUATION = frozenset({b",", b".", b";", b":"})
_GREEK_LETTERS = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi rho sigma tau "
    "phi varphi chi psi omega"
)
_VARIABLE_NAMES = frozenset(
    name.encode() for name in (*ascii_letters, *(f"\\{name}" for name in _GREEK_LETTERS.split()))
)
_MAX_HASH = 0xFFFF
_MIN_MISSPELT_WORD_LENGTH = 5
_MAX_SPELLING_CHECK_LENGTH = 80


class Difference:
    """`removed_count` and `added_count` count the sampled pairs that only one of the cards has."""

    def __init__(self, old: Fingerprint, old_sketch: Sketch, new: CardTokens) -> None:
        self._old, self._new = old, new
        self._title_length = 0 if new.is_title_in_body else len(new.title)
        self._tokens = new.title[: self._title_length] + new.body
        hashes = hash_token_pairs([token.text for token in self._tokens])
        limit = max(old_sketch) if len(old_sketch) == SKETCH_SIZE else _MAX_HASH
        # Pair `index` consists of the tokens `index - 1` and `index`.
        self._is_added = [value <= limit and value not in old_sketch for value in hashes]
        self._is_kept = [value in old_sketch for value in hashes]
        self.removed_count = len(old_sketch.difference(hashes))
        self.added_count = len({value for value in hashes if value <= limit} - old_sketch)

    @property
    def title_pair_count(self) -> int:
        """The number of added pairs that contain a token of the title."""
        return sum(self._is_added[: self._title_length + 1]) if self._title_length else 0

    @property
    def formula_pair_count(self) -> int:
        """The number of sampled pairs within formulas that both cards have."""
        return sum(first.formula == second.formula > 0 for first, second in self._kept_pairs)

    @property
    def unchanged_answer_pair_count(self) -> int:
        """The number of sampled pairs within the answer, or 0 if any of them is new."""
        if any(first.is_answer and second.is_answer for first, second in self._added_pairs):
            return 0
        return sum(first.is_answer and second.is_answer for first, second in self._kept_pairs)

    @cached_property
    def changes_formula(self) -> bool:
        """Whether a symbol is new, or next to another than before. Numbers do not count."""
        return any(
            _is_symbol(token) and self._is_inserted(index) and not self._borders_new_prose(index)
            for index, token in enumerate(self._tokens)
        ) or any(
            first.formula == second.formula and _is_symbol(first) and _is_symbol(second)
            for first, second in self._added_pairs
        )

    @property
    def changes_formula_edge(self) -> bool:
        """Whether a formula may have changed: a pair with one of its tokens is new."""
        return any(
            token.formula
            and any(
                self._is_added[pair] and not self._is_inserted(neighbor)
                for pair, neighbor in ((index, index - 1), (index + 1, index + 1))
            )
            for index, token in enumerate(self._tokens)
        )

    @property
    def changes_formula_answer(self) -> bool:
        """Whether the answer has no words, and has changed."""
        answer = [index for index, token in enumerate(self._tokens) if token.is_answer]
        if any(_is_prose(self._tokens[index]) for index in answer):
            return False
        return any(map(self._is_inserted, answer)) or any(
            second.is_answer
            and first.formula == second.formula
            and (first.is_answer or first.formula)
            for first, second in self._added_pairs
        )

    @property
    def replaces_words_on_both_sides(self) -> bool:
        sides = {
            token.is_answer
            for index, token in enumerate(self._tokens)
            if _is_prose(token) and self._is_inserted(index)
        }
        return len(sides) == 2

    @property
    def changes_both_sides(self) -> bool:
        sides = {first.is_answer + second.is_answer for first, second in self._added_pairs}
        return {0, 2} <= sides

    @property
    def changes_question_values(self) -> bool:
        """Whether a number or a symbol of the question has changed."""
        return any(
            not any(token.is_answer or _WORD.fullmatch(token.text) for token in pair)
            and (pair[0].formula == pair[1].formula)
            for pair in self._added_pairs
        )

    @property
    def has_number_in_question(self) -> bool:
        return any(token.text.isdigit() and not token.is_answer for token in self._tokens)

    @property
    def keeps_title_start(self) -> bool | None:
        """None if the sketch does not say."""
        if self._title_length and (self._is_kept[0] or self._is_added[0]):
            return self._is_kept[0]
        return None

    @property
    def replaces_whole_title(self) -> bool:
        """Whether the card is no definition, and each pair of its title is known to be new."""
        return not self._new.is_definition and self.title_pair_count > self._title_length

    @property
    def repeats_title_change(self) -> bool:
        """Whether a token that is new in the title is also new in the body."""
        inserted = [
            (index < self._title_length, token.text.lower())
            for index, token in enumerate(self._tokens)
            if (token.formula or _is_prose(token))
            and (self._is_added[index] or self._is_added[index + 1])
            and not (self._is_kept[index] or self._is_kept[index + 1])
        ]
        in_title = {text for is_title, text in inserted if is_title}
        return any(text in in_title for is_title, text in inserted if not is_title)

    @cached_property
    def respells_title(self) -> bool:
        """Whether the recorded title differs only in case, or by one typo in a word."""
        return _is_respelled(self._new.title, self._old.title)

    @cached_property
    def respells_question(self) -> bool:
        """Like `respells_title`, for the front of a card without blanks."""
        question = [token for token in self._new.title + self._new.body if not token.is_answer]
        return _is_respelled(question, self._old.cue)

    @property
    def renames_variable(self) -> bool:
        """Whether the two cards differ only in the name of one variable."""
        tokens = (*self._new.title, Token(b"", 0, False), *self._new.body)
        variables = {token.text for token in tokens if token.formula} & _VARIABLE_NAMES
        renamed = {t.text for index, t in enumerate(self._tokens) if self._is_inserted(index)}
        return any(
            hash_text([name if t.formula and t.text == variable else t.text for t in tokens])
            == self._old.text
            for variable in variables & renamed
            for name in _VARIABLE_NAMES - variables
        )

    @cached_property
    def _added_pairs(self) -> list[tuple[Token, Token]]:
        return list(compress(pairwise(self._tokens), self._is_added[1:]))

    @cached_property
    def _kept_pairs(self) -> list[tuple[Token, Token]]:
        return list(compress(pairwise(self._tokens), self._is_kept[1:]))

    def _borders_new_prose(self, index: int) -> bool:
        return any(
            self._is_inserted(neighbor) and not self._tokens[neighbor].formula
            for neighbor in (index - 1, index + 1)
        )

    def _is_inserted(self, index: int) -> bool:
        return (
            0 <= index < len(self._tokens) and self._is_added[index] and self._is_added[index + 1]
        )


def _is_prose(token: Token) -> bool:
    return not token.formula and len(token.text) > 1 and not token.text.isdigit()


def _is_symbol(token: Token) -> bool:
    text = token.text
    return token.formula > 0 and not (
        text.isdigit() or text in _PUNCTUATION or _WORD.fullmatch(text)
    )


def _is_respelled(tokens: Sequence[Token], recorded_hash: str) -> bool:
    words = [token.text for token in tokens]
    if sum(map(len, words)) > _MAX_SPELLING_CHECK_LENGTH:
        return False
    return any(hash_tokens(variant) == recorded_hash for variant in _vary_spelling(words))


def _vary_spelling(title: list[bytes]) -> Iterator[list[bytes]]:
    lower = [word.lower() for word in title]
    capitalized = [word.capitalize() for word in title]
    for words in (title, lower, capitalized, capitalized[:1] + lower[1:]):
        yield words
        for index, word in enumerate(words):
            if len(word) >= _MIN_MISSPELT_WORD_LENGTH and _WORD.fullmatch(word):
                for typo in _generate_typos(word.decode()):
                    yield [*words[:index], typo.encode(), *words[index + 1 :]]


def _generate_typos(word: str) -> Iterator[str]:
    """Yield each string that is one deletion, transposition, insertion or substitution away."""
    for index in range(len(word) + 1):
        head, tail = word[:index], word[index:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
