"""Untitled definitions: the terms, and the words that lead up to their meaning."""

import pytest

from notes2cards.cards.front import Reason
from notes2cards.model.tree import plain_text
from tests.support.fronts import (
    blanks,
    callout,
    front,
    make,
    marks,
    only_card,
    only_reason,
    statement,
)

# The title that is asked, then the body. What must be hidden stands between ⟦ and ⟧.
DEFINITIONS = r"""
cubic | A graph is \emph{cubic} if ⟦all degrees are 3⟧.
girth | The \emph{girth} of $G$ is ⟦its least cycle length⟧.
forest | A graph with no cycles is called a \emph{forest}.
forest | A graph with no cycles is called a forest.
trace | The number $t$ is called the trace of $A$.
onto | A map is \textbf{onto} if ⟦it hits every point⟧. Take \emph{any point}.
onto | A map is \emph{onto} if ⟦it misses no point⟧. That is \emph{not} hard.
$T$-stable | $W$ is $T$-\emph{stable} if ⟦$TW \subset W$⟧.
thin, fat | A set is \emph{thin} if ⟦it is finite⟧. It is \emph{fat} if ⟦it is not⟧.
cone | The \emph{cone} is defined as ⟦follows. Take a cylinder and pinch it⟧.
 | Then $Aut(K)$ is ⟦the set of ring isomorphisms of $K$⟧. They \emph{fix} zero.
cycles | The elements of the kernel are the \textbf{cycles}.
 | Given a path $p$, we define a path $q$ by \[ q(t) = ⟦p(1 - t)⟧ \]
depth | Define the \emph{depth} of a term as the times that brackets can be opened.
konvex, konkav | $f$ ist \emph{konvex} gdw. ⟦$g > 0$⟧. $f$ ist \emph{konkav} gdw. ⟦$g < 0$⟧.
 | Diremo che $A = B$ se e solo se ⟦$a_{ij} = b_{ij}$⟧.
lattice | A \emph{lattice} starts from a poset whose order is total.
 | We say that $a$ covers $b$ if ⟦$a > b$ minimally⟧.
 | We write $[n]$ for ⟦the first $n$ numbers⟧.
 | Let $Z(G)$ denote ⟦the centre of $G$⟧.
 | For a matrix $A$, we define \[ e^A = ⟦\sum A^n / n!⟧ \]
kernel | The set $K = \{v : Tv = 0\}$ is the \emph{kernel} of $T$.
eigenvalue, eigenvector | If $Av = tv$, call $t$ an \emph{eigenvalue}, $v$ an \emph{eigenvector}.
 | $f = O(g)$ if ⟦$f/g$ is bounded in the end⟧.
 | Wir nennen eine Menge offen, falls ⟦sie nur innere Punkte hat⟧.
 | Torque is defined as ⟦force times arm⟧.
Trace | Trace: sum of the diagonal.
 | Un grupo es abeliano cuando ⟦su operación conmuta⟧.
beschränkt | Eine Folge heißt beschränkt, falls ⟦$|a_n| < C$⟧.
noyau | On appelle noyau de $f$ l'ensemble des zéros.
funzione di ripartizione | Il numero $F(x)$ è detto funzione di ripartizione di $X$.
 | Diciamo che $A$ è simile a $B$ se ⟦$AP = PB$⟧.
""".strip().splitlines()


@pytest.mark.parametrize("line", DEFINITIONS)
def test_the_term_is_shown_and_its_meaning_is_hidden(line):
    title, marked = line.split(" | ", 1)
    body, hidden = marks(marked)
    card = only_card(statement("definition", body))
    assert (plain_text(card.title), blanks(card)) == (title, hidden)
    assert bool(card.prompt) == bool(hidden)


def test_the_back_of_a_bare_term_is_the_whole_body():
    body = "A graph with no cycles is called a forest. Its parts are trees."
    assert plain_text(only_card(statement("definition", body)).answer) == body


def test_a_blank_over_several_blocks_keeps_its_full_stop():
    body = "A **pair** is the data of\n\n- a set\n- a point\n\nthat lies in it."
    assert front(only_card(callout("definition", body), "note.md")) == "pair | A pair is …"


def test_a_second_term_in_the_sentence_does_not_expose_the_first():
    body = "A map is *even* if it keeps signs and it is *odd* if it flips them."
    assert front(only_card(callout("definition", body), "note.md")).endswith("A map is even if ….")


def test_a_name_after_a_formula_stays_on_the_front():
    body = "$K(s) = |c(s)|$ Krümmung\n$R(s) = 1/K(s)$ Radius"
    assert front(only_card(callout("definition", body), "note.md")).startswith(
        "$K(s) = …$ Krümmung"
    )


def test_terms_in_a_list_are_found():
    body = "A relation is:\n- **reflexive** if $aRa$\n- **total** if $aRb$ or $bRa$"
    assert front(only_card(callout("definition", body), "note.md")) == "reflexive, total"


def test_the_name_of_a_note_stands_for_its_one_definition():
    note = callout("definition", "A ring in which one can divide.")
    assert front(only_card(note, "algebra/Field.md")) == "Field"


def test_the_name_of_a_note_outranks_one_word_in_a_list_of_conditions():
    note = callout("definition", "- $P$ has mass one\n- If sets are called **disjoint**, it adds")
    assert front(only_card(note, "Probability measure.md")) == "Probability measure"


def test_the_name_of_a_note_does_not_stand_for_two_definitions():
    note = callout("definition", "Rings with division.") + callout("definition", "Their subrings.")
    cards, skipped = make(note, "Fields.md")
    assert (cards, [item.reason for item in skipped]) == ([], [Reason.NO_TERM] * 2)


@pytest.mark.parametrize("name", ["Lecture 3.md", "Untitled.md", "Introduction.md"])
def test_a_name_that_is_no_subject_stands_for_nothing(name):
    assert (
        only_reason(callout("definition", "A ring in which one can divide."), name)
        == Reason.NO_TERM
    )


def test_a_heading_completes_a_term():
    note = "\\section{Normal subgroups}\n" + statement(
        "definition", "A subgroup fixed by conjugation is called normal."
    )
    assert front(only_card(note)) == "Normal subgroups"


def test_a_definition_that_is_only_a_pointer_is_skipped():
    body = r"The \emph{rank} is the number $r$ above."
    assert only_reason(statement("definition", body)) == Reason.DANGLING


def test_chat_about_notation_is_skipped():
    body = r"The name is a \emph{slight} misnomer, and we are sorry."
    assert only_reason(statement("notation", body)) == Reason.NO_TERM
