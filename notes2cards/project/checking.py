"""Checking notes, with nothing written beside them unless a baseline is asked for."""

from notes2cards.model.report import Report
from notes2cards.project import baseline
from notes2cards.project.batch import Analyst, Progress
from notes2cards.project.discovery import Scope, discover
from notes2cards.project.note import Needs, Note
from notes2cards.project.notices import add_to_report
from notes2cards.project.project import Project, Request
from notes2cards.project.root import group_by_root


def check(
    request: Request,
    *,
    claims: bool = False,
    card_ids: bool = False,
    as_hook: bool = False,
    write_baseline: bool = False,
    progress: Progress | None = None,
) -> Report:
    report = Report()
    needs = Needs(claims=claims, cards=False, flagged_cards=card_ids)
    for root, places in group_by_root(request.paths).items():
        project = Project(root, request)
        scope = discover(project, places, as_hook=as_hook)
        notes = Analyst(project, needs).notes_in(scope, progress)
        if write_baseline:
            baseline.record(project, notes)
        news = baseline.without_known(project, notes)
        report.baselined += _count(notes) - _count(news)
        add_to_report(report, project, scope, news, _ids(project, scope, news) if card_ids else {})
    return report


def _count(notes: list[Note]) -> int:
    return sum(len(note.findings) for note in notes)


def _ids(project: Project, scope: Scope, notes: list[Note]) -> dict[str, list[str]]:
    flagged = [note for note in notes if note.findings and note.drafts]
    if not flagged:
        return {}
    from notes2cards.project.identify import identify, open_ledger

    return identify(project, open_ledger(project, scope), flagged).ids
