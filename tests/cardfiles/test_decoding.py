"""Text files in each encoding, detected or named."""

import pytest

import conjury
from conjury.cardfiles import CardFile, read_sheet
from conjury.cardfiles.decoding import ENCODINGS
from conjury.engine.errors import CardFileError

COLUMNS = ("id", "name", "kind", "copies", "target", "effects")
WESTERN = [
    *("Éclair", "Größe", "¡Olé!", "São João", "Smörgåsbord", "Þór", "Škoda", "Mötley Crüe"),
    *("Witch’s Brew", "Zap™", "½ Life", "fire–ball", "“Hex”", "x²", "£10", "µ Zap", "Ëlfør"),
    *("Città", "Déjà vu", "Façade", "Åska", "Naïve", "Dýr", "Piñata", "Guð", "È", "5 €", "Cœur"),
    *("Fléau", "L’Étoile", "Château", "Glück"),
]
RUSSIAN = ["Молния", "Огненный шар", "Буря"]
NAMED = {
    **dict.fromkeys(["cp1251", "koi8-r", "mac-cyrillic"], RUSSIAN),
    "cp1253": ["Αστραπή", "Φωτιά", "Κατάρα"],
    "cp874": ["ฟ้าผ่า", "ลูกไฟ", "คำสาป"],
    "cp932": ["稲妻", "ファイアボール", "鏡の魔法"],
    **dict.fromkeys(["utf-8", "utf-16", "cp1252"], WESTERN),
    "mac-roman": ["Éclair", "Tempête", "Zögern", "Señor"],
    "cp850": ["Blitzschläge", "Rückstoß", "Größe"],
    "cp1250": ["Błysk", "Zaklęcie", "Klątwa"],
    "cp1257": ["Žaibas", "Ąžuolas"],
    "cp1254": ["Şimşek", "Ateş topu", "Fırtına", "Dağ", "İyileşme"],
    "cp1255": ["ברק", "כדור אש"],
    "cp1256": ["كرة النار", "عاصفة", "لعنة"],
    "gb18030": ["闪电", "治疗术", "诅咒"],
    "cp950": ["閃電", "治療術", "詛咒"],
    "cp949": ["번개", "치유의 빛", "저주"],
}


def saved(names, encoding):
    rows = [f"c{number},{name},spell,20,all,skip" for number, name in enumerate(names)]
    return "\r\n".join([",".join(COLUMNS), *rows]).encode(encoding)


def names_in(source):
    return [row["name"] for row in read_sheet(source, COLUMNS).check()]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_unicode_and_windows_1252_come_out_right_however_few_the_accents(encoding):
    for names in [*([name] for name in WESTERN), WESTERN]:
        for plain in ([], ["Fire Ball"] * 100):
            assert names_in(saved(plain + names, encoding)) == plain + names


def test_every_sign_of_windows_1252_comes_out_right_by_itself():
    for sign in bytes(range(128, 256)).decode("cp1252", "ignore").replace("\xa0", ""):
        for name in (f"Za{sign}p", f"Zap {sign}"):
            assert names_in(saved([name], "cp1252")) == [name]


@pytest.mark.parametrize("encoding", ["cp932", "gb18030", "cp950", "cp949"])
def test_east_asian_encodings_are_detected(encoding):
    assert names_in(saved(NAMED[encoding], encoding)) == NAMED[encoding]


def test_a_program_that_asks_for_no_notes_has_them_logged(caplog):
    conjury.load("wands", cards=saved(["Éclair"], "cp1252"))

    assert "read as Windows-1252" in caplog.text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_comes_out_right_once_named(encoding):
    assert names_in(CardFile(saved(NAMED[encoding], encoding), encoding)) == NAMED[encoding]


def test_the_encoding_is_told_unless_it_is_unicode():
    def notes(*file):
        return read_sheet(CardFile(*file), COLUMNS).notes

    assert "read as Windows-1252 (Western). If its" in notes(saved(["Éclair"], "cp1252"))[0]
    assert notes(saved(["Błysk"], "cp1250"), "Windows-1250") == [
        "The card file was read as Windows-1250 (Central European)."
    ]
    assert notes(saved(["Zap"], "ascii")) == notes(saved(["Éclair"], "utf-16")) == []


@pytest.mark.parametrize("encoding", ["klingon", "zip", "punycode", "\0", 8])
def test_what_is_no_encoding_is_refused(encoding):
    with pytest.raises(CardFileError, match="is not an encoding"):
        names_in(CardFile(saved(["Zap"], "ascii"), encoding))


def test_a_named_encoding_that_does_not_fit_is_refused():
    with pytest.raises(CardFileError, match="is not in UTF-8"):
        names_in(CardFile(saved(["Éclair"], "cp1252"), "utf8"))
