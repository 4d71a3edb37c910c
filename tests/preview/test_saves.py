"""What the live page reports about a save."""

from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

import pytest
from playwright.sync_api import expect

from notes2cards.preview import refreshing, runs
from notes2cards.preview.server import serving
from notes2cards.project.project import Request
from tests.preview.support import definitions, edit, get_row_offset, scroll_to_row, write

NOTE = r"""\begin{theorem}[Product] We have $6 \times 7 = 41$. \end{theorem}

\begin{theorem}[Middle] Every field is a ring. \end{theorem}

\begin{flashcard}[last] A square has \cloze{four} sides. \end{flashcard}
"""


@pytest.mark.parametrize(
    ("settings", "status"), [("", "Checking…"), ("export-flagged = false", "Reading…")]
)
def test_only_the_edited_card_counts_as_changed(visit, tmp_path, monkeypatch, settings, status):
    write(tmp_path / "notes2cards.toml", settings)
    write(tmp_path / "a.tex", NOTE)
    request, checker_permits = Request((tmp_path,)), Semaphore(1)

    def run_with_blocked_checker(*arguments, check):
        assert not check or checker_permits.acquire(timeout=60)
        return runs.run(*arguments, check=check)

    monkeypatch.setattr(refreshing, "run", run_with_blocked_checker)
    with serving(0) as server, ThreadPoolExecutor() as pool:
        refreshing.refresh(server, request, None, check=True)
        tab = visit(server.address)
        connection = tab.page.locator("#connection")
        expect(connection).to_have_text("Live")
        expect(tab.page.get_by_role("button", name="Findings 1")).to_be_visible()
        edit(tmp_path / "a.tex", "a ring", "a commutative ring")
        pool.submit(refreshing.refresh, server, request, None, check=True)
        expect(connection).to_have_text(status)
        checker_permits.release()
        expect(connection).to_have_text("Live")
        assert tab.page.locator("#news").text_content() == "1 card changedShow"
        tab.page.locator("#news button").click()
        expect(tab.card("Middle")).to_be_focused()


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        (r"ring. \end{theorem}", "ring.", 3),
        (r"\cloze{four}", r"\clzoe{four}", 5),
        (r"\cloze{four}", "four", 5),
        ("{flashcard}", "{flashcrad}", 5),
    ],
)
def test_a_typo_that_costs_a_card_is_shown_until_it_is_fixed(
    visit, preview, tmp_path, old, new, line
):
    note = tmp_path / "a.tex"
    write(note, NOTE + r"\includegraphics{absent}")
    tab = visit(preview(tmp_path).address)
    problems, connection = tab.page.locator("#problems"), tab.page.locator("#connection")
    expect(connection).to_have_text("Live")
    edit(note, old, new)
    expect(problems).to_contain_text(f"a.tex:{line}:")
    expect(problems).to_be_in_viewport()
    expect(connection).to_have_text("Live, with problems")

    write(note, "\\begin{theorem}[Added] All is well. \\end{theorem}\n" + note.read_text())
    expect(tab.card("Added")).to_be_visible()
    tab.page.reload()
    expect(problems).to_contain_text(f"a.tex:{line + 1}:")
    expect(problems).not_to_contain_text("absent")
    write(note, NOTE)
    expect(connection).to_have_text("Live")
    expect(problems).to_be_empty()


def test_a_typo_from_before_the_start_is_shown(visit, preview, tmp_path):
    write(tmp_path / "a.tex", NOTE.replace(r"\cloze", r"\clzoe"))
    expect(visit(preview(tmp_path).address).page.locator("#problems")).to_contain_text("a.tex:5:")


def test_a_card_moved_or_removed_on_purpose_is_not_a_problem(preview, tmp_path):
    write(tmp_path / "a.tex", NOTE + r"\begin{lemma} Obvious. \end{lemma}")
    program = preview(tmp_path)
    program.wait_for("Middle")
    edit(tmp_path / "a.tex", r"\begin{flashcard}", "% notes2cards: skip\n\\begin{flashcard}")
    assert program.wait_for("notes2cards: skip")["problems"] == []
    (tmp_path / "a.tex").rename(tmp_path / "renamed.tex")
    assert program.wait_for("renamed.tex")["problems"] == []
    write(tmp_path / "notes2cards.toml", "derived = false")
    assert program.wait_for("`derived` setting")["problems"] == []


def test_the_deck_filter_and_the_position_outlive_a_save_without_the_deck(visit, preview, tmp_path):
    write(tmp_path / "algebra/terms.md", definitions(60))
    write(tmp_path / "analysis/limits.md", "> [!definition] Limit\n> A value.\n")
    tab = visit(preview(tmp_path).address)
    tab.page.get_by_label("Deck").select_option(label="algebra")
    offset = scroll_to_row(tab, 40)
    write(tmp_path / "algebra/terms.md", "")
    expect(tab.count).to_have_text("0 of 1 card")
    expect(tab.page.locator("#deck option:checked")).to_have_text("algebra")
    write(tmp_path / "algebra/terms.md", definitions(60))
    expect(tab.count).to_have_text("60 of 61 cards")
    assert get_row_offset(tab, 40) == pytest.approx(offset, abs=2)
