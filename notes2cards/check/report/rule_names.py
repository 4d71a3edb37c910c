"""The rule that reports a claim, from its kind and its operator."""

from notes2cards.check.claims.claim import ClaimKind, Operator

_RULES_BY_KIND = {
    (ClaimKind.EVALUATION, Operator.ALGEBRA): "false-arithmetic",
    (ClaimKind.IDENTITY, Operator.ALGEBRA): "false-identity",
    (ClaimKind.ENTAILMENT, Operator.ALGEBRA): "does-not-follow",
    (ClaimKind.SOLUTION, Operator.ALGEBRA): "wrong-root",
    (ClaimKind.EVALUATION, Operator.SUBSTITUTION): "wrong-value",
    (ClaimKind.IDENTITY, Operator.SUBSTITUTION): "false-identity",
    (ClaimKind.ENTAILMENT, Operator.SUBSTITUTION): "wrong-elimination",
    (ClaimKind.SOLUTION, Operator.SUBSTITUTION): "wrong-elimination",
    (ClaimKind.IDENTITY, Operator.INEQUALITY): "false-inequality",
    (ClaimKind.EVALUATION, Operator.INEQUALITY): "false-inequality",
    (ClaimKind.ENTAILMENT, Operator.INEQUALITY): "wrong-inequality",
}
_RULES_BY_OPERATOR = {
    Operator.DENSITY: "wrong-density",
    Operator.MOMENT: "wrong-moment",
    Operator.PROBABILITY: "wrong-probability",
    Operator.EXPANSION: "wrong-expansion",
    Operator.PROBABILITY_LAW: "false-probability-law",
    Operator.POSTERIOR: "wrong-posterior",
    Operator.STATISTIC: "wrong-statistic",
    Operator.UNIT: "wrong-unit",
    Operator.DERIVATIVE: "wrong-derivative",
    Operator.INTEGRAL: "wrong-integral",
    Operator.LIMIT: "wrong-limit",
    Operator.SUM: "wrong-sum",
    Operator.CONVERGENCE: "wrong-convergence",
    Operator.SET: "false-set-identity",
    Operator.MATRIX: "wrong-matrix",
    Operator.NAMED_OPERATION: "wrong-result-in-words",
    Operator.VECTOR: "false-vector-identity",
    Operator.CONJUGATE: "wrong-conjugate",
    Operator.EIGENVALUE: "wrong-eigenvalue",
    Operator.KERNEL: "wrong-kernel",
    Operator.ROW_OPERATION: "wrong-row-operation",
    Operator.DIFFERENTIAL_EQUATION: "wrong-solution",
    Operator.AUXILIARY_EQUATION: "wrong-auxiliary-equation",
    Operator.REMAINDER: "wrong-remainder",
    Operator.COEFFICIENT: "wrong-coefficient",
    Operator.PROPORTION: "not-proportional",
    Operator.CONGRUENCE: "wrong-congruence",
    Operator.SIMPLIFICATION: "wrong-simplification",
    Operator.NUMBER_FACT: "false-number-fact",
    Operator.DESCRIPTION: "false-description",
}


def get_claim_rule(kind: ClaimKind, operator: Operator) -> str:
    return _RULES_BY_KIND.get((kind, operator)) or _RULES_BY_OPERATOR[operator]
