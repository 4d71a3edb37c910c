"""What a title is good for: a name can be asked, but a number, a source or a claim cannot."""

import re
from enum import Enum, auto
from functools import cache

from notes2cards.cards.formulas import Formula
from notes2cards.cards.languages import LANGUAGES, WORD, common_words, language_of
from notes2cards.cards.passage import Passage
from notes2cards.cards.prose import INLINE, Prose
from notes2cards.cards.visibility import without_formulas
from notes2cards.model.kind_names import kind_of_word
from notes2cards.model.kinds import ASIDES, DEFINITIONS
from notes2cards.model.nodes import Heading, Math, Nodes, Paragraph, Statement, Styled, Text
from notes2cards.model.tree import plain_text

_WORD_END = r"(?![\w'’-])"
_PREFIX = re.compile(
    rf"[#\s]*(?:(?P<word>[^\W\d_]+){_WORD_END}\.?)?\s*(?:(?:[Nn][or]?\.|[Nn][°º]|#)\s*(?=\d))?"
    rf"(?:(?P<number>(?:[A-Z]\.?)?\d+(?:[.–-]\d+)*[a-z]?|[IVX]+(?:\.\d+)*){_WORD_END}[.)]?)?\s*"
    r"(?P<separator>[:,(–—]|- )?\s*"
)
_SOURCE = re.compile(
    r"\[(?!\w,)[^\]]*\]|https?:|§|\b(?:pp?|ch|sec|cf)\.|^(?:see|due to|siehe|voir|vedi)\b"
    r"|\b(?:page|chapter|lecture|sheet|section|slide|seite|kapitel|vorlesung|skript|chapitre|thm"
    r"|capitolo|lezione|week|exam|problem|exercise|theorem|lemma|proposition|satz|hw|homework|pset"
    r"|tutorial|td|blatt|lec)\.?\s*\d|\b[^\W\d]+,? \d+\.\d",
    re.IGNORECASE,
)
_DERIVED = re.compile(
    r"(?:\w+ )?(?:consequence|corollary|application|case|converse|restatement|folgerung|anwendung"
    r"|conséquence|corollaire|conseguenza|corollario|consecuencia)"
    r" (?:of|to|aus|de[sl]?|du|di|al)\b",
    re.IGNORECASE,
)
_HEADLINE = re.compile(r" (?:preserved|determined|closed|invariant|stable) (?:by|under) ")
_QUALITY = re.compile(r"\b(\w{4})\w*(?:ness|ity|ité|ità|keit|idad) (?:of|d[eiu]\w*)\b")
_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d\b")
_AUTHORS = re.compile(r"(?:[A-ZÀ-Ž][^\s,]*,\s+)+(?:and\s+)?[A-ZÀ-Ž][^\s,]*")
_PUNCTUATION = re.compile(r"[][$§:;,./\d]")
_BRACKETED_NAME = re.compile(r"\(([A-ZÀ-ŽА-Я][^()\n]{3,70})\)[.:]?(?:\s*\n|\s*(?=[^\sa-zà-ž,]))")
_LABEL_END = re.compile(r"[.:]\s*| *\n")
_MARKS = re.compile(r"\$(?:[\s*^{}]|\\(?:star|bigstar|ast|d?dagger|\w+suit)\b)*\$")
_NEVER_A_TERM = re.compile(
    r"(?:in)?formal|alternativ|recall|rappel|continued|optional|important|wichtig|todo|intuiti"
)
_MAX_TITLE = 400
_MAX_LABEL = 70
_ANY_SUBJECT = ("definition", "theorem", "lemma", "example", "exercise", "property", *ASIDES)
_COMMON_KINDS = ("definition", "theorem", "lemma", "proposition", "corollary", "example")


class Use(Enum):
    NONE = auto()
    """Missing, or no more than a number."""
    NAME = auto()
    HINT = auto()
    """Harmless on the front, but not enough to ask by: "Erdős, 1947", "Converse"."""
    SOURCE = auto()
    CLAIM = auto()
    """A sentence that says what the body says."""
    OPENING = auto()
    """The first words of the body."""


