"""The checker's result for one note, after the project's settings and the note's comments."""

from msgspec.structs import replace

from notes2cards.model.document import Document
from notes2cards.model.findings import CheckResult, Finding
from notes2cards.model.source import Span
from notes2cards.project.directives import Directives
from notes2cards.project.project import Project


def check_note(project: Project, document: Document, directives: Directives) -> CheckResult:
    from notes2cards.check.driver import check_document

    disabled = frozenset(project.settings.ignore_rules)
    result = directives.silence(check_document(document, disabled=disabled), disabled)
    return replace(result, findings=tuple(map(_remove_destructive_fix, result.findings)))


def list_quoted_spans(finding: Finding) -> list[Span]:
    """Return the spans whose source the message of `finding` may quote."""
    return [finding.span, *finding.enclosing, *(related.span for related in finding.related)]


def _remove_destructive_fix(finding: Finding) -> Finding:
    """A suggestion that quotes such a fix would have the author break the markup by hand."""
    from notes2cards.project.markup import preserves_markup

    if finding.fix is None or preserves_markup(finding.fix):
        return finding
    is_quoted = f"`{finding.fix.new}`" in finding.suggestion
    return replace(finding, fix=None, suggestion="" if is_quoted else finding.suggestion)
