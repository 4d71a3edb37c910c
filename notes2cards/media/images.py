"""Image files, in a form that every Anki client shows and that is safe to share."""

import warnings
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote_to_bytes

from PIL import ExifTags, Image, ImageOps

from notes2cards.media.files import CannotShowError, fingerprint, keep, named
from notes2cards.media.svg import clean_svg
from notes2cards.model.entry import MediaFile
from notes2cards.model.errors import MAX_FILE_BYTES

MAX_PIXELS = 80_000_000
LONGEST_SIDE = 3_000
"""In pixels. A larger picture only slows down syncing."""
_SHOWN_AS_THEY_ARE = {"PNG": ".png", "JPEG": ".jpg", "GIF": ".gif", "WEBP": ".webp"}
_READABLE = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "TIFF", "ICO", "PPM", "JPEG2000")
_PDF_SCALE = 3
_PDF_LONGEST_SIDE = 1_600


def displayable(file: Path, page: int, cache_dir: Path) -> MediaFile:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise CannotShowError(f"it is past the limit of {MAX_FILE_BYTES:,} bytes")
        content = file.read_bytes()
    except OSError as error:
        raise CannotShowError(error.strerror) from error
    converted, suffix = _converted(content, file.suffix.lower(), page)
    if converted is content:
        return named(content, suffix, file)
    return _kept(converted, suffix, cache_dir)


def decoded(url: str, cache_dir: Path) -> MediaFile:
    """The picture in a `data:` URL."""
    header, _, text = url.partition(",")
    header, content = header.lower(), unquote_to_bytes(text)
    try:
        content = b64decode(content) if header.endswith(";base64") else content
    except ValueError as error:
        raise CannotShowError("it is damaged") from error
    return _kept(*_converted(content, ".svg" if "/svg" in header else "", 1), cache_dir)


def _kept(content: bytes, suffix: str, cache_dir: Path) -> MediaFile:
    file = cache_dir / (fingerprint(content) + suffix)
    keep(content, file)
    return named(content, suffix, file)


def _converted(content: bytes, suffix: str, page: int) -> tuple[bytes, str]:
    if suffix == ".svg":
        return clean_svg(content), ".svg"
    if suffix in (".eps", ".ps"):
        from notes2cards.media.programs import postscript_to_pdf

        content = postscript_to_pdf(content)
    if content.startswith(b"%PDF"):
        return _pdf_page(content, page), ".png"
    try:
        with warnings.catch_warnings(action="ignore"):
            return _raster(content)
    except (OSError, ValueError, SyntaxError, RuntimeError, Image.DecompressionBombError) as error:
        raise CannotShowError("it is damaged, or in a format that Anki cannot show") from error


def _raster(content: bytes) -> tuple[bytes, str]:
    image = Image.open(BytesIO(content), formats=_READABLE)
    if image.width * image.height > MAX_PIXELS:
        raise CannotShowError(f"it is past the limit of {MAX_PIXELS:,} pixels")
    suffix = _SHOWN_AS_THEY_ARE.get(image.format or "")
    # A photograph of a blackboard may record where it was taken.
    is_located = "exif" in image.info and ExifTags.IFD.GPSInfo in image.getexif()
    if suffix and not is_located and max(image.size) <= LONGEST_SIDE:
        Image.open(BytesIO(content), formats=_READABLE).verify()
        return content, suffix
    is_photograph = image.format in ("JPEG", "MPO")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright = ImageOps.exif_transpose(image).convert("RGB" if is_photograph else "RGBA")
    return (_saved(upright, "JPEG"), ".jpg") if is_photograph else (_saved(upright, "PNG"), ".png")


def _saved(image: Image.Image, format_: str) -> bytes:
    image.info.clear()
    output = BytesIO()
    image.save(output, format_, quality=88)
    return output.getvalue()


def _pdf_page(content: bytes, number: int) -> bytes:
    import pypdfium2

    try:
        page = pypdfium2.PdfDocument(content)[number - 1]
        scale = min(_PDF_SCALE, _PDF_LONGEST_SIDE / max(*page.get_size(), 1))
        return _saved(page.render(scale=scale).to_pil(), "PNG")
    except (pypdfium2.PdfiumError, ValueError) as error:
        raise CannotShowError(f"it is damaged or locked, or has no page {number}") from error
