"""From spans in a project to places that a reader of the report can find."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from notes2cards.model.findings import Diagnostic, Finding
from notes2cards.model.report import ClaimNotice, Edit, Excerpt, Notice, Report, SkipNotice
from notes2cards.model.source import Location, Span
from notes2cards.project.completeness import is_read_failure
from notes2cards.project.discovery import Scope
from notes2cards.project.note import Note
from notes2cards.project.project import Project


def add_to_report(
    report: Report,
    project: Project,
    scope: Scope,
    notes: Sequence[Note],
    ids: dict[str, list[str]],
) -> None:
    report.files += len(notes)
    for note in notes:
        flagged = defaultdict(list)
        if note.findings:
            for draft, card_id in zip(note.drafts, ids.get(note.path, ()), strict=False):
                for number in draft.flags:
                    flagged[number].append(card_id)
        report.findings += [
            _finding(project, finding, tuple(flagged[number]))
            for number, finding in enumerate(note.findings)
        ]
        report.claims += [
            ClaimNotice(locate(project, c.span), quoted(project, c.span), c.verdict, c.reason)
            for c in note.claims
        ]
        report.tally += note.tally
    # Every chapter reports the trouble in the preamble that they share.
    diagnostics = dict.fromkeys(diagnostic for note in notes for diagnostic in note.diagnostics)
    notices = {diagnostic: _diagnostic(project, diagnostic) for diagnostic in diagnostics}
    unread, omitted = (
        [_report_unread_path(project.shown(path), cause) for path, cause in causes.items()]
        for causes in (scope.unread, scope.omitted)
    )
    report.diagnostics += [*notices.values(), *unread, *omitted]
    report.read_failures += [notices[each] for each in notices if is_read_failure(each)] + unread


def _report_unread_path(path: str, cause: str) -> Notice:
    return replace(about_file("not-read", f"not read: {cause}", path), loses_cards=True)


def ledgers_below(project: Project, scope: Scope) -> list[Notice]:
    message = (
        "its ids are adopted. Delete it unless its folder is a project of its own: a build from "
        "there gives the same cards other decks and tags"
    )
    return [about_file("ledger-below", message, project.shown(path)) for path in scope.ledgers]


def repeated_labels(project: Project, notes: Sequence[Note]) -> Iterator[Notice]:
    first: dict[tuple[str, str], Location] = {}
    for note in notes:
        labelled = {
            (d.label, d.location): None for d in note.drafts if d.label and not note.exported
        }
        for label, location in labelled:
            earlier = first.setdefault((note.document, label), location)
            if earlier != location:
                there = _excerpt_at(project, earlier, "first used here")
                place = f"{there.location.path}:{earlier.line}"
                message = f"the label `{label}` is also used at {place}"
                excerpt = _excerpt_at(project, location)
                yield Notice("duplicate-label", "note", message, excerpt, related=(there,))


def skipped_in(project: Project, notes: Sequence[Note]) -> list[SkipNotice]:
    items = [item for note in notes for item in note.skipped]
    return [SkipNotice(locate(project, item.span), item.kind, item.reason) for item in items]


def about_file(code: str, message: str, path: str) -> Notice:
    return Notice(code, "note", message, Excerpt(Location(path, 1, 1, 1, 1), ()))


def locate(project: Project, span: Span) -> Location:
    return replace(project.source(span.path).locate(span), path=project.shown(span.path))


def quoted(project: Project, span: Span) -> str:
    """The source of a span, on one line."""
    text = project.source(span.path).text[span.start : span.end]
    return " ".join(" ".join(line.lstrip("> \t") for line in text.split("\n")).split())


def _finding(project: Project, finding: Finding, cards: tuple[str, ...]) -> Notice:
    fix, edit = finding.fix, None
    if fix and project.source(fix.span.path).text[fix.span.start : fix.span.end] == fix.old:
        edit = Edit(locate(project, fix.span), fix.old, fix.new)
    return Notice(
        finding.rule,
        finding.severity,
        finding.message,
        _excerpt(project, finding.span),
        finding.suggestion,
        edit,
        tuple(_excerpt(project, other.span, other.message) for other in finding.related),
        cards,
    )


def _diagnostic(project: Project, diagnostic: Diagnostic) -> Notice:
    excerpt, loses_cards = _excerpt(project, diagnostic.span), diagnostic.loses_cards
    return Notice(diagnostic.code, "note", diagnostic.message, excerpt, loses_cards=loses_cards)


def _excerpt(project: Project, span: Span, label: str = "") -> Excerpt:
    return _excerpt_at(project, project.source(span.path).locate(span), label)


def _excerpt_at(project: Project, location: Location, label: str = "") -> Excerpt:
    lines = project.source(location.path).lines[location.line - 1 : location.end_line]
    return Excerpt(replace(location, path=project.shown(location.path)), tuple(lines), label)
