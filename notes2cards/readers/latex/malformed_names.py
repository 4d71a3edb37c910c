r"""Repairing a `\begin{name}` or `\end{name}` that has lost or gained a brace or its backslash."""

import re
from collections import Counter

from notes2cards.model.findings import Diagnostic
from notes2cards.model.mapped import MappedText
from notes2cards.model.typos import Typo
from notes2cards.readers.latex.documents import is_commented

_WELL_FORMED = re.compile(r"\\(begin|end)\s*\{([A-Za-z]+\*?)\}")
_ANY_FORM = re.compile(r"(?:\\|(?<![\w\\]))(begin|end)\{{0,2}([A-Za-z]+\*?)\}?")
_OTHER_SIDE = {"begin": "end", "end": "begin"}


def repair_environment_names(tex: MappedText, diagnostics: list[Diagnostic]) -> MappedText:
    """Return `tex` with each malformed side rewritten, if its environment lacks that side."""
    counts = Counter(_WELL_FORMED.findall(tex.text))
    if all(counts[_OTHER_SIDE[side], name] == count for (side, name), count in counts.items()):
        return tex

    parts, done = [], 0
    for match in _ANY_FORM.finditer(tex.text):
        side, name = match.groups()
        expected = rf"\{side}{{{name}}}"
        is_missing = counts[side, name] < counts[_OTHER_SIDE[side], name]
        is_malformed = expected != match[0] and ("{" in match[0] or "}" in match[0])
        if is_missing and is_malformed and not is_commented(tex.text, match.start()):
            counts[side, name] += 1
            span = tex.span(*match.span())
            diagnostics.append(Typo("unbalanced", f"{match[0]} should be {expected}", span))
            parts += [tex.slice(done, match.start()), MappedText.standing_for(expected, span)]
            done = match.end()
    return MappedText.join([*parts, tex.slice(done)])
