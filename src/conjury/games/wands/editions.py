"""The two decks that ship with the game. Their cards have the same ids and copies."""

from pathlib import Path

from conjury.engine.options import Choice, Edition

REVISED, ORIGINAL = "revised", "original"

EDITION = Edition(
    choices={
        REVISED: Choice(
            "Revised",
            "Forget, Dispel and Reverse as printed, and thirteen cards of our own design, "
            "balanced by simulation.",
        ),
        ORIGINAL: Choice(
            "Original",
            "The three printed cards, and our first design of the others, which is less even.",
        ),
    }
)


def edition_cards(edition: str | None) -> str | None:
    """The text of the edition's card file, or `None` for the default file: the original."""
    if edition == REVISED:
        return Path(__file__).with_name("revised.csv").read_text("utf-8")
    return None
