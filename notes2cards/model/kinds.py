"""The kinds of statement, whatever the author calls them."""

FLASHCARD = "flashcard"
DEFINITIONS = frozenset({"definition", "notation"})
THEOREMS = frozenset(
    {
        "theorem", "lemma", "proposition", "corollary", "claim", "axiom", "law", "principle",
        "property", "fact", "formula", "conjecture", "hypothesis", "assumption", "algorithm",
    }
)  # fmt: skip
EXAMPLES = frozenset({"example", "exercise"})
ASIDES = frozenset({"proof", "solution", "remark"})
"""These give no card alone. A note, a tip or a box of unknown purpose is a remark."""

CARD_KINDS = frozenset({FLASHCARD}) | DEFINITIONS | THEOREMS | EXAMPLES
STATEMENT_KINDS = DEFINITIONS | THEOREMS | EXAMPLES | ASIDES
