"""The first letter of a hidden word, for a blank that many true answers would fit."""

import re

from msgspec.structs import replace

from notes2cards.cards.languages import LANGUAGES, common_words
from notes2cards.cards.visibility import sides
from notes2cards.model.nodes import Blank, Node, Nodes
from notes2cards.model.tree import rewrite

_WORD = re.compile(r"[^\W\d_][\w-]*")
_NO_HELP = frozenset({"also", "again", "itself", "auch", "wieder", "aussi", "anche", "también"})


def initial(prompt: Nodes) -> str:
    """Empty unless there is one blank, and it begins with a telling word or an article and one."""
    hidden = sides(prompt)[1]
    words = _WORD.findall(hidden[0].partition("$")[0]) if len(hidden) == 1 else []
    if words[1:] and any(words[0].lower() in language.articles.all for language in LANGUAGES):
        del words[0]
    return "" if not words or words[0].lower() in common_words() | _NO_HELP else words[0][0]


def hinted(prompt: Nodes) -> Nodes:
    letter = initial(prompt)

    def change(node: Node) -> Nodes:
        return (replace(node, hint=f"{letter}…") if isinstance(node, Blank) else node,)

    return rewrite(prompt, change) if letter else prompt
