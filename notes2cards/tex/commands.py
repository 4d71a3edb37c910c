"""Which commands a formula may hold once its macros are expanded."""

from notes2cards.tex import native, substitutes

STRUCTURAL = frozenset(
    "\\" + name
    for name in (
        "begin", "end", "left", "middle", "right", "limits", "nolimits", "hline", "hdashline",
        "tag", "multicolumn", "verb", "root", "of", "cloze", "\\", " ", "\n", "\t",
        "(", ")", "intertext", "shortintertext", "ensuremath",
        "unicode", "rotatebox", "reflectbox", "bond", "ca", "tripledash",
    )
)  # fmt: skip

KNOWN = frozenset().union(
    STRUCTURAL,
    native.WITHOUT_ARGUMENTS,
    native.SIGNATURES,
    substitutes.SUBSTITUTES,
    substitutes.DOUBLED_DELIMITERS,
    substitutes.INFERENCES,
    substitutes.PROOF_LABELS,
    substitutes.TEXT_FONTS,
    substitutes.TEXT_FONT_SWITCHES,
    substitutes.TEXT_ACCENTS,
    substitutes.TEXT_LETTERS,
)


def is_known(name: str) -> bool:
    """Whether Anki's MathJax sets this command (given without its backslash), or we rewrite it."""
    return "\\" + name in KNOWN
