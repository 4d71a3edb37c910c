"""Untitled theorems: the statement with its conclusion blanked."""

import pytest

from notes2cards.cards.front import Reason
from notes2cards.cards.visibility import sides
from notes2cards.model.nodes import Blank
from notes2cards.model.tree import plain_text, walk
from tests.support.fronts import blanks, callout, front, marks, only_card, only_reason, statement

# What must be hidden stands between ⟦ and ⟧.
STATEMENTS = r"""
Every finite domain is ⟦a field⟧.
Let $G$ have prime order. Then $G$ is ⟦cyclic⟧.
Isometries preserve ⟦angles⟧.
The series converges to ⟦its sum⟧.
A set which spans $V$ contains ⟦a basis⟧.
$e$ is ⟦irrational⟧.
If $p$ is odd, then $p^2 \bmod 6 = ⟦1 \text{ or } 3⟧$.
$⟦\det(A)⟧ = \det(A^T)$.
For any path, $l = L(c) \ge ⟦d(p, q)⟧$.
Then the two limits are ⟦both finite and they agree: $$\lim a_n = \lim b_n$$⟧
Let $K$ be compact. There is a ⟦continuous surjection⟧ $f: C \to K$.
Let $p$ be prime. Then there is a form which ⟦represents $p$⟧.
Given $a$ and $b$, either ⟦$a < b$ or $b \le a$⟧.
$f \sim g \text{ if and only if } ⟦f = g + o(g)⟧$
The ⟦uniform limit⟧ of smooth maps is smooth.
Every ⟦subgroup⟧ of a cyclic group is cyclic.
Similar matrices have the same ⟦trace⟧.
If $L$ is regular, so is ⟦its complement⟧.
If $L < 1$ the series ⟦converges⟧.
If $f_n \to f$ uniformly, then $f_n \to f$ ⟦pointwise⟧.
Let $A$ be regular. Then ⟦$\det A \not= 0$⟧.
Row operations do not change ⟦the row space⟧.
Pour que $A$ soit régulière, il faut et il suffit que ⟦son rang soit $n$⟧.
The limit, if finite, is ⟦unique⟧.
For large $n$, $S_n/n \xrightarrow{p} ⟦\mu⟧$.
Eine endliche Summe darf ⟦umgeordnet werden⟧.
If $R$ is a domain, then $R[x]$ is ⟦a domain⟧.
$a + b = ⟦b + a⟧$ (symmetry) The order is of no account.
If $f$ is smooth, then there exist ⟦all derivatives $D_h f$ (for $h \in E$)⟧.
Sorting requires ⟦$n \log n$ steps⟧.
$u$ est injective si, et seulement si, ⟦son noyau est nul⟧.
The units form ⟦a group⟧.
Linear maps of planes are ⟦smooth⟧.
A graph which is a tree has ⟦a leaf⟧.
The kernel is isomorphic to ⟦$C_2$⟧.
$S^n$ is ⟦connected⟧ for all $n > 0$.
If $x^2$ is odd, then so is ⟦$x$⟧.
If $|r| > 1$, then $r^n$ ⟦does not converge⟧.
If $K$ is compact, $f$ is ⟦bounded on $K$⟧.
A map (which is smooth, say) is ⟦continuous⟧.
A rising sequence that is bounded above is ⟦convergent⟧.
Two events are independent if ⟦their chances multiply: $$P(AB) = P(A) P(B)$$⟧
$A$ is singular iff ⟦$\det A = 0$⟧.
$A$ is singular $\iff$ ⟦its rows are dependent⟧.
$ab = 0 \iff ⟦a = 0 \lor b = 0⟧$
For all $x$, we have $e^x \ge ⟦1 + x⟧$.
$\sin 2x = ⟦2 \sin x \cos x⟧$ for all $x$.
Then $f(a = c, b) = ⟦g(a = b)⟧$.
$\mathbf{a \times b = ⟦-b \times a⟧}$.
If $n > 1$, then $⟦2^n⟧ \le n! + 2 \le ⟦n^n⟧$.
If $p \mid ab$ and $p \nmid a$, then ⟦$p \mid b$⟧.
If $a \le b \le a$, then ⟦$a = b$⟧.
Let $z = e^{it}$. Then $|z| = ⟦1⟧$ and $\bar z = ⟦1/z⟧$.
$\|u + v\| \le ⟦\|u\| + \|v\|⟧$, with equality iff $u \parallel v$.
The slope is $$b = ⟦S_{xy} / S_{xx}⟧,$$ which is unbiased.
Let $n > 1$. Then there is a prime $p$ such that ⟦$p \mid n$⟧.
There are ⟦infinitely many⟧ odd squares.
There is a ⟦bijection⟧ between roots and factors.
Let $f$ be real. Moreover, $f(0) = 1$. Then $f$ is ⟦positive⟧.
Let $X$ be a graph, e.g. a tree. Then $X$ is ⟦a complex⟧.
Sei $f$ differenzierbar. Dann ist $f$ ⟦stetig⟧.
Ist $K$ kompakt, so ist jede Funktion ⟦beschränkt⟧.
$A$ ist genau dann regulär, wenn ⟦$\det A \ne 0$⟧.
Sei $x > 0$. Dann gilt $\ln x \le ⟦x - 1⟧$.
Die Exponentialreihe ist ⟦für jedes $z$ konvergent⟧.
Toute suite convergente est ⟦bornée⟧.
Soit $f$ dérivable. Alors $f$ est ⟦continue⟧.
$A$ est inversible si et seulement si ⟦son noyau est nul⟧.
Se $f$ è monotona, allora è ⟦integrabile⟧.
Sia $x > 0$. Allora si ha $\ln x \le ⟦x - 1⟧$.
Si $f$ es derivable, entonces $f$ es ⟦continua⟧.
Seja $f$ derivável. Então $f$ é ⟦contínua⟧.
Als $f$ afleidbaar is, dan is $f$ ⟦continu⟧.
Om $f$ är deriverbar så är $f$ ⟦kontinuerlig⟧.
Jeśli $f$ jest gładka, to $f$ jest ⟦ciągła⟧.
Nechť $f$ je hladká. Pak $f$ je ⟦spojitá⟧.
Если $f$ гладкая, то $f$ является ⟦непрерывной⟧.
""".strip().splitlines()


