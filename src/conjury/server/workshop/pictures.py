"""Designers' own pictures. Each is drawn anew, so that only its pixels reach a page."""

import io
import re
import unicodedata
import warnings
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path, PurePath

from PIL import Image, ImageOps, UnidentifiedImageError

from conjury.cardfiles import Row
from conjury.cardfiles.looks import ART, UPLOADED_NAME, is_picture_file
from conjury.engine.errors import CardFileError
from conjury.engine.wording import quoted

MAX_PICTURE_BYTES = 10 * 1024 * 1024
MAX_MEGAPIXELS = 25
LONGEST_SIDE = 1200  # pixels: a frame is some 700 wide at 300 dpi, and crops the picture
_LARGEST_PROFILE = 64 * 1024
_JPEG_START = b"\xff\xd8"


def cleaned(content: bytes, name: str) -> bytes:
    """Upright, scaled down and without metadata: a JPEG, or a WebP if it has transparent parts."""
    if len(content) > MAX_PICTURE_BYTES:
        raise CardFileError(too_large(name))
    too_many = CardFileError(
        f"{quoted(name)} is too large: the limit is {MAX_MEGAPIXELS} megapixels. Scale it down."
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP"])
            if image.width * image.height > MAX_MEGAPIXELS * 1e6:
                raise too_many
            return _encoded(image)
    except CardFileError:
        raise
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        raise CardFileError(f"{quoted(name)} is not a PNG, JPEG or WebP picture.") from None
    except Exception as error:  # Pillow's decoders raise many kinds
        raise CardFileError(f"{quoted(name)} is damaged or cut off. Save it again.") from error


def too_large(name: str) -> str:
    return f"{quoted(name)} is too large: the limit for a picture is {MAX_PICTURE_BYTES >> 20} MB."


def _encoded(image: Image.Image) -> bytes:
    profile = image.info.get("icc_profile") or b""
    if not image.mode.startswith("RGB") or len(profile) > _LARGEST_PROFILE:
        profile = b""
    image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # converting would clip it to white
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info.clear()
    file = io.BytesIO()
    if image.getchannel("A").getextrema() == (255, 255):
        image.convert("RGB").save(file, "JPEG", quality=90, subsampling=0, icc_profile=profile)
    else:
        image.save(file, "WEBP", quality=90, icc_profile=profile)
    return file.getvalue()


def media_type(picture: bytes) -> str:
    return "image/jpeg" if picture.startswith(_JPEG_START) else "image/webp"


def name_for(picture: bytes, file_name: str) -> str:
    """What a server calls it: a name that no other picture can take, and that a URL can hold."""
    known = UPLOADED_NAME.fullmatch(file_name)
    stem = known[1] if known else PurePath(file_name).stem
    letters = unicodedata.normalize("NFKD", stem.lower()).encode("ascii", "ignore").decode()
    words = "-".join(re.findall(r"[a-z0-9]+", letters))[:40].rstrip("-") or "picture"
    ending = "jpg" if picture.startswith(_JPEG_START) else "webp"
    return f"{words}-{sha256(picture).hexdigest()[:16]}.{ending}"


def pictures_in(folder: Path, rows: Iterable[Row]) -> tuple[dict[str, bytes], list[str]]:
    """The pictures that the rows name, by their `art` cells, and the faults of the others."""
    first_rows: dict[str, Row] = {}
    for row in rows:
        if is_picture_file(art := row.cells.get(ART, "")):
            first_rows.setdefault(art, row)
    pictures, faults = {}, []
    for art, row in first_rows.items():
        try:
            pictures[art] = cleaned(_read(folder.resolve(), art), art)
        except CardFileError as error:
            faults.append(f"{row.place}, {ART}: {error}")
    return pictures, faults


def _read(folder: Path, art: str) -> bytes:
    """A card file may be a stranger's, so it can name nothing outside its own folder."""
    name = art.replace("\\", "/")
    outside = CardFileError(f"{quoted(art)} must be a file in the card file's folder, or below it.")
    if ":" in name or name.startswith("/"):
        raise outside
    try:
        path = (folder / name).resolve()
        if not path.is_relative_to(folder):
            raise outside
        if not path.is_file():
            raise CardFileError(f"there is no file {quoted(art)} beside the card file.")
        with path.open("rb") as file:
            return file.read(MAX_PICTURE_BYTES + 1)
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CardFileError(f"{quoted(art)} cannot be read: {cause}.") from error
