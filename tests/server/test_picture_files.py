"""Designers' own pictures, as files."""

import io

import pytest
from PIL import Image

from conjury.cardfiles import format_of
from conjury.cardfiles.looks import UPLOADED_NAME
from conjury.engine.catalog import find_box
from conjury.engine.errors import CardFileError
from conjury.server.workshop.pictures import MAX_PICTURE_BYTES, cleaned, name_for, pictures_in


def picture(colour="red", size=(40, 20), mode="RGB", kind="PNG", **more):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **more)
    return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(cleaned(content, "mine")))


def test_a_photograph_comes_out_upright_small_and_without_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Ada Lovelace"})  # turned a quarter, and the artist
    photograph = picture(size=(1600, 800), kind="JPEG", exif=exif, comment="Ada Lovelace")

    assert opened(photograph).size == (600, 1200)
    assert b"Lovelace" in photograph and b"Lovelace" not in cleaned(photograph, "mine")


@pytest.mark.parametrize(
    ("content", "pixel"),
    [
        (picture((0, 255, 255, 0), mode="CMYK", kind="JPEG"), (255, 0, 0, 255)),
        (picture(32768, mode="I;16"), (128, 128, 128, 255)),
        (picture("red", mode="P"), (255, 0, 0, 255)),
        (picture((255, 0, 0, 128), mode="RGBA", kind="WEBP"), (255, 0, 0, 128)),
    ],
    ids=["cmyk", "16 bits", "palette", "transparent"],
)
def test_colours_are_kept(content, pixel):
    assert opened(content).convert("RGBA").getpixel((5, 5)) == pytest.approx(pixel, abs=4)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not a PNG, JPEG or WebP"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "is not a PNG, JPEG or WebP"),
        (picture()[:-25], "damaged or cut off"),
        (picture().ljust(MAX_PICTURE_BYTES + 1), "10 MB"),
        (picture(0, (5001, 5000), "1"), "25 megapixels"),
    ],
    ids=["empty", "svg", "cut off", "bytes", "pixels"],
)
def test_what_is_too_large_or_no_picture_is_refused(content, cause):
    with pytest.raises(CardFileError, match=cause):
        cleaned(content, "mine.png")


@pytest.mark.parametrize("file_name", ["Été (2).PNG", "稲妻.png", "../a b" * 30, ""])
def test_any_files_name_gives_one_fit_for_a_url_which_then_stays(file_name):
    name = name_for(content := cleaned(picture(), "mine"), file_name)

    assert UPLOADED_NAME.fullmatch(name)
    assert name_for(content, name) == name != name_for(cleaned(picture("blue"), "mine"), name)


def test_a_card_file_names_only_pictures_in_its_own_folder(tmp_path):
    (tmp_path / "set" / "art").mkdir(parents=True)
    for path in ("private.png", "set/art/owl.png"):
        (tmp_path / path).write_bytes(picture())
    (tmp_path / "set" / "link.png").symlink_to(tmp_path / "private.png")
    inside = ["art/owl.png", "art\\owl.png"]
    outside = ["../private.png", str(tmp_path / "private.png"), "link.png", "file:owl.png"]
    rows = [{"art": art} for art in [*inside, *outside, "none.png"]]

    pictures, faults = pictures_in(tmp_path / "set", format_of(find_box("wands")).open(rows).rows)

    assert list(pictures) == inside
    assert ["in the card file's folder" in fault for fault in faults] == [True] * 4 + [False]
    assert 'row 7, art: there is no file "none.png"' in faults[-1]