def read_title(statement: Statement) -> tuple[Use, Nodes]:
    """The use of a title, and the title without the kind and number of "Theorem 2.3 (Rolle)"."""
    title = statement.title
    if not title:
        return Use.NONE, ()
    text = title[0].text if len(title) == 1 and type(title[0]) is Text else plain_text(title)
    if len(text) > _MAX_TITLE:
        return Use.OPENING, title
    if (start := _name_start(statement, text)) > 0:
        title = _from(title, start, bracketed=text[:start].rstrip().endswith("("))
        text = plain_text(title)
    words = WORD.findall(without_formulas(text).lower())
    if not words and "$" not in _MARKS.sub("", text):
        return Use.NONE, ()
    if _PUNCTUATION.search(text) and (use := _by_form(statement, title, text, words)):
        return use, title
    may_be_claim = not (_sentence_words().isdisjoint(words) or text.rstrip().endswith("?"))
    if may_be_claim and (use := _as_sentence(statement, title)):
        return use, title
    vague = _vague_words().issuperset(words) and "$" not in text
    if statement.kind not in DEFINITIONS and _DERIVED.match(text):
        return Use.HINT, title
    if statement.kind not in DEFINITIONS and (_HEADLINE.search(text) or _says_all(statement, text)):
        return Use.CLAIM, title
    # "Statement" and "Converse" are terms in their own right.
    is_term = statement.kind in DEFINITIONS and len(words) == 1
    is_term = is_term and not _NEVER_A_TERM.match(words[0])
    return Use.HINT if vague and not is_term else Use.NAME, title


def _says_all(statement: Statement, title: str) -> bool:
    """As "Finiteness of the class group" does of "The class group is finite"."""
    quality = _QUALITY.search(title)
    body = plain_text(statement.children) if quality else ""
    is_plain = len(body) <= _MAX_LABEL and not any(sign in body for sign in "=<>")
    return bool(quality and is_plain and quality[1].lower() in body.lower().rpartition(" ")[2])


def title_in_body(body: Nodes) -> tuple[Nodes, Nodes] | None:
    """A title that was typed as a heading, in brackets or in bold, and the body without it."""
    if len(body) > 1 and isinstance(body[0], Heading):
        return body[0].children, body[1:]
    if not body or not isinstance(body[0], Paragraph) or not body[0].children:
        return None
    first = body[0].children[0]
    is_bold = isinstance(first, Styled) and first.style == "strong"
    if not is_bold and not plain_text((first,)).startswith("("):
        return None
    prose = Prose(body)
    start = len(prose.text) - len(prose.text.lstrip())
    end = max(piece.end for piece in prose.wrappers if piece.node is first) if is_bold else start
    named = _BRACKETED_NAME.match(prose.text, start)
    label = _LABEL_END.match(prose.text, len(prose.text[:end].rstrip(" .:"))) if is_bold else None
    if named:
        place, rest = named.span(1), named.end()
    elif label and label.start() - start <= _MAX_LABEL:
        place, rest = (start, label.start()), label.end()
    else:
        return None
    return (prose.inlines(*place), prose.nodes(rest)) if prose.text[rest:].strip() else None


def is_vague(text: str) -> bool:
    """Whether a heading such as "More examples" would fit any subject."""
    words = WORD.findall(text.lower())
    has_number = any(map(str.isdigit, text))
    return (
        "$" not in text
        and not has_number
        and all(w in _vague_words() or kind_of_word(w) in _ANY_SUBJECT for w in words)
    )


