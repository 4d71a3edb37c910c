"""Calculations that are typed as plain text, such as "6 × 9 = 54", made into formulas.

Words can take part in a calculation ("half of 10 = 5"), so a side that may reach into them is
left out.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from notes2cards.check.discourse.lexicon import FORMULA
from notes2cards.model.mapped import MappedText

RELATION = re.compile(r"(?<![=<>!:])[=≈≡](?![=>])")

_ATOMS = rf"""
    (?P<number>[$£€]?(?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+(?:,\d+(?![\d,]))?)(?:\.\d+)?(?:\.\.\.)?)
  | (?P<relation>{RELATION.pattern})
  | (?P<operator>[-−–+*×÷/·^⋅±]|\\(?:times|cdot|div)\b|(?<=[\d)!]\ )[xX](?=\ [\d(])|(?<=\d)x(?=\d))
  | (?P<opener>(?:\b(?:sqrt|gcd|lcm|[CP])|√)?\(|\[|√|(?:\\(?:frac|sqrt|boxed|binom))?\{{)
  | (?P<closer>[)\]}}])
  | (?P<postfix>[!%°²³⁰¹⁴-⁹]+)
  | (?P<name>π|{FORMULA}|\.\.\.|…|(?<![^\W\dπ])[A-Za-z]{{1,2}}(?![^\W\dπ²³]|[\d_'’]))
  | (?P<space>[ \xa0]+|\v(?=\s*=))
  | (?P<other>\w+|.)
"""
_SHORT_WORDS = frozenset(
    [
        "am",
        "an",
        "as",
        "at",
        "be",
        "by",
        "do",
        "go",
        "he",
        "if",
        "in",
        "is",
        "it",
        "me",
        "my",
        "no",
        "of",
        "on",
        "or",
        "so",
        "to",
        "up",
        "us",
        "we",
        "ie",
        "eg",
        "st",
        "nd",
        "rd",
        "th",
        "cm",
        "mm",
        "km",
        "kg",
        "mg",
        "ml",
        "ft",
        "lb",
        "oz",
        "hr",
        "yd",
        "pm",
        "ln",
        "lg",
        "de",
        "di",
        "da",
        "du",
        "el",
        "en",
        "es",
        "et",
        "il",
        "la",
        "le",
        "si",
        "un",
        "zu",
    ]
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_ATTACHED_BEFORE = rf"[^\s(]$|[\d)\]|%^_{FORMULA}][ (]*$|(?:\w|[-+*×÷/·^]\s*)\($"
_ATTACHED_AFTER = rf"[\w;_(|'\\]|:\d|\s*[-−\d{FORMULA}]|\s*\([^a-z]*\)"
_OPERATION_WORDS = (
    r"of|times|plus|minus|over|by|choose|mod|modulo|log|ln|sin|cos|tan|sqrt|root|twice|half|double"
    r"|than|to|power|from|per|base|negative|less|more|divided|multiplied|raised|out|between|through"
    r"|mal|von|durch|fois|de|di|sur"
)
_OPERATION_BEFORE = rf"\b(?:{_OPERATION_WORDS})\s*$"
_REMAINDER_AFTER = r"^\s*(?:r|rem|remainder|with (?:a )?remainder)\b"
_OPERATION_AFTER = (
    rf"^\s*(?:{_OPERATION_WORDS}|squared|cubed|factorial|dozen|hundred|thousand|[mb]illion"
    r"|and (?:a (?:half|third|quarter)|\d+/\d+(?!\d|\s*[-+*=×]))"
    r"|(?:half|halves|third|quarter|fourth|fifth|tenth)s?)\b"
    r"|^(?:\s*[^\W\d]+){1,3}\s*(?:[-+*×÷/·^]\s|\d)(?<!\bso \d)(?<!\band \d)(?<!\bor \d)"
)

Atom = tuple[str, int, int]


@cache
def _compile_scanner() -> re.Pattern[str]:
    return re.compile(_ATOMS, re.VERBOSE | re.DOTALL)


def find_calculations(text: str) -> Iterator[tuple[int, int]]:
    """Where each calculation starts and ends."""
    for run in _find_balanced_spans(text):
        signs = [position for position, atom in enumerate(run) if atom[0] == "relation"]
        if not signs:
            continue
        first, last = run[: signs[0]], run[signs[-1] + 1 :]
        is_continuation = not first and not text[max(0, run[0][1] - 9) : run[0][1]].strip()
        start = 0 if is_continuation or (first and _starts_cleanly(text, first)) else signs[0] + 1
        end = len(run) if last and _ends_cleanly(text, last) else signs[-1]
        kept = run[start:end]
        has_number = any(kind == "number" or text[at] == FORMULA for kind, at, _ in kept)
        if has_number and any(start <= sign < end for sign in signs):
            yield kept[0][1], kept[-1][2]


def _find_balanced_spans(text: str) -> Iterator[list[Atom]]:
    """Spans of numbers, letters and signs in which the brackets match."""
    run: list[Atom] = []
    opened: list[int] = []
    is_spaced = False
    for match in _compile_scanner().finditer(text + "\v"):
        kind = match.lastgroup or ""
        if kind == "space":
            is_spaced = True
            continue
        if (kind == "name" and match[0].lower() in _SHORT_WORDS) or (
            kind == "closer" and not opened
        ):
            kind = "other"
        if match[0] == "," and opened:
            kind = "operator"
        is_unary = match[0] in "-−" and text[match.end() : match.end() + 1] != " "
        is_new_operand = is_spaced and (kind in ("number", "name", "opener") or is_unary)
        is_break = (
            is_new_operand and bool(run) and run[-1][0] in ("number", "name", "closer", "postfix")
        )
        if kind == "other" or is_break:
            cuts = [-1, *opened, len(run)]
            yield from filter(None, (run[a + 1 : b] for a, b in pairwise(cuts)))
            run, opened = [], []
        if kind == "opener" and match[0] != "√":
            opened.append(len(run))
        elif kind == "closer":
            opened.pop()
        if kind != "other":
            run.append((kind, *match.span()))
        is_spaced = False


def _starts_cleanly(text: str, side: list[Atom]) -> bool:
    before = text[max(0, side[0][1] - 24) : side[0][1]]
    written = text[side[0][1] : side[-1][2]]
    if side[0][0] in ("operator", "postfix") and not re.match(r"[-−]\S", written):
        return False
    is_list_item = re.search(r"\d(?:,|\s+and)\s*$", before) and re.fullmatch(r"[\d/]+", written)
    is_range = is_list_item or re.fullmatch(r"\d+[-–]\d+", written)
    is_attached = re.search(_ATTACHED_BEFORE, before)
    return not (is_range or is_attached or re.search(_OPERATION_BEFORE, before.lower()))


def _ends_cleanly(text: str, side: list[Atom]) -> bool:
    after = text[side[-1][2] : side[-1][2] + 48].partition("\v")[0].lower()
    if side[-1][0] in ("operator", "opener") or re.match(_ATTACHED_AFTER, after):
        return False
    return bool(re.search(_REMAINDER_AFTER, after)) or not re.search(_OPERATION_AFTER, after)


def convert_to_tex(text: MappedText, formulas: list[MappedText]) -> MappedText:
    """The calculation as TeX, with `formulas` put in for their placeholders."""
    pending = iter(formulas)
    parts: list[MappedText] = []
    closers: list[str] = []
    previous = ""
    for match in _compile_scanner().finditer(text.text):
        piece, span = text.slice(*match.span()), text.span(*match.span())
        if match[0] == FORMULA:
            formula = next(pending)
            braces = ("", "") if RELATION.search(formula.text) else ("{", "}")
            opener, closer = (MappedText.standing_for(brace, span) for brace in braces)
            parts += [opener, formula, closer]
        else:
            piece = piece.slice(1) if match[0][0] in "$£€" else piece
            tex = _convert_atom(match.lastgroup, piece.text, previous, closers)
            parts.append(piece if tex == piece.text else MappedText.standing_for(tex, span))
        previous = previous if match.lastgroup == "space" else match[0]
    return MappedText.join(parts)


def _convert_atom(kind: str | None, atom: str, previous: str, closers: list[str]) -> str:
    """`closers` holds, for each open bracket, the brace that is to close it, if it became one."""
    if kind == "number" and previous in ("^", "√"):
        return f"{{{atom}}}"
    if kind == "opener" and atom != "√":
        is_argument = atom in ("sqrt(", "√(") or (previous == "^" and atom == "(")
        closers.append("}" if is_argument else "")
        return ("{" if atom == "(" else r"\sqrt{") if is_argument else atom
    if kind == "closer" and closers:
        return closers.pop() or atom
    if kind == "postfix":
        return re.sub("[⁰¹²³⁴-⁹]+", lambda power: f"^{{{power[0].translate(_RAISED)}}}", atom)
    return r"\times " if kind == "operator" and atom in "xX" else atom
