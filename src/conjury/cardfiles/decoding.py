"""From a text file's bytes to its text."""

import codecs

from conjury.engine.errors import CardFileError
from conjury.engine.wording import quoted

# What a page offers, by Python's names. The library and the terminal take its other names too.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western)",
    "mac-roman": "Mac Roman (Western)",
    "cp850": "DOS 850 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "koi8-r": "KOI8-R (Cyrillic)",
    "mac-cyrillic": "Mac Cyrillic",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp874": "Windows-874 (Thai)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GBK (Simplified Chinese)",
    "cp950": "Big5 (Traditional Chinese)",
    "cp949": "Windows-949 (Korean)",
}
# A card file has few letters outside ASCII to judge by. With more single-byte encodings to choose
# from, some files in Windows-1252 would be misread: "Déjà vu" as Cyrillic, "Città" as Baltic.
_DETECTED = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp932", "gb18030", "cp950", "cp949"),
)
_NOT_FOR_FILES = ("idna", "punycode")  # they take minutes over a long text


def decode(content: bytes, name: str, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a note of its encoding unless that is Unicode."""
    codec = _named(encoding) if encoding else _detected(content, name)
    title = ENCODINGS.get(codec, codec.upper())
    try:
        text = content.decode(codec)
    except UnicodeError as error:
        raise CardFileError(
            f"{name} is cut off, or is not in {title}. Name its encoding, or save it as xlsx."
        ) from error
    if codec.startswith("utf") or text.isascii():
        return text, []
    advice = "" if encoding else " If its letters look wrong, name its encoding."
    return text, [f"{name} was read as {title}.{advice}"]


def _detected(content: bytes, name: str) -> str:
    import chardet  # slow to import

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_DETECTED)
    if found["encoding"] is None:
        raise CardFileError(f"{name} is not a text file. Save the sheet as CSV or xlsx.")
    return codecs.lookup(found["encoding"]).name


def _named(encoding: str) -> str:
    try:
        codec = codecs.lookup(encoding).name
        "".encode(codec)  # which refuses a codec that is not for text, such as zip
    except (LookupError, ValueError, TypeError):
        codec = ""
    if not codec or codec in _NOT_FOR_FILES:
        raise CardFileError(
            f"{quoted(encoding)} is not an encoding. Name one such as windows-1250 or mac-roman."
        )
    return codec