@pytest.mark.parametrize("marked", STATEMENTS)
def test_both_formats_hide_the_conclusion(marked):
    body, expected = marks(marked)
    assert blanks(only_card(statement("theorem", body))) == expected
    assert blanks(only_card(callout("theorem", body), "note.md")) == expected


def test_the_rest_of_a_short_sentence_stays_on_the_front():
    body = "If $f$ is odd, then $f(x) = 0$ at the origin."
    assert front(only_card(statement("theorem", body))).endswith("$f(x) = …$ at the origin.")


@pytest.mark.parametrize(
    ("body", "kept"),
    [
        ("The group is abelian, i.e. its elements commute.", "i.e. its elements commute."),
        ("The group is abelian. In other words, $ab = ba$.", "In other words, $ab = ba$."),
        ("The area is \\[ A = ch \\] where $c = b/2$.", "where $c = b/2$."),
    ],
)
def test_what_follows_the_conclusion_is_kept_for_the_back(body, kept):
    card = only_card(statement("lemma", body))
    assert plain_text(card.answer) == kept
    assert kept not in plain_text(card.prompt)


def test_what_the_letters_stand_for_stays_on_the_front():
    body = r"\[ E = mc^2 \] where $E$ is the energy."
    assert front(only_card(statement("law", body))).endswith("where $E$ is the energy.")


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ("Every field is a domain.", "d…"),
        ("Let $R$ be a field. Then $R$ is Noetherian.", "N…"),
        ("A closed bounded subset of a finite dimensional space is compact.", ""),
        ("Isometries preserve angles.", ""),
        ("$K_5$ is not planar.", ""),
    ],
)
def test_a_blank_that_many_answers_would_fit_shows_a_letter(body, hint):
    prompt = only_card(statement("theorem", body)).prompt
    assert [node.hint for node in walk(prompt) if isinstance(node, Blank)] == [hint]


def test_each_row_of_an_alignment_is_asked():
    rows = r"\begin{align*} (fg)' &= f'g + fg' \\ (f + g)' &= f' + g' & x &> 0 \end{align*}"
    assert sides(only_card(statement("theorem", rows)).prompt)[1] == ["$f'g + fg'$", "$f' + g'$"]


def test_a_blank_never_ends_in_half_a_command():
    body = "We have \\[ \\begin{aligned} a + b &= c \\\\\\\n x + y &= z \\end{aligned} \\]"
    assert blanks(only_card(statement("theorem", body))) == ["c", "z"]


