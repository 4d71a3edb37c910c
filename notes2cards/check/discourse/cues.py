"""The meanings that a lexicon assigns to phrases. Each is a key in `lexicons/*.toml`."""

from enum import StrEnum, auto


class Cue(StrEnum):
    """What a phrase says about the formulas near it."""

    # Punctuation
    SENTENCE_END = auto()
    BLOCK_END = auto()
    QUESTION_MARK = auto()
    COMMA = auto()
    # Modality
    DENIAL = auto()
    QUESTION = auto()
    COUNTEREXAMPLES = auto()
    """A quiz or a list of mistakes follows."""
    ASSUMPTION = auto()
    CONDITION = auto()
    EQUATION = auto()
    LOCUS = auto()
    APPROXIMATION = auto()
    ROUNDING = auto()
    ANSATZ = auto()
    """A function is only tried, or solves a special case of the equation."""
    # Connectives
    CONSEQUENCE = auto()
    REWRITE = auto()
    """An expression is put into another form."""
    STEP = auto()
    """An equation is rearranged into an equivalent one."""
    TRANSFORMATION = auto()
    """An equation is turned into one with other solutions."""
    SUBSTITUTION = auto()
    CITATION = auto()
    CONJUNCTION = auto()
    ALTERNATIVE = auto()
    QUALIFIER = auto()
    UNIVERSAL = auto()
    SCOPE_CHANGE = auto()
    COPULA = auto()
    TRIVIALITY = auto()
    """A relation is meant to hold trivially."""
    # Words that take part in a calculation
    OPERATION = auto()
    MAGNITUDE = auto()
    UNIT = auto()
    REMAINDER = auto()
    MODULUS = auto()
    ROOTS = auto()
    CHARACTERISTIC = auto()
    PARTIAL_SOLUTION = auto()
    """A solution need not meet the initial conditions."""
    REAL = auto()
    POSITIVE = auto()
    NEUTRAL = auto()
    """A longer phrase that cancels the cue of a word in it, such as "false positive"."""


class Topic(StrEnum):
    """A subject that changes what notation means throughout a scope."""

    ALGEBRA = auto()
    ANGLES = auto()
    BETA_FUNCTION = auto()
    BOOLEAN = auto()
    COEFFICIENTS = auto()
    COLUMN_OPERATIONS = auto()
    COMBINATORICS = auto()
    COMMUTATIVITY = auto()
    COMPLEX_NUMBERS = auto()
    CONTRADICTION = auto()
    COORDINATE_CHANGE = auto()
    CURVE_FITTING = auto()
    GAMMA_FUNCTION = auto()
    GEOMETRY = auto()
    IDEMPOTENTS = auto()
    INTEGERS = auto()
    MATRICES = auto()
    MODULAR_ARITHMETIC = auto()
    NON_CARTESIAN = auto()
    NONSTANDARD_ARITHMETIC = auto()
    NONSTANDARD_CONTOUR = auto()
    NONSTANDARD_LOGIC = auto()
    NONSTANDARD_NORM = auto()
    NONSTANDARD_PRODUCT = auto()
    NUMERICAL_METHOD = auto()
    PI_AS_VARIABLE = auto()
    PIECEWISE = auto()
    PRIMES = auto()
    PROJECTIVE = auto()
    RADIX = auto()
    RATIOS = auto()
    ROW_REDUCTION = auto()
    SCALE = auto()
    TOTIENT = auto()
    VECTORS = auto()
    ZETA_FUNCTION = auto()
