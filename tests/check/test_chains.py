import pytest

from notes2cards.check.discourse.collector import collect_scopes
from notes2cards.check.syntax.quoting import quote_tex
from tests.support.notes import read_text


def format_chains(text):
    def format_chain(chain):
        parts = [chain.operands[0].get_tex()]
        for relation, operand in zip(chain.relations, chain.operands[1:], strict=True):
            parts += [relation, operand.get_tex()]
        return quote_tex(" ".join(parts)).strip("`")

    return [
        format_chain(chain) for scope in collect_scopes(read_text(text)) for chain in scope.chains
    ]


def wrap_in_align(rows):
    return rf"\begin{{align*}} {rows} \end{{align*}}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$a = b, c < d \implies e = f$", ["a = b", "c < d", "e = f"]),
        (r"$x = 1 \text{ or } x = 2.$", ["x = 1", "x = 2"]),
        (r"\[ a = b \] \[ = c \]", ["a = b = c"]),
        (wrap_in_align(r"a &= b \\ &= c \\ d &= e"), ["a = b = c", "d = e"]),
        (wrap_in_align(r"a &= b = \\ &= c"), ["a = b = c"]),
        (wrap_in_align(r"a &= b \\ &\quad + c"), [r"a = b \quad + c"]),
        (wrap_in_align(r"x + y &= 1 \\ -x + y &= 3"), ["x + y = 1", "-x + y = 3"]),
        (wrap_in_align(r"a &= b && \text{by parts} \\ &= c"), ["a = b = c"]),
        (wrap_in_align(r"a &= b \quad \text{as } n = 2 \\ &= c"), ["a = b = c", "n = 2"]),
        (wrap_in_align(r"a &= 1 & b &= 2 \\ &= 3 & &= 4"), ["a = 1 = 3", "b = 2 = 4"]),
        (r"\[ \begin{cases} x = 1 \\ y = 2 \end{cases} \]", ["x = 1", "y = 2"]),
        (r"$a \not= b$", [r"a \not b"]),
    ],
)
def test_formulas_are_split_into_chains(text, expected):
    assert format_chains(text) == expected


def test_a_statement_and_its_proof_are_one_scope_and_the_text_after_is_another():
    text = r"\begin{theorem}$a$\end{theorem}\begin{proof}$b$\end{proof} Then $c$."
    assert [scope.tex for scope in collect_scopes(read_text(text))] == ["a $ b", "c"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is false. Thus, i.e.\\ here, $x = 1$ holds.", "asserted"),
        ("The telescope has $x = 1$.", "asserted"),
        ("Let $x = 1$.", "assumed"),
        ("If $y = 2$ then $x = 1$.", "asserted"),
        ("We solve $x = 1$.", "to_solve"),
        ("We get $x = 1$, which is absurd.", "negated"),
        ("The false positive rate is $x = 1$.", "asserted"),
        ("Is $x = 1$?", "questioned"),
        ("Neglecting drag, $x = 1$.", "approximate"),
        ("Wenn das nicht gilt, ist $x = 1$ ein Widerspruch.", "negated"),
    ],
)
def test_modality_of_the_last_chain(text, expected):
    (scope,) = collect_scopes(read_text(text))
    assert scope.discourse.annotate_chain(scope.chains[-1]).modality == expected
