"""What each environment means."""

import re

from msgspec.structs import replace

from notes2cards.model.kind_names import correct_spelling
from notes2cards.model.kinds import CARD_KINDS
from notes2cards.model.nodes import Centered, Flashcard, Heading, Math, Nodes, Quote, Statement
from notes2cards.model.typos import Typo
from notes2cards.readers.flow import Flow, blocks, styled
from notes2cards.readers.latex import flashcards, lists, pseudocode, slides, statements, tables
from notes2cards.readers.latex.context import (
    Context,
    Meaning,
    Use,
    apart,
    content,
    meanings,
    nothing,
)
from notes2cards.readers.latex.labels import FORMULA_ENVIRONMENTS
from notes2cards.readers.run_in import with_run_in_statements


def _set_off(context: Context, use: Use) -> Nodes:
    children = blocks(use.body)
    return children if context.in_card else with_run_in_statements(children, is_one=True)


def _centered(context: Context, use: Use) -> Flow:
    children = _set_off(context, use)
    return [Centered(use.span, children)] if children else []


def _quote(context: Context, use: Use) -> Flow:
    return [Quote(use.span, _set_off(context, use))]


def _unknown(context: Context, use: Use) -> Flow:
    """An option that is no list of settings is most likely a title."""
    kinds = set(map(type, use.body))
    may_be_statement = Math in kinds and kinds.isdisjoint((Statement, Flashcard, Heading))
    if expected := _correct_name(context, use.name):
        message = f"{use.name} is not defined. Is it a misspelling of {expected}?"
        span = replace(use.span, end=use.span.start)
        context.diagnostics.append(Typo("unknown-environment", message, span, True))
    elif may_be_statement and not context.in_card and use.name not in context.undefined:
        context.undefined.add(use.name)
        message = f"{use.name} is not defined. If it is a statement, name its kind in [kind-names]"
        context.report("unknown-environment", message, replace(use.span, end=use.span.start))
    is_title = use.written[0] is not None and not _SETTINGS.search(use.written[0].text)
    title = styled(use.arguments[0] or [], "strong") if is_title else []
    return [*apart(context, use._replace(body=title)), *apart(context, use)]


def _correct_name(context: Context, name: str) -> str | None:
    """A name that extends another, such as `theoremA`, is more likely the author's own."""
    name = name.rstrip("*")
    expected = correct_spelling(name, {*CARD_KINDS, "hiddenflashcard", *context.setting.statements})
    return expected if expected and expected not in name else None


_SETTINGS = re.compile(r"^[!htbpHcl]*$|^[^$]*=")
_ENVIRONMENTS: dict[str, Meaning] = {
    **meanings("center centering", _centered),
    **meanings("figure figure* table table* marginfigure", _centered, "o"),
    **meanings("wrapfigure wraptable", _centered, "o m o m"),
    **meanings("quote quotation verse displayquote", _quote),
    **meanings("document flushleft flushright abstract landscape samepage tabbing", apart),
    **meanings("subequations small footnotesize large sloppypar", content),
    **meanings("minipage subfigure subtable column varwidth", apart, "o o o m"),
    **meanings("multicols multicols* spacing otherlanguage adjustbox addmargin", apart, "o m"),
    **meanings("adjustwidth", apart, "m m"),
    **meanings("thebibliography titlepage", nothing),
    **flashcards.HALVES,
    **lists.ENVIRONMENTS,
    **tables.ENVIRONMENTS,
    **statements.ENVIRONMENTS,
    **pseudocode.ENVIRONMENTS,
    **slides.ENVIRONMENTS,
}
_UNKNOWN = Meaning(_unknown, parsed="<")


def is_standard(name: str) -> bool:
    return name in _ENVIRONMENTS or name.rstrip("*") in FORMULA_ENVIRONMENTS


def is_text_environment(context: Context, name: str) -> bool:
    """Return whether the environment `name` is an error directly inside a formula."""
    if name.rstrip("*") in FORMULA_ENVIRONMENTS:
        return False
    is_block = name in ("document", "frame", "itemize", "enumerate", "description")
    return is_block or environment_meaning(context, name).role in ("statement", "box")


def environment_meaning(context: Context, name: str) -> Meaning:
    if name in flashcards.ENVIRONMENTS and (name != "note" or context.has_note_cards):
        return flashcards.ENVIRONMENTS[name]
    if name in context.setting.lists:
        return lists.ENVIRONMENTS.get(context.setting.lists[name], _UNKNOWN)
    if name in _ENVIRONMENTS and name not in context.setting.statements:
        return _ENVIRONMENTS[name]
    return statements.meaning_of(context, name) or _UNKNOWN
