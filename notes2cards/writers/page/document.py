"""The page's one HTML file, with its styles, scripts and fonts inside."""

import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from mimetypes import MimeTypes
from string import Template

import msgspec

from notes2cards.writers import note_type
from notes2cards.writers.page.contents import Contents

MARKER = '<meta name="generator" content="notes2cards">'

_SCRIPTS = (
    "dom", "typeset", "search", "views", "list", "page", "history", "keys", "print", "live", "start"
)  # fmt: skip
_MATHJAX_CREDIT = "/* MathJax 3, (c) The MathJax Consortium, Apache License 2.0; fonts inlined. */"
_TYPES = MimeTypes()  # Our own table: the system's differs from one computer to the next.
_TYPES.add_type("image/webp", ".webp")
_TYPES.add_type("font/woff", ".woff")


def document(contents: Contents | None) -> bytes:
    """Without `contents`, the page asks the server that it came from, and keeps asking."""
    setup, mathjax = _asset("mathjax.js"), _mathjax()
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    hashes = " ".join(
        f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"
        for code in (setup, mathjax, script)
    )
    server = "'self'" if contents is None else "'none'"
    data = {
        "front": note_type.FRONT_TEMPLATE,
        "back": note_type.BACK_TEMPLATE,
        "contents": contents,
    }
    page = Template(_asset("page.html")).substitute(
        marker=MARKER,
        policy=(
            f"default-src 'none'; script-src {hashes}; style-src 'unsafe-inline'; font-src data:; "
            f"img-src 'self' data:; connect-src {server}; base-uri 'none'; form-action 'none'"
        ),
        card_css=note_type.style_sheet(),
        page_css="".join(map(_asset, ("page.css", "items.css", "print.css"))),
        # JSON has `<` only in strings, where this spelling cannot end the element.
        data=msgspec.json.encode(data).decode().replace("<", r"\u003c"),
        setup=setup,
        mathjax=mathjax,
        script=script,
    )
    return page.encode()


def media_type(name: str) -> str:
    return _TYPES.guess_type(name)[0] or "application/octet-stream"


def data_url(name: str, content: bytes) -> str:
    return f"data:{media_type(name)};base64,{b64encode(content).decode()}"


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def _mathjax() -> str:
    folder = files("mathjax") / "static/mathjax/es5"
    fonts = folder / "output/chtml/fonts/woff-v2"
    return _MATHJAX_CREDIT + re.sub(
        r"%%URL%%/([\w-]+\.woff)",
        lambda font: data_url(font[1], (fonts / font[1]).read_bytes()),
        (folder / "tex-chtml-full.js").read_text("utf-8"),
    )
