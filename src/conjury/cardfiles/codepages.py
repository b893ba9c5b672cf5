"""Telling which old encoding a file is in, from the few cells that are not ASCII.

A card file is nearly all ASCII, which leaves a statistical detector too little to go on. So each
encoding is first asked whether it makes words of those cells, and the detector only breaks ties.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from conjury.engine.errors import CardFileError
from conjury.engine.wording import listed, quoted

_SAMPLED = 4000  # bytes
_CLEAR_LEAD = 0.15  # in the detector's coherence, from 0 to 1
_ADVICE = 'Save it as UTF-8 ("CSV UTF-8" in Excel), or as xlsx.'

_WESTERN = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíóúñü", "àáâãçéêíóôõú", "àèéìíòóùúçïü", "åäöæøé")
_ICELANDIC = "áðéíóúýþæö"
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž")
_TURKISH = "çğıi̇öşüâîû"
_BALTIC = ("ąčęėįšųūž", "āčēģīķļņšūž", "äõöüšž")
_WORD = re.compile(r"[^\W\d_²³¹¼½¾ªºµ]+")
# Signs that no word has inside it or at its start, and that hardly a card has at all.
_ODD_SIGN = re.compile(
    r"[\x80-\x9f‡ˆ˜‰¤¦¨¬¯¸˘˙˚˛˝ˇ∂∏∑∫≈◊√∆\ue000-\uf8ff\u2310-\u25ff]"
    r"|[^\W\d_][¡¿£¥§©®±²³¶¹¼½¾ªº‚„†‹›«»“”™°÷€¢≠≤≥∞]+[^\W\d_]|[a-z][–—][a-z]\b"
    r"|(?<!\S)[³¹¼½¾®™±£¥€†][a-z]{2}"
)


@dataclass(frozen=True)
class Codepage:
    codec: str
    title: str
    spells: Callable[[str], bool]  # whether a word with letters outside ASCII could be one


def _cased(word: str) -> bool:
    """`Éclair`, `ÉCLAIR` and `FireÉclair`, but not `CafŽ` or `éCLAIR`."""
    if word.replace("ß", "").isupper():
        return True
    inner = [at for at, letter in enumerate(word) if at and letter.isupper()]
    return all(word[at].isascii() and word[at + 1 : at + 2].islower() for at in inner)


def _latin(*alphabets: str) -> Callable[[str], bool]:
    def spells(word: str) -> bool:
        accents = "".join(letter for letter in word.lower() if not letter.isascii())
        mostly_plain = len(accents) <= max(2, 0.6 * len(word))
        return mostly_plain and _cased(word) and any(set(accents) <= set(a) for a in alphabets)

    return spells


def _written(pattern: str) -> Callable[[str], bool]:
    return lambda word: bool(re.fullmatch(pattern, word.lower())) and _cased(word)


def _common(codec: str, *spans: tuple[int, int]) -> Callable[[str], bool]:
    """Words of the everyday characters, which each of these encodings keeps in blocks."""

    def spells(word: str) -> bool:
        if any(
            a.islower() != b.islower() and a.isascii() != b.isascii() for a, b in pairwise(word)
        ):
            return False
        codes = [int.from_bytes(c.encode(codec)) for c in word if not c.isascii()]
        everyday = sum(any(low <= code <= high for low, high in spans) for code in codes)
        return everyday >= 0.75 * len(codes)

    return spells


def _western(word: str) -> bool:
    """`Škoda` passes, but not `Zšgern` from a Mac, nor Turkish read as Icelandic."""
    if word[0] in "ŠŽ":
        return _latin("šžáéíóúýäöõü")(word)
    return _latin(*_WESTERN, _ICELANDIC)(word) and not re.search(r".þ|ý.*ý", word)


def _strictly_western(word: str) -> bool:
    return _latin(*_WESTERN)(word) and not re.search(r"ç[b-df-np-tv-z]|ù.", word)


def _blocks(first: int, last: int) -> list[tuple[int, int]]:
    return [(lead << 8 | 0xA1, lead << 8 | 0xFE) for lead in range(first, last + 1)]


_CYRILLIC = _written(r"[вксзйб]|(?![ьыъ])(?=.*[аеёиоуыэюяіїєъ])[а-яёіїєґў]+")
UTF_8 = Codepage("utf-8-sig", "UTF-8", lambda word: True)
WINDOWS = Codepage("cp1252", "Windows-1252", _western)
_INVENTED = Codepage("cp1252", "Windows-1252", _latin("".join(_WESTERN)))  # as in "Ëlfør"
MAC = Codepage("mac_roman", "Mac Roman", _strictly_western)
_OTHERS = (
    MAC,
    Codepage("cp850", "DOS Western", _strictly_western),
    Codepage("cp1250", "Windows Central European", _latin(*_CENTRAL, "äöüßé")),
    Codepage("cp1254", "Windows Turkish", _latin(_TURKISH)),
    Codepage("cp1257", "Windows Baltic", _latin(*_BALTIC)),
    Codepage("cp1251", "Windows Cyrillic", _CYRILLIC),
    Codepage("mac_cyrillic", "Mac Cyrillic", _CYRILLIC),
    Codepage(
        "cp1253",
        "Windows Greek",
        _written(r"[α-ωϊϋ]*[άέήίόύώΐΰ][α-ωϊϋ]*|(?=.*[αεηιουω])[α-ω]{1,3}"),
    ),
    Codepage("cp1255", "Windows Hebrew", _written(r"(?:(?![ךםןףץ])[א-ת])+[א-ת]")),
    Codepage("cp1256", "Windows Arabic", _written(r"(?:(?![ةى])[ء-يپچژکگ])+[ء-يپچژکگ]")),
    Codepage("cp932", "Shift JIS", _common("cp932", (0x8152, 0x8396), (0x889F, 0x9872))),
    Codepage("gbk", "GBK", _common("gbk", *_blocks(0xB0, 0xD7))),
    Codepage("cp950", "Big5", _common("cp950", (0xA440, 0xC67E))),
    Codepage("cp949", "Windows Korean", _common("cp949", *_blocks(0xB0, 0xC8))),
)


def choose_codepage(cells: Mapping[bytes, int], name: str, only_cr: bool) -> Codepage:
    """`cells` gives each cell's row. Lines that end in a lone CR point to an old Mac.

    Windows-1252 stands unless it makes nonsense of the cells and another encoding does not.
    """
    in_order = sorted(cells, key=cells.__getitem__)
    older = [cell for cell in in_order if cell.decode("utf-8", "ignore").encode() != cell]
    if in_order and not older:  # the stray bytes are in a title, or a column of notes
        return UTF_8
    if older and 2 * len(older) <= len(in_order):
        raise CardFileError(
            f"{name} mixes UTF-8 with another encoding, first in row {cells[older[0]]}. "
            "Type that row's accents again, and save it as UTF-8."
        )
    sample = b"\n".join(_first(in_order))
    if only_cr and _oddities(sample.replace(b"\x92", b"'"), MAC) == 0 and _has_mac_letters(sample):
        return MAC
    western = _oddities(sample, WINDOWS)
    if western == 0 or (western == 1 and _oddities(sample, _INVENTED) == 0):
        return WINDOWS
    odd = {other: count for other in _OTHERS if (count := _oddities(sample, other)) is not None}
    allowed = len(sample.split()) // 8  # invented names break rules now and then
    least = min(odd.values(), default=allowed + 1)
    if least > allowed or (western is not None and western <= least):
        if western is None or (western > 2 and _is_mostly_foreign(sample)):
            raise CardFileError(f"{name} is not text in an encoding that can be told. {_ADVICE}")
        return WINDOWS
    fitting = [page for page in odd if odd[page] == least]
    readings = {sample.decode(page.codec): page for page in reversed(fitting)}
    if len(readings) == 1:
        return fitting[0]
    if page := _likeliest(sample, list(readings.values())):
        return page
    raise _undecided(in_order, cells, fitting, name)


def _first(cells: Iterable[bytes]) -> Iterable[bytes]:
    size = 0
    for cell in cells:
        if size < _SAMPLED:
            yield cell if len(cell) < _SAMPLED else cell[:_SAMPLED].rpartition(b" ")[0]
        size += len(cell)


def _is_mostly_foreign(sample: bytes) -> bool:
    """As text in another script is, and names with accents never are."""
    return 3 * sum(byte >= 0x80 for byte in sample) > 2 * len(b"".join(sample.split()))


def _has_mac_letters(sample: bytes) -> bool:
    """Other than the byte that is an apostrophe on Windows."""
    return any(0x80 <= byte < 0xA0 and byte != 0x92 for byte in sample)


def _oddities(sample: bytes, page: Codepage) -> int | None:
    """How many words and signs make no sense in this encoding. `None` if it has no such bytes."""
    try:
        text = unicodedata.normalize("NFC", sample.decode(page.codec))
        words = [word for word in _WORD.findall(text) if not word.isascii()]
        odd = sum(not page.spells(word) for word in words)
    except UnicodeError:
        return None
    return odd + len(_ODD_SIGN.findall(text)) + (page is not WINDOWS and not words)


def _likeliest(sample: bytes, pages: list[Codepage]) -> Codepage | None:
    from charset_normalizer import from_bytes

    def coherence(page: Codepage) -> float:
        match = from_bytes(sample, cp_isolation=[page.codec], enable_fallback=False).best()
        return match.coherence if match else 0.0

    scores = sorted(((coherence(page), at) for at, page in enumerate(pages)), reverse=True)
    return pages[scores[0][1]] if scores[0][0] - scores[1][0] >= _CLEAR_LEAD else None


def _undecided(
    in_order: list[bytes], rows: Mapping[bytes, int], pages: list[Codepage], name: str
) -> CardFileError:
    def readings(cell: bytes) -> dict[str, Codepage]:
        return {cell.decode(page.codec, "replace"): page for page in reversed(pages)}

    cell = max(in_order[:20], key=lambda cell: len(readings(cell)))
    choices = [f"{quoted(text)} ({page.title})" for text, page in readings(cell).items()]
    return CardFileError(
        f"{name} is in an old encoding that cannot be told: "
        f"row {rows[cell]} may say {listed(choices, 'or')}. {_ADVICE}"
    )
