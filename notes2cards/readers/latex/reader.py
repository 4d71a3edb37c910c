"""One LaTeX file to a `Document`."""

import copy
import posixpath
import re
from collections.abc import Iterator

from notes2cards.model.document import Document
from notes2cards.model.errors import MAX_NESTING
from notes2cards.model.findings import Diagnostic
from notes2cards.model.mapped import MappedText
from notes2cards.model.resolver import ReadOptions, Resolver
from notes2cards.model.source import Source
from notes2cards.model.typos import Typo, TypoIndex, finalise_diagnostics
from notes2cards.readers.conflicts import resolve_conflicts
from notes2cards.readers.flow import Flow, blocks
from notes2cards.readers.latex import documents
from notes2cards.readers.latex.columns import with_dollars_in_cells
from notes2cards.readers.latex.context import Context
from notes2cards.readers.latex.documents import Membership, Outline
from notes2cards.readers.latex.flashcards import NOTE_CARD, NOTE_NAMES
from notes2cards.readers.latex.inherited import HOLDS_NOTES, definitions_before, headings_before
from notes2cards.readers.latex.labels import Labels
from notes2cards.readers.latex.malformed_names import repair_environment_names
from notes2cards.readers.latex.parser import parse
from notes2cards.readers.latex.preamble import Expander
from notes2cards.readers.latex.setting import Setting
from notes2cards.readers.latex.verbatim import Screen
from notes2cards.readers.run_in import with_run_in_statements
from notes2cards.tex.cloze import normalise_blanks
from notes2cards.tex.imbalance import find_unmatched_brace
from notes2cards.tex.macros import MacroTable

_BEGIN = re.compile(r"\\begin\s*\{document\}")
_END = re.compile(r"\\end\s*\{document\}|^[ \t]*\\endinput\b", re.MULTILINE)


def read(source: Source, resolver: Resolver, options: ReadOptions) -> Document:
    diagnostics: list[Diagnostic] = []
    source = resolve_conflicts(source, diagnostics)
    outline = documents.outline_of(source.text)
    member = _membership(source, outline, resolver)
    if member.in_preamble and not HOLDS_NOTES.search(source.text):
        diagnostics += _check_preamble(MappedText.of(source))
        return Document(source.path, diagnostics=tuple(diagnostics), course=member.course)
    expander = Expander(_inherited(source, member, resolver, options), resolver, options)
    context = Context(source.path, member.main, expander.setting, resolver, options, _read_aside)
    if outline.body:
        diagnostics += _check_preamble(MappedText.of(source, 0, outline.body))
        expander.learn(Source(source.path, source.text[: outline.body]))
    if NOTE_CARD.search(source.text):
        context.has_note_cards = True
        context.setting.macros.reserve(NOTE_NAMES)
        context.setting.screen.literal |= {"plain"}
    flow = _headings_above(source, context)
    body = repair_environment_names(MappedText.of(source, outline.body or 0), context.diagnostics)
    tex = _expanded(body, expander)
    context.labels = Labels(tex.text)
    children = with_run_in_statements(blocks(flow + parse(tex, context)))
    diagnostics += [*_setting_troubles(source, expander), *context.diagnostics]
    reported = finalise_diagnostics(diagnostics, children)
    language = context.setting.language
    return Document(source.path, children, reported, member.course, language=language)


def _check_preamble(preamble: MappedText) -> Iterator[Diagnostic]:
    """An unmatched brace spoils a definition, on which any card of the document may depend."""
    tex = Screen()(preamble)
    if typo := find_unmatched_brace(tex.text):
        yield Typo("unbalanced", typo.message, tex.span(typo.start, typo.end), True)


def _setting_troubles(source: Source, expander: Expander) -> Iterator[Diagnostic]:
    for code, message in expander.setting.troubles:
        yield Diagnostic(code, message, source.span(0, 0), loses_cards=True)
    for name in expander.missing:
        start = source.text.find(name)
        span = source.span(start, start + len(name)) if start >= 0 else source.span(0, 0)
        message = f"{name} is not a file of this project, so its macros are unknown"
        yield Diagnostic("missing-file", message, span)
    yield from expander.diagnostics


def _membership(source: Source, outline: Outline, resolver: Resolver) -> Membership:
    path, folder = source.path, posixpath.dirname(source.path)
    if not (outline.body and documents.is_main(outline)):
        found: Membership | None = resolver.fact(documents.membership, path)
        root = outline.root and documents.find_tex(resolver, outline.root, folder)
        if root and root != path and not (found and found.main == root and found.course):
            above: Membership | None = resolver.fact(documents.enclosing, root)
            main = above.main if above else root
            return Membership(main, documents.course_named_after(main), folder=folder)
        if found:
            return found
    course = documents.course_named_after(path) if outline.body is not None else None
    return Membership(path, course, folder=folder)


def _inherited(
    source: Source, member: Membership, resolver: Resolver, options: ReadOptions
) -> Setting:
    """What holds where the file begins."""
    given = [part for preamble in options.preambles for part in (preamble.path, preamble.text)]
    main = member.main if member.main != source.path else ""
    setting = resolver.shared(_preamble, main, *given).copy()
    setting.folders = tuple(dict.fromkeys((member.folder, posixpath.dirname(member.main))))
    if main and (earlier := resolver.fact(definitions_before, main, source.path)):
        Expander(setting, resolver, options).learn(Source(main, earlier))
    return setting


def _preamble(resolver: Resolver, main: str, *given: str) -> Setting:
    """`given` holds the path and then the text of each preamble that the user named."""
    expander = Expander(Setting(main), resolver, ReadOptions())
    for path, text in zip(given[::2], given[1::2], strict=True):
        expander.learn(Source(path, text[: documents.outline_of(text).body]))
    if main:
        expander.learn(Source(main, resolver.fact(documents.preamble_of, main)))
    return expander.setting


def _expanded(tex: MappedText, expander: Expander) -> MappedText:
    """The text of a document, which stops where TeX would stop reading."""
    tex = expander.expand(tex)
    begin, end = _BEGIN.match(tex.text), _END.search(tex.text)
    if begin or end:
        tex = tex.slice(begin.end() if begin else 0, end.start() if end else None)
    tex = with_dollars_in_cells(tex, expander.setting.formula_columns)
    return normalise_blanks(tex, keep_hints=True)


def _headings_above(source: Source, context: Context) -> Flow:
    """A lecture or a section in a file of its own goes on under the headings before it."""
    if context.main == source.path:
        return []
    headings = context.resolver.fact(headings_before, context.main, source.path)
    return _read_aside(context, MappedText.standing_for(headings, source.span(0, 0)))


def _read_aside(outer: Context, tex: MappedText) -> Flow:
    """What this text declares, and any trouble in it, is left to the file that it is from."""
    in_title = outer.asides > len(outer.inputs.open)
    if not tex.text or in_title or len(outer.within) > MAX_NESTING:
        return []
    context = copy.copy(outer)
    context.asides += 1
    context.setting, context.diagnostics, context.undefined = outer.setting.copy(), [], set()
    context.conventions, context.labels = MacroTable(), Labels("")
    macros = context.setting.macros
    macros.allowance = outer.setting.macros.allowance
    expander = Expander(context.setting, outer.resolver, outer.options)
    tex = _expanded(tex, expander)
    outer.setting.macros.allowance = macros.allowance
    flow = parse(tex, context)
    if outer.inputs.open and (typos := TypoIndex(expander.diagnostics + context.diagnostics).typos):
        outer.inputs.typo = typos[0]
    return flow
