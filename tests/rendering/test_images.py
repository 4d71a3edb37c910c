import io
import shutil
from pathlib import Path

import pytest
from PIL import ExifTags
from PIL import Image as Pixels

from notes2cards.media import images
from notes2cards.model.nodes import Image
from tests.support.notes import write_files
from tests.support.rendering import SPAN


def encoded(format_, colour="red", size=(8, 4), **options):
    file = io.BytesIO()
    Pixels.new("RGB", size, colour).save(file, format_, **options)
    return file.getvalue()


@pytest.fixture
def packed(root, store):
    def pack(name, content, page=1):
        write_files(root, {name: content})
        return store.picture(Image(SPAN, name, name, page=page))

    return pack


def colour_of(media):
    return Pixels.open(media.file).convert("RGB").getpixel((2, 2))


def test_pictures_are_named_by_content_and_kept_as_they_are(packed):
    red, blue = encoded("PNG"), encoded("PNG", "blue")
    one, other, copy = packed("a/f.png", red), packed("b/f.png", blue), packed("_é 1.JPG", red)
    assert one.name == copy.name != other.name
    assert copy.name.endswith(".png") and Path(copy.file).read_bytes() == red


@pytest.mark.parametrize("format_", ["BMP", "TIFF", "PDF"])
def test_other_formats_become_png(packed, format_):
    media = packed(f"f.{format_}", encoded(format_))
    assert media.name.endswith(".png") and colour_of(media) == pytest.approx((255, 0, 0), abs=4)


def test_the_named_page_of_a_pdf_is_shown(packed, store):
    content = encoded("PDF", save_all=True, append_images=[Pixels.new("RGB", (8, 4), "blue")])
    assert colour_of(packed("f.pdf", content, page=2))[2] > 250
    assert packed("f.pdf", content, page=3) is None
    assert "no page 3" in store.diagnostics[0].message


EPS = "%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n0 0 1 setrgbcolor 0 0 9 9 rectfill\n"


@pytest.mark.skipif(not shutil.which("gs"), reason="Ghostscript is not on PATH")
def test_eps_is_converted(packed):
    assert colour_of(packed("f.eps", EPS)) == (0, 0, 255)


def test_eps_without_ghostscript_says_what_to_install(packed, store, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert packed("f.eps", EPS) is None
    assert "install Ghostscript" in store.diagnostics[0].message


def test_a_photograph_loses_its_location_but_stays_upright(packed):
    exif = Pixels.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    photograph = Pixels.open(packed("board.jpg", encoded("JPEG", exif=exif)).file)
    assert (photograph.size, dict(photograph.getexif())) == ((4, 8), {})


def test_a_large_picture_is_scaled_down_and_a_vast_one_refused(packed, store, monkeypatch):
    assert Pixels.open(packed("a.png", encoded("PNG", size=(6000, 10))).file).size == (3000, 5)
    monkeypatch.setattr(images, "MAX_PIXELS", 31)
    assert packed("b.png", encoded("PNG")) is None
    assert "limit of 31 pixels" in store.diagnostics[0].message


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.png", b""),
        ("a.png", encoded("PNG")[:50]),
        ("a.jpg", b"version 1 of a pointer to a large file"),
        ("a.pdf", b"%PDF-1.4 and no more"),
        ("a.svg", b"<svg><g></svg>"),
        ("a.svg", b"<html/>"),
        ("a.svg", b"<svg>" + b"<g>" * 5000 + b"</g>" * 5000 + b"</svg>"),
    ],
    ids=range(7),
)
def test_a_damaged_picture_is_reported_once(packed, store, name, content):
    assert packed(name, content) is packed(name, content) is None
    assert [(d.code, d.span) for d in store.diagnostics] == [("unusable-image", SPAN)]


def test_svg_keeps_its_drawing_and_nothing_that_runs_calls_or_tells(packed, reviewer):
    media = packed(
        "f.svg",
        """<?xml version="1.0"?><!-- BAD --><svg xmlns="http://www.w3.org/2000/svg" onload="BAD()"
        xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:editor="urn:editor" editor:file="/BAD"
        width="9" height="9"><metadata>BAD</metadata><script>BAD()</script>
        <style>@import "BAD.css"; path { fill: url(https://BAD.example/) }</style>
        <defs><rect id="r" width="9" height="9" fill="url(#paint)"/></defs><use xlink:href="#r"/>
        <a href="javascript:BAD()"><text>label</text></a><image href="file:///BAD.png"/>
        <set attributeName="href" to="BAD"/><foreignObject>
        <iframe xmlns="http://www.w3.org/1999/xhtml" src="BAD"/></foreignObject></svg>""",
    )
    content = Path(media.file).read_text()
    assert "BAD" not in content
    assert all(kept in content for kept in ('href="#r"', "url(#paint)", "label"))
    file = Path(media.file)
    assert reviewer.show([f'<img src="{file.name}">'], media=file.parent)[0].faults == []