def test_each_conclusion_of_a_list_is_asked():
    items = r"\item $H$ is normal, that is, invariant. \item $|G| = 2|H|$."
    body = rf"Let $H$ have index 2. Then \begin{{itemize}} {items} \end{{itemize}}"
    card = only_card(statement("theorem", body))
    assert front(card) == "Let $H$ have index 2. Then $H$ is …. $|G| = …$."


def test_a_list_of_hypotheses_stays_in_view():
    items = r"\item $f$ is convex, \item $f$ is bounded."
    body = rf"Suppose that \begin{{itemize}} {items} \end{{itemize}} Then $f$ is constant."
    assert sides(only_card(statement("theorem", body)).prompt)[1] == ["constant"]


@pytest.mark.parametrize("markers", [("1.", "2.", "3."), ("i)", "ii)", "iii)")])
def test_equivalent_conditions_show_only_the_first(markers):
    conditions = ["$A$ is regular", "$A$ has full rank", "$\\det A \\ne 0$"]
    lines = [f"{marker} {text}" for marker, text in zip(markers, conditions, strict=True)]
    card = only_card(callout("theorem", "\n".join(["TFAE:", *lines])), "note.md")
    assert sides(card.prompt)[1] == conditions[1:]


def test_a_full_stop_may_stand_before_a_list():
    body = "The following are equivalent.\n1. $A$ is regular\n2. $A$ is onto"
    assert blanks(only_card(callout("theorem", body), "note.md")) == ["A is onto"]


def test_a_line_that_fixes_a_symbol_is_a_hypothesis():
    body = "$K = R$\nEvery symmetric matrix is diagonalisable."
    assert blanks(only_card(callout("theorem", body), "note.md")) == ["diagonalisable"]


@pytest.mark.parametrize(
    ("body", "hidden"),
    [
        ("Hp: $f$ derivabile\nTh: $f$ continua", ["f continua"]),
        ("$G$ group, $a, b \\in G$\n$(ab)^{-1} = b^{-1}a^{-1}$", ["b^{-1}a^{-1}"]),
        ("Let $L$ be the ratio.\n1. $L < 1$: converges\n2. $L = 1$: open", ["converges", "open"]),
    ],
)
def test_terse_notes_keep_their_hypotheses_in_view(body, hidden):
    assert blanks(only_card(callout("theorem", body), "note.md")) == hidden


def test_an_untitled_assumption_concludes_nothing():
    assert only_reason(statement("assumption", "Every map is bounded.")) == Reason.NO_CONCLUSION


def test_a_new_line_can_end_a_sentence():
    body = "Let $f$ be smooth then $f$ is bounded\nmoreover $f$ attains its bounds"
    assert sides(only_card(callout("theorem", body), "note.md").prompt)[1] == ["bounded"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("Let $f$ be as above. Then $f$ is smooth.", Reason.DANGLING),
        ("Let $x$ and $y$ be as above. Then $x + y$ is even.", Reason.DANGLING),
        ("$f$ is injective.", Reason.DANGLING),
        ("The map $g$ is well defined.", Reason.DANGLING),
        ("The converse is false.", Reason.DANGLING),
        ("$A = RS$", Reason.DANGLING),
        ("This map is injective.", Reason.DANGLING),
        ("If in addition $f$ is convex, then $f$ is constant.", Reason.DANGLING),
        ("The map of Lemma 4 is injective.", Reason.DANGLING),
        ("Sei $f$ wie oben. Dann ist $f$ stetig.", Reason.DANGLING),
        ("If $f$ is uniformly continuous, then $f$ is continuous.", Reason.GIVEN_AWAY),
        (r"$\tilde A = P^{-1}AP$", Reason.DANGLING),
        ("The circle group is a group.", Reason.GIVEN_AWAY),
        (
            "If $B$ is finite and $A \\subset B$, then $A$ is finite (as $|A| \\le |B|$).",
            Reason.GIVEN_AWAY,
        ),
        ("Let $f$ be smooth.", Reason.NO_CONCLUSION),
        ("Let $x$ be " + "very " * 200 + "large. Then $x$ is positive.", Reason.TOO_LONG),
        ("", Reason.EMPTY),
    ],
)
def test_a_statement_with_no_fair_front_is_skipped(body, reason):
    assert only_reason(statement("theorem", body)) == reason
