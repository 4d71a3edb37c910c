"""The way of one note through reader, checker, card rules and renderer."""

import os
from collections import Counter
from importlib import import_module
from pathlib import Path

from msgspec.structs import replace

from notes2cards.model.card import Skipped
from notes2cards.model.errors import MAX_NESTING, UnreadableFileError, UserError
from notes2cards.model.findings import CheckResult, Diagnostic, Fix
from notes2cards.model.report import Tally
from notes2cards.model.source import Source, Span
from notes2cards.project.access import list_undecodable_preambles
from notes2cards.project.completeness import INTERNAL_ERROR, TOO_DEEP, UNREADABLE_FILE
from notes2cards.project.directives import Directives
from notes2cards.project.embedded import (
    collect_embedded_findings,
    collect_embedded_skip_spans,
    remove_from_embeds,
)
from notes2cards.project.findings import check_note
from notes2cards.project.note import Needs, Note
from notes2cards.project.placement import course_of
from notes2cards.project.project import Project
from notes2cards.project.redaction import redact_flags
from notes2cards.readers.formats import read_note, suffix_of

NOT_DERIVED = "the `derived` setting is off"


def analyse(project: Project, path: str, needs: Needs, media_folder: Path) -> Note:
    """An unreadable file or an internal error costs one note, and is reported.

    With NOTES2CARDS_DEBUG set, an internal error is raised.
    """
    try:
        source = project.read_source(path)
        note = _analyse(project, source, needs, media_folder)
        diagnostics = *_diagnose_exclusions(project, source), *_diagnose_preambles(project, path)
        return replace(note, diagnostics=note.diagnostics + diagnostics)
    except UnreadableFileError as error:
        is_own_file = error.args[0] == project.files.locate(path)
        code, message = UNREADABLE_FILE, f"it {error.cause}" if is_own_file else str(error)
    except (UserError, OSError):
        raise
    except RecursionError:
        code, message = TOO_DEEP, f"it nests deeper than the limit of {MAX_NESTING} levels"
    except Exception as error:
        if os.environ.get("NOTES2CARDS_DEBUG"):
            raise
        code, message = INTERNAL_ERROR, f"a fault in notes2cards, worth reporting: {error!r}"
    return Note(path, diagnostics=(_create_read_failure(path, code, message),))


def _create_read_failure(path: str, code: str, cause: str) -> Diagnostic:
    return Diagnostic(code, f"this file was not read: {cause}", Span(path, 0, 0), True)


def _diagnose_preambles(project: Project, path: str) -> list[Diagnostic]:
    """Return a diagnostic for each undecodable file whose definitions the note has used."""
    if suffix_of(path) != ".tex":
        return []
    from notes2cards.project.inputenc import find_main_file

    main = find_main_file(project.resolver, path)
    causes = project.resolver.fact(list_undecodable_preambles, main) if main else {}
    return [_create_read_failure(p, UNREADABLE_FILE, f"it {cause}") for p, cause in causes.items()]


def _diagnose_exclusions(project: Project, source: Source) -> tuple[Diagnostic, ...]:
    """Return a diagnostic for each excluded file that the note tried to show.

    The Obsidian reader reports an excluded note itself.
    """
    diagnostics = []
    for path in project.resolver.list_excluded_dependencies():
        if suffix_of(path) == ".md":
            continue
        offset = max(0, source.text.find(Path(path).stem))
        message = f"{path} is covered by the `exclude` setting, so its content is not shown"
        diagnostics.append(Diagnostic("excluded-file", message, source.span(offset, offset)))
    return tuple(diagnostics)


def is_exported(source: Source) -> bool:
    head = source.text[:4096]
    if suffix_of(source.path) != ".md" or "notes2cards" not in head:
        return False
    return bool(import_module("notes2cards.writers.markdown").is_ours(head.encode()))


def _analyse(project: Project, source: Source, needs: Needs, media_folder: Path) -> Note:
    document = read_note(source, project.resolver, project.options)
    directives = Directives(source, document)
    result = check_note(project, document, directives) if needs.check else CheckResult()
    # Only `check`, which needs no cards, offers fixes, and so only it pays for validating them.
    safe_fixes = set[Fix]()
    if not needs.cards and any(finding.fix for finding in result.findings):
        from notes2cards.project.fix_validation import FixValidator

        safe_fixes = FixValidator(project, source, document, result).select_safe_fixes()
    findings = (f if f.fix in safe_fixes else replace(f, fix=None) for f in result.findings)
    note = Note(
        source.path,
        course=course_of(document),
        document=document.course or source.path,
        exported=is_exported(source),
        findings=tuple(sorted(findings, key=lambda finding: finding.span)),
        diagnostics=document.diagnostics + result.diagnostics,
        claims=result.claims if needs.claims else (),
        tally=Tally(**Counter(str(claim.verdict) for claim in result.claims)),
    )
    if not (needs.cards or (needs.flagged_cards and note.findings)):
        return note
    from notes2cards.cards.make import make_cards
    from notes2cards.project.drafting import draft

    settings = project.settings
    borrowed = collect_embedded_findings(project, source, document) if needs.check else ()
    skip_spans = collect_embedded_skip_spans(project, document)
    document = remove_from_embeds(project, document, skip_spans)
    cards, skipped = make_cards(
        document, course=note.course, kinds=settings.card_kinds, findings=note.findings + borrowed
    )
    note = replace(note, diagnostics=note.diagnostics + tuple(s.error for s in skipped if s.error))
    cards, opted_out = directives.opt_out(cards)
    if note.findings or borrowed:
        own_spans = directives.find_skipped_statements() | {item.span for item in opted_out}
        cards = redact_flags(cards, list(skip_spans | own_spans))
    if not settings.derived:
        skipped += [Skipped(card.kind, card.span, NOT_DERIVED) for card in cards if card.derived]
        cards = [card for card in cards if not card.derived]
    note = replace(note, skipped=tuple(sorted(skipped + opted_out, key=lambda item: item.span)))
    return draft(project, document, note, cards, needs, media_folder)
