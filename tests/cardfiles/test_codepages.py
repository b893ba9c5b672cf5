"""Text files that do not say their encoding."""

import pytest

from conjury.cardfiles import read_sheet
from conjury.engine.errors import CardFileError

COLUMNS = ("id", "name")


def saved(names, encoding, newline="\r\n"):
    lines = ["id,name", *(f"c{number},{name}" for number, name in enumerate(names))]
    return newline.join(lines).encode(encoding)


def names_in(content):
    return [row["name"] for row in read_sheet(content, COLUMNS).check()]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("mac_roman", ["Éclair", "Tempête", "Météore"]),
        ("mac_roman", ["Zögern", "Blitzschläge", "Größe", "Verwünschung"]),
        ("mac_roman", ["Poción", "Relámpago", "Señor"]),
        ("cp850", ["Blitzschläge", "Rückstoß", "Größe"]),
        ("cp1250", ["Błysk", "Zaklęcie", "Klątwa"]),
        ("cp1254", ["Şimşek", "Ateş topu", "Fırtına", "Dağ", "İyileşme"]),
        ("cp1251", ["Молния", "Огненный шар", "Буря"]),
        ("cp1253", ["Αστραπή", "Φωτιά", "Κατάρα"]),
        ("cp1256", ["كرة النار", "عاصفة", "لعنة"]),
        ("cp932", ["稲妻", "ファイアボール", "鏡の魔法"]),
        ("gbk", ["闪电", "治疗术", "诅咒"]),
        ("cp950", ["閃電", "治療術", "詛咒"]),
    ],
)
def test_an_old_encoding_is_told_from_the_names(encoding, names):
    assert names_in(saved(names, encoding)) == names


WESTERN = [
    *("Éclair", "Größe", "¡Olé!", "São João", "Smörgåsbord", "Þór", "Škoda", "Mötley Crüe"),
    *("Witch’s Brew", "Zap™", "½ Life", "fire–ball", "“Hex”", "x²", "£10", "µ Zap", "Ëlfør"),
]


@pytest.mark.parametrize("names", [*([name] for name in WESTERN), WESTERN], ids=str)
def test_windows_1252_reads_as_it_always_has(names):
    assert names_in(saved(names, "cp1252")) == names


def test_a_lone_cr_settles_a_doubt_for_the_mac():
    assert names_in(saved(["Señor"], "mac_roman", "\r")) == ["Señor"]
    assert names_in(saved(["Witch’s"], "cp1252", "\r")) == ["Witch’s"]


def test_a_guess_is_told():
    [note] = read_sheet(saved(["Éclair"], "cp1252"), COLUMNS).notes

    assert "was read as Windows-1252" in note


def test_two_sensible_readings_are_both_shown():
    with pytest.raises(
        CardFileError, match=r'row 2 may say "번개" \(Windows Korean\).* or .*UTF-8'
    ):
        names_in(saved(["번개"], "cp949"))


def test_a_mix_of_encodings_names_the_row():
    with pytest.raises(CardFileError, match="mixes UTF-8 with another encoding, first in row 3"):
        names_in(saved(["Éclair"], "utf-8") + "\nhex,Maléfice".encode("cp1252"))


def test_stray_bytes_outside_the_cards_do_no_harm():
    assert names_in(b"Jeu d'\xe9t\xe9\x81\n" + saved(["Éclair"], "utf-8")) == ["Éclair"]
