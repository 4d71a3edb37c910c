"""The lint of each warning rule. Of two warnings that overlap, the earlier rule's is reported."""

from notes2cards.check.lints.arguments import find_wrong_arguments
from notes2cards.check.lints.brackets import find_unbalanced_brackets
from notes2cards.check.lints.copies import find_miscopies
from notes2cards.check.lints.differentials import find_wrong_differentials
from notes2cards.check.lints.indices import find_escaped_indices, find_wrong_indices
from notes2cards.check.lints.markup import find_mistyped_tex
from notes2cards.check.lints.patterns import find_broken_patterns
from notes2cards.check.lints.repetitions import find_repeated_terms
from notes2cards.check.lints.same_sides import find_identical_sides
from notes2cards.check.lints.stray_symbols import find_stray_symbols
from notes2cards.check.lints.vectors import find_scalars_added_to_vectors
from notes2cards.check.lints.warning import Lint

LINTS: dict[str, Lint] = {
    "mistyped-tex": find_mistyped_tex,
    "unbalanced-bracket": find_unbalanced_brackets,
    "wrong-differential": find_wrong_differentials,
    "wrong-index": find_wrong_indices,
    "escaped-index": find_escaped_indices,
    "wrong-argument": find_wrong_arguments,
    "broken-pattern": find_broken_patterns,
    "repeated-term": find_repeated_terms,
    "miscopied": find_miscopies,
    "scalar-plus-vector": find_scalars_added_to_vectors,
    "same-on-both-sides": find_identical_sides,
    "stray-symbol": find_stray_symbols,
}
