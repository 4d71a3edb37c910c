"""SVG with nothing in it that runs, calls a server, or tells about the author's machine."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from notes2cards.media.files import CannotShowError

SVG = "{http://www.w3.org/2000/svg}"
XLINK = "{http://www.w3.org/1999/xlink}"
_XHTML = "{http://www.w3.org/1999/xhtml}"
_XML = "{http://www.w3.org/XML/1998/namespace}"

_DRAWING = """
    svg g defs symbol use switch a style path rect circle ellipse line polyline polygon text tspan
    textPath image marker pattern clipPath mask linearGradient radialGradient stop filter
    foreignObject feBlend feColorMatrix feComponentTransfer feComposite feDropShadow feFlood feFuncA
    feFuncB feFuncG feFuncR feGaussianBlur feMerge feMergeNode feMorphology feOffset
"""
_LABELS = "div span p b i u em strong sub sup br font"
_ELEMENTS = {SVG + name for name in _DRAWING.split()} | {_XHTML + name for name in _LABELS.split()}
_OUTSIDE_IN_STYLE = re.compile(
    r"""(?i)\\|@import[^;]*;?|(?:image-set|url)\((?!\s*['"]?\s*(?:#|data:))[^)]*\)?"""
)
# `content` is where draw.io keeps the whole editable file.
_PRIVATE_ATTRIBUTES = ("on", "data-", "content", "src", "ping", _XML + "base")

ElementTree.register_namespace("xlink", XLINK[1:-1])


def clean_svg(content: bytes) -> bytes:
    return serialise(parse_clean(content))


def parse_clean(content: bytes) -> Element:
    try:
        root = ElementTree.fromstring(content.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise CannotShowError(f"it is not valid SVG ({error})") from error
    if root.tag not in ("svg", SVG + "svg"):
        raise CannotShowError("it is not SVG")
    for element in root.iter():
        _clean(element)
    return root


def serialise(root: Element) -> bytes:
    for element in root.iter():
        element.tag = element.tag.removeprefix(SVG)
    root.set("xmlns", SVG[1:-1])
    try:
        return ElementTree.tostring(root, encoding="unicode").encode()
    except RecursionError as error:
        raise CannotShowError("its elements are nested too deeply") from error


def _qualified(tag: str) -> str:
    return tag if tag.startswith("{") else SVG + tag


def _clean(element: Element) -> None:
    element.tag = _qualified(element.tag)
    element[:] = [child for child in element if _qualified(child.tag) in _ELEMENTS]
    if element.tag == SVG + "style":
        element.text = _local_style("".join(element.itertext()))
        del element[:]
    element.attrib = {
        name: value if name.endswith("href") else _local_style(value)
        for name, value in element.attrib.items()
        if _is_harmless(element.tag, name, value)
    }


def _local_style(style: str) -> str:
    # What is cut out leaves a space, so that the rest cannot close up into a new address.
    return _OUTSIDE_IN_STYLE.sub(" ", style)


def _is_harmless(tag: str, name: str, value: str) -> bool:
    if name in ("href", XLINK + "href"):
        return value.lstrip().startswith("data:image/" if tag == SVG + "image" else "#")
    is_foreign = name.startswith("{") and not name.startswith(_XML)
    return not is_foreign and not name.lower().startswith(_PRIVATE_ATTRIBUTES)
