"""Matching a sentence pattern against a scope.

A pattern is a regular expression over lower-case tokens with one space between them, in which:

- `<a:integer>` is a slot named `a`, of a type in `CONVERTERS`, and `<a:integer+>` a list of them;
- `~` is "is" or "is not", and the group `not` marks any other negation;
- `,?` is an optional comma, and a colon may follow any token.

A match must be a whole clause, unless the pattern starts with `...`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.sentences.slots import CONVERTERS, split_list
from notes2cards.check.discourse.annotations import Annotation, Modality
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.lexicon import FORMULA
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.syntax.chains import Formula, Operand, RelationChain

MAX_LIST_LENGTH = 64
_TOKEN = re.compile(
    r"(?P<number>(?<![\w.,^/])[-−]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?%?(?![\w^/]|[.,]\d))"
    r"|\bi\.e\.|\be\.g\.|\w+|[^ \t\xa0\u202f]"
)
_SLOT = re.compile(r"(?<!\?P)<(\w+):(\w+)(\+?)>")
_LIST = f"{FORMULA}(?:(?: ,| and| , and| or| , or) {FORMULA}){{0,{MAX_LIST_LENGTH}}}+"
_COPULA = r"(?:is|(?:, )?which is)(?: also| indeed| \w+ly)?(?P<not> not)?"
_CLAUSE_END = (
    rf"(?= (?:[.;:)!\n]|(?:, )?(?:and|so|but|because|since|as|then|we|it|hence|thus|which|by"
    rf"|therefore|while|i\.e\.|respectively)(?= )(?! {FORMULA} [.,;\n])))"
)
_CLAUSE_START = re.compile(
    r"[.,;:(!?\n]|since|because|as|but|so|thus|hence|then|therefore|now|while|and|that|also|here"
    r"|indeed|i\.e\.|e\.g\.|(?:clear|obvious|similar|final|consequent|evident)ly"
)
_RESTRICTION = re.compile(
    r" (?:not|no|never|t|nor|neither) [^,;]*$"
    r"|^ (?:in|on|over|under|for) (?!example|instance|particular|fact|conclusion)"
)
"""Matches the start of a sentence that negates the clause, or gives it another subject or field."""
_SEPARATOR_TOKENS = {"": [], ".": ["."], r"\implies": ["so"], r"\iff": ["iff"]}
_DOUBTFUL_MODALITIES = {Modality.NEGATED, Modality.QUESTIONED}
_HYPOTHESIS_CUES = {Cue.EQUATION, Cue.LOCUS, Cue.ASSUMPTION, Cue.CONDITION, Cue.QUALIFIER}


class _Token(NamedTuple):
    """`offset` is in the prose. `chain` is set for a formula, and `end` for a plain number."""

    text: str
    offset: int
    chain: RelationChain | None = None
    end: int = 0


class Sentence(Struct, frozen=True):
    """A match. `annotation` is that of its start, and `environment` that of its last formula."""

    text: str
    slots: dict[str, list[Operand]]
    chains: dict[str, RelationChain]
    """The first formula of each slot."""
    is_negated: bool
    modality: Modality
    annotation: Annotation
    environment: Environment

    def __getitem__(self, name: str) -> Operand:
        return self.slots[name][0]

    def with_slots(self, **operands: Operand) -> "Sentence":
        return replace(self, slots=self.slots | {name: [each] for name, each in operands.items()})

    def assert_only_if(self, condition: object) -> "Sentence":
        """Unless `condition` is true, the sentence can be verified but not reported."""
        return self if condition else replace(self, modality=Modality.QUESTIONED)

    def drop_bindings(self, *keys: str) -> "Sentence":
        return replace(self, environment=self.environment.without_names(*keys))

    def get_pairs(self, name: str) -> list[tuple[Operand, Operand]]:
        operands = self.slots.get(name, [])
        return list(zip(operands[::2], operands[1::2], strict=True))


@cache
def _compile_pattern(pattern: str) -> re.Pattern[str]:
    regex = pattern.removeprefix("...").replace("~", _COPULA).replace(" ", "(?: :)? ")
    regex = _SLOT.sub(lambda slot: f"(?P<{slot[1]}>{_LIST if slot[3] else FORMULA})", regex)
    return re.compile(f" (?:{regex.replace(',?', '(?: ,)?')}){_CLAUSE_END}")


class Matcher:
    """The tokens of a scope, with one `FORMULA` for each chain and each number in plain text."""

    def __init__(self, scope: Scope, environments: Sequence[Environment]) -> None:
        self._scope = scope
        self._environments = environments
        self._tokens = [_Token("\n", 0), *self._iter_tokens(), _Token("\n", 0)]
        self._text = " ".join([token.text for token in self._tokens])

    def _iter_tokens(self) -> Iterator[_Token]:
        pending = self._scope.chains[::-1]
        for match in _TOKEN.finditer(self._scope.prose.lowercase):
            text, offset = match[0], match.start()
            if match.lastgroup:
                yield _Token(FORMULA, offset, None, match.end())
            elif text != FORMULA:
                yield _Token(text, offset)
            while pending and pending[-1].formula.offset == offset:
                chain = pending.pop()
                leading, trailing = chain.leading_text.lower(), chain.trailing_text.strip()
                if pending and trailing in pending[-1].leading_text:
                    trailing = ""
                is_gap = chain.separator in (r"\quad", "&") and leading
                separator = [] if is_gap else _SEPARATOR_TOKENS.get(chain.separator, [","])
                yield from (_Token(each, offset) for each in separator)
                yield from (_Token(each[0], offset) for each in _TOKEN.finditer(leading))
                yield _Token(FORMULA, offset, chain)
                yield from (_Token(each[0], offset) for each in _TOKEN.finditer(trailing.lower()))

    def iter_sentences(self, pattern: str) -> Iterator[Sentence]:
        regex, offset, index = _compile_pattern(pattern), 0, 0
        while match := regex.search(self._text, offset):
            index += self._text.count(" ", offset, match.start() + 1)
            offset = match.start() + 1
            is_clause = pattern.startswith("...") or self._starts_clause(index)
            if is_clause and (sentence := self._build_sentence(pattern, match, index)):
                yield sentence
                index += self._text.count(" ", offset, match.end())
                offset = match.end()

    def _starts_clause(self, index: int) -> bool:
        """In "the sum of 3 and 4 is prime", the 4 continues a list and starts no clause."""
        previous, token = self._tokens[index - 1 : index + 1]
        if token.text == FORMULA and previous.text in (",", "and"):
            before = [each for each in self._tokens[index - 3 : index - 1] if each.text != ","]
            if before and before[-1].text == FORMULA:
                return bool(before[-1].chain and before[-1].chain.relations)
        return _CLAUSE_START.fullmatch(previous.text) is not None

    def _build_sentence(self, pattern: str, match: re.Match[str], index: int) -> Sentence | None:
        slots: dict[str, list[Operand]] = {}
        chains: dict[str, RelationChain] = {}
        last: RelationChain | None = None
        for name, kind, is_list in _SLOT.findall(pattern):
            if match[name] is None:
                continue
            first = index + self._text.count(" ", match.start() + 1, match.start(name))
            for token in self._tokens[first : first + match[name].count(" ") + 1]:
                if token.text != FORMULA:
                    continue
                chain, last = token.chain or self._build_number_chain(token), token.chain or last
                chains.setdefault(name, chain)
                environment = self._get_environment(token.chain, token)
                for item in split_list(chain) if is_list else [chain]:
                    if not (operands := CONVERTERS[kind](item, environment)):
                        return None
                    slots.setdefault(name, []).extend(operands)
        token, discourse = self._tokens[index], self._scope.discourse
        annotation = token.chain and discourse.annotate_chain(token.chain)
        annotation = annotation or discourse.annotate_text(token.offset)
        modality = self._get_modality(annotation, last, match.start())
        is_negated = bool(match.groupdict().get("not"))
        environment = self._get_environment(last, token)
        return Sentence(match[0], slots, chains, is_negated, modality, annotation, environment)

    def _get_modality(
        self, annotation: Annotation, last: RelationChain | None, offset: int
    ) -> Modality:
        """The pattern's own words, such as "line" or "roots", do not make it an equation."""
        start = max(self._text.rfind(sign, 0, offset) for sign in ".\n") + 1
        if _RESTRICTION.search(self._text[start : offset + 1]):
            return Modality.QUESTIONED
        final = self._scope.discourse.annotate_chain(last) if last else annotation
        modalities = {annotation.modality, final.modality}
        if annotation.clause & _HYPOTHESIS_CUES or modalities & _DOUBTFUL_MODALITIES:
            return Modality.QUESTIONED
        return Modality.APPROXIMATE if Modality.APPROXIMATE in modalities else Modality.ASSERTED

    def _get_environment(self, chain: RelationChain | None, token: _Token) -> Environment:
        """Without a chain, the bindings can verify a claim but not refute it."""
        if chain:
            return self._environments[chain.index]
        chain_count = sum(each.formula.offset < token.offset for each in self._scope.chains)
        return replace(self._environments[chain_count], chain=None)

    def _build_number_chain(self, token: _Token) -> RelationChain:
        text = self._scope.prose.map_text(token.offset, token.end)
        formula = Formula(text.sub(re.compile("%"), lambda _: r"\%"), False, token.offset)
        return RelationChain([Operand(formula, None)], [])