def _name_start(statement: Statement, text: str) -> int:
    prefix = _PREFIX.match(text)
    if prefix is None:
        return 0
    word, number, separator = prefix.groups()
    whole = prefix.end() == len(text)
    if word:
        is_short = text.startswith(".", prefix.end("word"))
        kind = _kind_of(word) if number or separator or whole or is_short else None
        # In logic, "Proposition" and "Identity" are things to define.
        is_term = whole and not number and statement.kind in DEFINITIONS
        if kind is None or (is_term and kind not in (*DEFINITIONS, "theorem")):
            return prefix.start("word") if text.startswith("#") else 0
    elif not number or not (
        whole or separator or prefix[0].rstrip().endswith((".", ")")) or "." in number
    ):
        return 0
    if not separator and text[prefix.end() :].partition(" ")[0] in common_words():
        return 0
    if separator == "(" and not text.endswith(")"):
        return prefix.start("separator")
    return prefix.end()


_kind_of = cache(kind_of_word)


def _from(title: Nodes, start: int, *, bracketed: bool) -> Nodes:
    prose = Prose(title)
    indent = len(prose.text) - len(prose.text.lstrip())
    return prose.nodes(indent + start, len(prose.text.rstrip()) - bracketed)


def _by_form(statement: Statement, title: Nodes, text: str, words: list[str]) -> Use | None:
    prose = without_formulas(text)
    source = _SOURCE.search(prose)
    if source:
        # "Mahler [3]" is a name with its source, but "Rudin, p. 84" is a source alone.
        before = WORD.findall(prose[: source.start()])
        if len(before) < (1 if source[0].startswith("[") else 2):
            return Use.SOURCE
    if statement.kind in DEFINITIONS:
        return None
    dated = _YEAR.search(text) and all(w[0].isupper() or is_vague(w) for w in WORD.findall(text))
    if (dated or _AUTHORS.fullmatch(text)) and not any(map(_kind_of, words)):
        return Use.HINT
    formulas = [Formula(node) for node in title if isinstance(node, Math)]
    alone = common_words().issuperset(words)
    claims = (
        each.having("logic") or (alone and each.having("equal", "order")) for each in formulas
    )
    return Use.CLAIM if any(claims) else None


def _as_sentence(statement: Statement, title: Nodes) -> Use | None:
    language = language_of(without_formulas(plain_text(title + statement.children[:2])))
    passage = Passage(title, language)
    words = passage.words
    opener = language.set_up.at(words) or language.condition.at(words)
    if opener and INLINE in words[: opener.end() + 24] and (opener[0].lower() != "set"):
        complete = language.then.first(words) and statement.kind not in DEFINITIONS
        return Use.CLAIM if complete else Use.OPENING
    if statement.kind in DEFINITIONS:
        is_whole = language.condition.first(words, 1) or language.iff.first(words)
        ends = is_whole and passage.has_content(is_whole.end(), len(words))
        return Use.OPENING if is_whole and ends and passage.verb(1, is_whole.start()) else None
    return Use.CLAIM if _has_predicate(passage) else None


def is_sentence(heading: Nodes) -> bool:
    text = without_formulas(plain_text(heading))
    if _sentence_words().isdisjoint(WORD.findall(text.lower())) or text.rstrip().endswith("?"):
        return False
    return _has_predicate(Passage(heading, language_of(text)))


def _has_predicate(passage: Passage) -> bool:
    words, language = passage.words, passage.language
    verb = passage.verb(0, len(words))
    return bool((verb and verb.start > 0) or language.iff.first(words) or language.exists.at(words))


@cache
def _sentence_words() -> frozenset[str]:
    """A title with none of these is no sentence in any language."""
    phrases = [
        phrase
        for each in LANGUAGES
        for listed in (
            each.copulas,
            each.verbs,
            each.doubtful_verbs,
            each.iff,
            each.exists,
            each.set_up,
            each.condition,
        )
        for phrase in listed.all
    ]
    return frozenset([max(WORD.findall(phrase) or [phrase], key=len) for phrase in phrases])


@cache
def _vague_words() -> frozenset[str]:
    kinds = "définition definizione result properties property propriétés proprietà eigenschaften"
    more = [*_COMMON_KINDS, *kinds.split(), "i", "ii", "iii"]
    return common_words().union(more, *[language.vague.all for language in LANGUAGES])
