"""The extractors of this package."""

from notes2cards.check.claims.claim import RelationExtractor, ScopeExtractor
from notes2cards.check.claims.structures import (
    coefficients,
    congruences,
    expansions,
    inequalities,
    matrices,
    proportions,
    sets,
    solutions,
    transforms,
    typed_identities,
    units,
)

RELATION_EXTRACTORS: tuple[RelationExtractor, ...] = (
    units.extract_quantities,
    expansions.extract_expansions,
    proportions.extract_proportions,
    transforms.extract_transforms,
    coefficients.extract_coefficients,
    solutions.extract_characteristic_equations,
    inequalities.extract_universal_inequalities,
    sets.extract_set_laws,
    typed_identities.extract_conjugate_identities,
    typed_identities.extract_array_identities,
)
SCOPE_EXTRACTORS: tuple[ScopeExtractor, ...] = (
    solutions.extract_solutions,
    inequalities.extract_rearrangements,
    congruences.extract_congruence_solutions,
    sets.extract_equivalences,
    matrices.extract_row_operations,
    matrices.extract_matrix_solutions,
)
