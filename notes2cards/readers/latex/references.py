r"""`\ref` and its relatives.

A theorem's number would mean nothing on a card, and would change whenever one is added above it.
So a reference gives the title of what it names or, failing that, the words of its label.
"""

import re

from notes2cards.model.kind_names import kind_named
from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Embed, Footnote, Link, Nodes, Text
from notes2cards.model.source import Span
from notes2cards.model.tree import plain_text
from notes2cards.readers.flow import Flow, blocks, inlines
from notes2cards.readers.latex.context import Context, Use, meanings
from notes2cards.readers.latex.labels import LABEL, REFERENCE, Target, target_of
from notes2cards.readers.latex.lists import marker_of, template_in, usual_template
from notes2cards.readers.latex.symbols import letters_of

_NAMING = frozenset({"cref", "Cref", "autoref", "Autoref", "vref", "Vref", "thref", "fullref"})
_PREFIX = re.compile(r"^(?:[A-Za-z]+:|(?:eqn?|thm|lem|prop|cor|defn?|sec|fig|ex)[-_.])(?=.)")
_PLACES = re.compile(r"part|chapter|section|figure|table")
_IN_FORMULA = re.compile(rf"{REFERENCE.pattern}|{LABEL.pattern}")


def _target(context: Context, name: str) -> Target | None:
    own = context.labels.targets
    found = own.get(name) or own.get(name.partition(":")[2])
    if found is None and context.resolver.find(context.main):
        found = context.resolver.fact(target_of, context.main, name)
    return found


def _words(name: str) -> str:
    return " ".join(re.sub(r"[-_:\\{}$%#&^~]", " ", _PREFIX.sub("", name)).split()) or "*"


def _short_name(context: Context, name: str, target: Target | None, position: int) -> str:
    """What stands between the parentheses, for an item or an equation."""
    if target and target.environment.startswith("item "):
        template = template_in(target.text) or usual_template(context, int(target.environment[5:]))
        marker = letters_of(target.tag) or marker_of(template, target.number)
        return marker.strip("(). ") or str(target.number)
    if target and target.tag:
        return target.tag
    if target and target.number and context.labels.is_near(name, position):
        return str(target.number)
    return _words(name)


def _read(context: Context, tex: str, span: Span) -> Flow:
    # A title that holds a reference in turn keeps only its words.
    return context.aside(REFERENCE.sub(lambda use: _words(use[1]), tex), span)


def _noun(context: Context, name: str, target: Target | None) -> str:
    environment = target.environment if target else name.partition(":")[0]
    if declared := context.setting.statements.get(environment):
        return declared.name
    place = _PLACES.search(environment)
    return (place[0] if place else context.kind_of(environment) or "").capitalize()


def _mention(context: Context, use: Use, name: str) -> Flow:
    span, target = use.span, _target(context, name)
    if (target and (target.number or target.tag)) or use.name == "eqref":
        short = inlines(_read(context, _short_name(context, name, target, use.position), span))
        bare = use.name == "ref" and context.labels.text[use.position - 1 : use.position] == "("
        shown = short if bare else (Text(span, "("), *short, Text(span, ")"))
        return [Link(span, inlines(list(shown))), *_equation(context, use, name, target)]
    title = inlines(_read(context, target.text, span)) if target else ()
    noun = _noun(context, name, target) if use.name in _NAMING else ""
    if title and use.name not in ("ref", "pageref") and (not noun or kind_named(plain_text(title))):
        return [Link(span, title)]
    shown = (
        (Text(span, "“"), *title, Text(span, "”")) if title else (Text(span, f"({_words(name)})"),)
    )
    link = Link(span, inlines(list(shown)))
    return [Text(span, noun + " "), link] if noun else [link]


def _equation(context: Context, use: Use, name: str, target: Target | None) -> Nodes:
    """An equation that is not on the card comes along in a footnote."""
    if not (target and target.environment == "equation" and target.text and context.in_card):
        return ()
    if context.labels.is_near(name, use.position):
        return ()
    tex = (
        rf"\begin{{align*}}{target.text}\end{{align*}}"
        if "&" in target.text
        else rf"\[{target.text}\]"
    )
    formula = blocks(_read(context, tex, use.span))
    return (Footnote(use.span, (Embed(use.span, formula),)),) if formula else ()


def _reference(context: Context, use: Use) -> Flow:
    flow: Flow = []
    for names in use.raw[1:]:
        for name in names.split(",")[:20] if use.name.lower() == "cref" else [names]:
            flow += [Text(use.span, "–" if len(use.raw) > 2 else ", ")] if flow else []
            flow += _mention(context, use, name.strip())
    return flow


def resolve_in_formula(tex: MappedText, position: int, context: Context) -> MappedText:
    """Name what a formula refers to, and number the equations that are referred to nearby."""

    def resolved(use: re.Match[str]) -> str:
        name = (use[1] or use[2] or "").strip()
        if use[1] is None:
            target = (
                context.labels.targets.get(name) if name in context.labels.referred_to else None
            )
            return (
                rf"\tag{{{target.number}}}" if target and target.number and not target.tag else ""
            )
        target = _target(context, name)
        is_titled = target and target.text and not (target.number or target.tag)
        words = letters_of(target.text) if target and is_titled else ""
        return rf"\text{{({words or _short_name(context, name, target, position)})}}"

    return tex.sub(_IN_FORMULA, resolved)


COMMANDS = {
    **meanings("ref eqref pageref nameref Nameref labelcref subref", _reference, "s m"),
    **meanings(" ".join(_NAMING), _reference, "s m"),
    **meanings("crefrange Crefrange", _reference, "s m m"),
}
