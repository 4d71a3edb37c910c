"""Amounts in sentences, whether they are formulas or plain numbers."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from functools import cache
from sys import maxsize
from typing import TypeVar

from notes2cards.check.discourse.lexicon import FORMULA
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.syntax.chains import Formula, Operand, RelationChain
from notes2cards.check.syntax.expr import Expr, collect_node_kinds

MAX_PHRASE_LENGTH = 300
NUMBER = r"(?<![\w.,/])[-−]?\d+(?:[.,]\d+)*(?:/\d+)?(?: ?%)?(?![\w/%]|[.,]\d)"
AMOUNT = rf"(?:{FORMULA}(?! ?%)|{NUMBER})(?! ?per ?cent)"
AND = r"(?:and|und|et|ed?)\b"
AMOUNTS = rf"{AMOUNT}(?:(?:,|,? {AND}) {AMOUNT})*"
_SENTENCE_END = re.compile(rf"(?<!\bi\.e)(?<!\be\.g)[.?!](?=\s|$)|[。？]|\n(?!\s*{FORMULA})")
_NOT_NUMERIC = frozenset({"unparsed", "dots", "words", "pm", "relation"})

Key = TypeVar("Key")


@cache
def compile_pattern(source: str) -> re.Pattern[str]:
    """A space in `source` matches any white space."""
    return re.compile(source.replace(" ?", r"\s*").replace(" ", r"\s+"))


def find_key(patterns: Mapping[Key, str], words: str) -> Key:
    return next(key for key, each in patterns.items() if compile_pattern(each).fullmatch(words))


def is_closed(expr: Expr) -> bool:
    return not collect_free_keys(expr) and collect_node_kinds(expr).isdisjoint(_NOT_NUMERIC)


class Text:
    """The prose of a scope in lower case, indexed by offset."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.text = scope.prose.lowercase.replace("i.i.d.", "iid   ")
        self._offsets = [chain.formula.offset for chain in scope.chains]
        self._ends = [0, *[m.end() for m in _SENTENCE_END.finditer(self.text)], len(self.text) + 1]

    def search(self, source: str, start: int = 0, end: int = maxsize) -> re.Match[str] | None:
        return compile_pattern(source).search(self.text, start, end)

    def find_all(self, source: str, start: int = 0, end: int = maxsize) -> list[re.Match[str]]:
        return list(compile_pattern(source).finditer(self.text, start, end))

    def is_between(self, source: str, start: int, end: int) -> bool:
        """Return whether `source` matches all of the text from `start` to `end`."""
        return bool(compile_pattern(source).fullmatch(self.text, start, end))

    def match_after(self, source: str, offset: int) -> re.Match[str] | None:
        return compile_pattern(source).match(self.text, offset)

    def match_before(self, source: str, offset: int) -> re.Match[str] | None:
        """Match the phrase of a sentence that ends at `offset`."""
        start = max(0, self.get_sentence(offset)[0] - 1, offset - MAX_PHRASE_LENGTH)
        return self.search(rf"(?:{source}) ?\Z", start, offset)

    def get_sentence(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self._ends, offset)
        return self._ends[index - 1], self._ends[index]

    def count_chains_before(self, offset: int) -> int:
        return bisect_left(self._offsets, offset)

    def get_chains(self, start: int, end: int) -> list[RelationChain]:
        return self.scope.chains[self.count_chains_before(start) : self.count_chains_before(end)]

    def get_lone_chain(self, offset: int) -> RelationChain | None:
        """Return the last chain of the formula at `offset`, if it has no relation."""
        chains = self.get_chains(offset, offset + 1)
        return chains[-1] if chains and not chains[-1].relations else None

    def build_operand(self, start: int, end: int) -> Operand:
        return Operand(Formula(self.scope.prose.map_text(start, end), False, start), None)

    def list_amounts(self, start: int, end: int) -> list[list[Operand]]:
        """Return the operands of each chain and each plain number in a range."""
        amounts = []
        for match in self.find_all(f"{FORMULA}|{NUMBER}", start, end):
            if match[0] == FORMULA:
                amounts += [chain.operands for chain in self.get_chains(*match.span())]
            else:
                amounts.append([self.build_operand(*match.span())])
        return amounts

    def list_numbers(self, start: int, end: int) -> list[Operand]:
        """Return the closed values in a range, with each item of a list as one."""
        numbers = []
        for *_, value in self.list_amounts(start, end):
            items = value.expr.args if value.expr.kind == "tuple" else (value.expr,)
            numbers += [value.narrow_to(item) for item in items if is_closed(item)]
        return numbers
