"""`conjury cards`: export, check and print card files."""

import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from conjury.cardfiles import CardFile, CardFormat, CardSheet, format_of
from conjury.cardfiles.export import FILE_WRITERS, as_csv, names_in_use
from conjury.cardfiles.looks import ART
from conjury.cardfiles.reading import MAX_BYTES
from conjury.cli.arguments import Encoding, GameOptions, JsonFlag, parse_options
from conjury.cli.output import check_ending
from conjury.cli.screen import Screen, print_json
from conjury.engine import ConjuryError, Json
from conjury.engine.catalog import find_box
from conjury.engine.errors import CardFileError, OptionError
from conjury.engine.records import read_record
from conjury.engine.wording import counted, quoted

app = typer.Typer(no_args_is_help=True, help="Export, check and print card files.")

GameName = Annotated[str, typer.Argument(metavar="GAME", help="The game's id.")]
Output = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Write to a new file, whose ending chooses the format."),
]
Force = Annotated[bool, typer.Option("--force", help="Let --output replace a file.")]
_FILE_HELP = "An xlsx, ods, CSV or TSV file, or - for standard input."


@app.command()
def export(
    game: GameName,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take the set from this game's record.")
    ] = None,
    output: Output = None,
    force: Force = False,
    as_json: JsonFlag = False,
    option: GameOptions = None,
) -> None:
    """Write the game's cards for a spreadsheet: to --output FILE.xlsx, or as CSV."""
    box = find_box(game)
    card_format = format_of(box)
    played = read_record(record) if record else None
    if played and played.game != box.name:
        raise OptionError(f"That record is of {quoted(played.game)}, not of {box.title}.")
    if played and option:
        raise OptionError("--record takes the set from its record, so leave out -o.")
    if option:
        rows = box.open(parse_options(box, option)).card_rows
    else:
        rows = card_format.open(played.cards if played else None).check()
    _deliver(rows, card_format, output, force, {"game": box.name} if as_json else None)


@app.command()
def check(
    game: GameName,
    file: Annotated[str, typer.Argument(metavar="FILE", help=_FILE_HELP)],
    option: GameOptions = None,
    encoding: Encoding = None,
    output: Output = None,
    force: Force = False,
    as_json: JsonFlag = False,
) -> None:
    """List every fault of a card file, or print its set as clean CSV.

    The set must be playable with the game's usual options, or with those given.
    """
    box = find_box(game)
    card_format = format_of(box)
    options = parse_options(box, option or [])
    if "cards" in options:
        raise OptionError("The card file is the argument FILE, so leave out -o cards.")
    sheet, source = CardSheet(file), _card_file(file, encoding)
    try:
        sheet = card_format.open(source)
        box.open({**options, "cards": sheet})
        rows = sheet.check()  # the game itself may keep only those that it needs
    except CardFileError as error:
        if as_json:
            print_json({"game": box.name, "faults": error.faults, "notes": sheet.notes})
        raise
    if any(ART in row for row in rows):
        from conjury.cli.printing import own_pictures  # slow to import

        for trouble in own_pictures(source, sheet.rows)[1]:
            sheet.notes.append(trouble)
            source.on_note(trouble)
    about = {"game": box.name, "faults": [], "notes": sheet.notes}
    _deliver(rows, card_format, output, force, about if as_json else None)
    if not as_json:
        Screen(stderr=True).say(f"No faults in {counted(len(rows), 'row')}.")


@app.command("print")
def print_sheets(
    game: GameName,
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help=_FILE_HELP)] = None,
    option: GameOptions = None,
    paper: Annotated[
        str, typer.Option(metavar="a4|letter|card", help="The paper, or one card to a page.")
    ] = "a4",
    backs: Annotated[
        bool | None, typer.Option(help="Include the cards' backs.", show_default="except in HTML")
    ] = None,
    bleed: Annotated[bool, typer.Option("--bleed", help="Add 3 mm round each card.")] = False,
    plain: Annotated[bool, typer.Option("--plain", help="Words only, to save ink.")] = False,
    encoding: Encoding = None,
    output: Output = None,
    force: Force = False,
    as_json: JsonFlag = False,
) -> None:
    """Make a game to cut out: --output X.pdf or X.html, X.zip for a PNG of each card, or
    X.tts.zip for Tabletop Simulator.

    With no --output it is HTML, which in a terminal, or with --json, goes to GAME-cards.html.
    """
    # The templates and Pillow are slow to import.
    from conjury.cli import printing
    from conjury.server.workshop.printing import HTML, PDF, PRINT_FORMATS
    from conjury.server.workshop.printing.layout import layout_for
    from conjury.server.workshop.printing.order import PrintOrder, printed_cards

    box, ending, layout = find_box(game), printing.ending_of(output), layout_for(paper, bleed)
    given = parse_options(box, option or [])
    if "cards" in given:
        if file is not None:
            raise OptionError("FILE gives the cards, so leave out -o cards.")
        file = str(given.pop("cards"))
    if output is None and (as_json or sys.stdout.isatty()):
        output = Path(f"{box.name}-cards.html")
    if output is not None and output.exists() and not force:
        raise _already_there(output)
    source = None if file is None else _card_file(file, encoding)
    sheet, options = printing.chosen_set(box, source, given)
    designs = printed_cards(box, sheet, options)
    pictures = printing.checked_pictures(source, sheet, designs) if source and not plain else {}
    with_backs = ending != HTML if backs is None else backs
    order = PrintOrder(box, designs, layout, with_backs, plain, pictures)
    _write(PRINT_FORMATS[ending](order), output, force)
    if as_json:
        sheets = order.sheets if ending in (HTML, PDF) else None
        print_json({"file": str(output), "cards": order.cards, "sheets": sheets})
    else:
        Screen(stderr=True).say(printing.summary(order, ending, output))


def _card_file(file: str, encoding: str | None) -> CardFile:
    source = sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else Path(file)
    return CardFile(source, encoding, on_note=Screen(stderr=True).say)


def _deliver(
    rows: Sequence[dict[str, str]],
    card_format: CardFormat,
    output: Path | None,
    force: bool,
    document: Json | None,
) -> None:
    if output is not None:
        # A name with no ending gets CSV, as standard output does.
        ending = check_ending("--output", output, FILE_WRITERS) if output.suffix else ".csv"
        _write(FILE_WRITERS[ending](rows, card_format.columns), output, force)
    names = names_in_use(rows, card_format.columns)
    if document is not None:
        print_json({**document, "columns": names, "cards": rows})
    elif output is None:
        _write(as_csv(rows, names).encode(), None, force)


def _write(content: bytes, output: Path | None, force: bool) -> None:
    """As bytes, so that the terminal's encoding cannot lose a letter."""
    if output is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    try:
        if force and output.is_file():  # a failed write must leave the old file whole
            with TemporaryDirectory(dir=output.resolve().parent) as folder:
                Path(folder, "new").write_bytes(content)
                Path(folder, "new").replace(output.resolve())
        else:
            with output.open("wb" if force else "xb") as file:
                file.write(content)
    except FileExistsError:
        raise _already_there(output) from None
    except OSError as error:
        raise ConjuryError(f"Cannot write {output}: {error.strerror}.") from error


def _already_there(output: Path) -> ConjuryError:
    return ConjuryError(f"{output} is already there. Choose another --output, or add --force.")
