"""What a front shows, what it hides, and whether it can stand alone."""

import re
from collections.abc import Iterator

from notes2cards.cards.front import Front, Reason
from notes2cards.cards.languages import WORD, Language, common_words
from notes2cards.model.kind_names import fold, kind_of_word
from notes2cards.model.nodes import Blank, Code, CodeBlock, Link, Math, Nodes, Styled, Text
from notes2cards.model.tree import parts, plain_text, walk
from notes2cards.tex.blanks import find_blanks

MAX_FRONT = 800

_FORMULA = re.compile(r"\$\$[^$]+\$\$|\$[^$]+\$")
_LAYOUT = re.compile(r"[\s{}&$]|\\[,;! ]|\\(?:left|right|displaystyle)(?![A-Za-z])")
_NUMBERED_REFERENCE = re.compile(r"([^\W\d_]{3,})\.? \(?\d")
_FONT = re.compile(r"\\(?:math[a-z]+|text[a-z]*|operatorname|boldsymbol|left|right)(?![a-z])")
_COMMAND = re.compile(r"\\[A-Za-z]+")
_UNSEEN = str.maketrans("", "", "{}$^_&")
_STEM_LENGTH = 6
_OPENING_WORDS = 3


def sides(nodes: Nodes) -> tuple[str, list[str]]:
    """The text that stays in view, and that of each blank."""
    hidden: list[str] = []
    return " ".join("".join(_shown(nodes, hidden)).split()), hidden


def _shown(nodes: Nodes, hidden: list[str]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Text | Code | CodeBlock):
            yield node.text
        elif isinstance(node, Blank):
            hidden.append(plain_text(node.children))
            yield " … "
        elif isinstance(node, Math):
            tex, done = node.tex.text.replace("$", " "), 0
            yield "$"
            for blank in find_blanks(tex):
                hidden.append(f"${blank.body.of(tex)}$")
                yield tex[done : blank.start] + "…"
                done = blank.body.after
            yield tex[done:] + "$"
        else:
            yield from _shown(parts(node), hidden)
            yield "" if isinstance(node, Styled | Link) else " "


def without_formulas(text: str) -> str:
    return _FORMULA.sub(" $ ", text) if "$" in text else text


def stems(text: str) -> set[str]:
    """The words that carry meaning, cut short so that "compact" meets "compactness"."""
    common = common_words()
    words = WORD.findall(without_formulas(text).lower())
    return {
        (word if word.isascii() else fold(word)).removesuffix("s")[:_STEM_LENGTH]
        for word in words
        if len(word) > 2 and word not in common
    }


def squeezed(text: str) -> str:
    """For comparing formulas however they are spaced."""
    return _LAYOUT.sub("", text).rstrip(".,")


def checked(front: Front, language: Language) -> Front | Reason:
    shown, hidden = sides(front.prompt)
    if not hidden and not front.answer:
        return Reason.NO_CONCLUSION
    if hidden and not shown.strip(" …$.,:"):
        return Reason.NO_QUESTION
    if _dangles(front.prompt, shown, language):
        return Reason.DANGLING
    if hidden and all(repeats(shown, text) for text in hidden):
        return Reason.GIVEN_AWAY
    return Reason.TOO_LONG if visible_length(shown) > MAX_FRONT else front


def visible_length(text: str) -> int:
    """Roughly as it is seen, where a command is one sign."""
    return len(_COMMAND.sub("x", _FONT.sub("", text)).translate(_UNSEEN))


def repeats(shown: str, hidden: str) -> bool:
    """Whether a blank's text, too long to recur by chance, can be read off the front."""
    answer = squeezed(hidden)
    return visible_length(answer) > 11 and answer in squeezed(shown)


def _dangles(prompt: Nodes, shown: str, language: Language) -> bool:
    """Whether the front points at something that is not on the card."""
    words = " ".join(without_formulas(shown).split())
    opening = " ".join(words.split()[:_OPENING_WORDS])
    return bool(
        points_elsewhere(shown, language)
        or language.pointers.first(opening)
        or any(kind_of_word(named[1]) for named in _NUMBERED_REFERENCE.finditer(words))
        or any(_is_cross_reference(node) for node in walk(prompt) if isinstance(node, Link))
    )


def points_elsewhere(text: str, language: Language) -> bool:
    words = " ".join(without_formulas(text).split())
    if not language.elsewhere.first(words):
        return False
    for harmless in reversed(language.harmless.each(words)):
        words = words[: harmless.start()] + words[harmless.end() :]
    return bool(language.elsewhere.first(words))


def _is_cross_reference(link: Link) -> bool:
    text = plain_text(link.children)
    return link.url is None and (
        text.startswith(("(", "#^", "^")) or text.replace(".", "").isdigit()
    )
