"""Theorems, definitions and the boxes that stand for them."""

import re
from functools import cache, partial

from notes2cards.model.kind_names import kind_named
from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Nodes, Statement, Styled, Text
from notes2cards.model.tree import is_inline, plain_text
from notes2cards.readers.flow import (
    Flow,
    Mark,
    blocks,
    inlines,
    is_empty,
    notes,
    styled,
)
from notes2cards.readers.latex.context import Context, Meaning, Use, apart, meanings
from notes2cards.readers.latex.options import key_values
from notes2cards.readers.latex.setting import BY_SHAPE, StatementType
from notes2cards.readers.run_in import Head, head_of, with_run_in_statements

_KEYS = re.compile(r"(?:^|,)\s*[a-z][a-z ]{2,30}=")
_TITLE_KEYS = ("name", "note", "title", "frametitle", "adjusted title")
_LABEL = re.compile(r"[\w:.+ -]*")
_LONGEST_TITLE = 100
_MOST_WORDS = 7


def meaning_of(context: Context, environment: str) -> Meaning | None:
    known = context.setting.statements
    if declared := known.get(environment) or known.get(environment.rstrip("*")):
        kind = context.kind_of(environment, declared.name)
        return _meaning(kind or "remark", declared)
    kind = context.kind_of(environment)
    return _meaning(kind, StatementType(kind.capitalize())) if kind else None


@cache
def _meaning(kind: str, declared: StatementType) -> Meaning:
    return Meaning(partial(_statement, kind, declared), "", declared.arguments, "statement")


def _statement(kind: str, declared: StatementType, context: Context, use: Use) -> Flow:
    title, label = _title(context, use, declared.title)
    body = use.body
    if declared.arguments == BY_SHAPE:
        title, label, body = _by_shape(use, title, label)
    elif given := plain_text(_title(context, use, declared.label)[0]):
        label = declared.label_prefix + given
    name = declared.name
    if not name:
        kind = kind_named(plain_text(title)) or "theorem"
        name = kind.capitalize()
    if kind == "proof" and (head := head_of(title, {})) and head.kind in ("proof", "solution"):
        kind, name, title = head
    label = label or next((note.text for note in notes(body, "label")), "")
    return [Statement(use.span, blocks(_upright(body)), kind, name, title, label or None)]


def _title(context: Context, use: Use, index: int | None) -> tuple[Nodes, str]:
    """An argument is the title, or keys that give the title and the label."""
    written = use.written[index] if index is not None and index < len(use.written) else None
    if index is None or written is None:
        return (), ""
    if _KEYS.search(written.text.partition("$")[0]):
        return _from_keys(context, written)
    return inlines(use.arguments[index]), ""


def _by_shape(use: Use, title: Nodes, label: str) -> tuple[Nodes, str, Flow]:
    """Groups at the very start may be `{Title}` or `{Title}{label}`, or just text."""
    _, first, second = use.arguments
    written = use.written[2].text if use.written[2] else "?"
    if first is not None and not is_empty(use.body) and _may_be_title(first):
        if _LABEL.fullmatch(written):
            return inlines(first) or title, written.strip(), use.body
        is_short = len(plain_text(inlines(first)).split()) <= _MOST_WORDS
        if not title and second is None and is_short and not _runs_on(use.body):
            return inlines(first), label, [*notes(first, "label"), *use.body]
    return title, label, [*(first or []), *(second or []), *use.body]


def _may_be_title(flow: Flow) -> bool:
    simple = all(is_inline(node) or isinstance(node, Mark) for node in flow)
    return simple and len(plain_text(inlines(flow))) <= _LONGEST_TITLE


def _runs_on(body: Flow) -> bool:
    r"""Whether the sentence goes on, as after `{\bf Compact} means`."""
    return isinstance(body[0], Text) and re.match(r" *[a-z,]", body[0].text) is not None


def _from_keys(context: Context, options: MappedText) -> tuple[Nodes, str]:
    keys = key_values(options.text)
    title = next(filter(None, map(keys.get, _TITLE_KEYS)), "")
    start = options.text.find(title)
    flow = context.read(context, options.slice(start, start + len(title)))
    return inlines(flow), keys.get("label", "")


def _upright(body: Flow) -> Flow:
    """A statement that is set in italics as a whole emphasises nothing by that."""
    shown = [node for node in body if not is_empty([node])]
    if shown and all(isinstance(node, Styled) and node.style == "emphasis" for node in shown):
        return [
            part
            for node in body
            for part in (node.children if isinstance(node, Styled) else (node,))
        ]
    return body


def _boxed(context: Context, use: Use, title: Nodes, label: str = "") -> Flow:
    """A box is the statement that its title or its first words name, else only a frame."""
    head = head_of(title, context.options.kinds)
    kind = kind_named(plain_text(title[-1:]).rpartition(" ")[2])
    if head is None and kind in ("theorem", "lemma", "law", "principle", "formula"):
        head = Head(kind, kind.capitalize(), title)
    if head is None and use.name == "exampleblock":
        head = Head("example", "Example", title)
    if head is None:
        body = list(with_run_in_statements(blocks(use.body), is_one=True))
        return [*apart(context, use._replace(body=styled(list(title), "strong"))), *body]
    label = label or next((note.text for note in notes(use.body, "label")), "")
    return [Statement(use.span, blocks(use.body), head.kind, head.name, head.title, label or None)]


def _box_with_keys(context: Context, use: Use) -> Flow:
    title, label = _from_keys(context, use.written[0]) if use.written[0] else ((), "")
    return _boxed(context, use, title, label)


def _block(context: Context, use: Use) -> Flow:
    return _boxed(context, use, inlines(use.arguments[0]))


def _restatable(context: Context, use: Use) -> Flow:
    environment = plain_text(inlines(use.arguments[1]))
    declared = context.setting.statements.get(environment) or StatementType(environment.title())
    kind = context.kind_of(environment, declared.name) or "remark"
    return _statement(kind, StatementType(declared.name, "[{{"), context, use)


ENVIRONMENTS = {
    **meanings("tcolorbox mdframed framed shaded leftbar", _box_with_keys, parsed="[", role="box"),
    **meanings("block alertblock exampleblock", _block, parsed="?", role="box"),
    **meanings("restatable restatable*", _restatable, parsed="[{{", role="statement"),
}
