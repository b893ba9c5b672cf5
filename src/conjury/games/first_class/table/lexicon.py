"""The base game's words for its cards, effects and decisions."""

from conjury.cardfiles.design import Back
from conjury.engine.wording import counted
from conjury.games.first_class.rules.cards import SYMBOLS, FirstClassCard
from conjury.games.first_class.table.hooks import (
    DecisionWords,
    EffectWords,
    KindWords,
    Lexicon,
    TallyWords,
)

_SUPPLY = "Mail cars, engine tiles and the starting route"


def _bonus(card: FirstClassCard, gives: str) -> str:
    return f" Bonus: {gives}." if card.effects.notation else ""


def _end_card(card: FirstClassCard, gives: str) -> tuple[str, str]:
    worth = f"{counted(card.value, 'point')} for each {SYMBOLS[card.symbol]} card"
    text = f"Game-end card: {worth} in your pile.{_bonus(card, gives)}"
    return f"game-end card worth {worth}", text


def _mail_car(card: FirstClassCard, gives: str) -> tuple[str, str]:
    text = f"Mail car: it follows a train's fifth car.{_bonus(card, gives)}"
    return f"mail car with {gives}", text


def _engine_tile(card: FirstClassCard, gives: str) -> tuple[str, str]:
    worth = counted(card.value, "point")
    text = f"Engine tile: it closes a train, and scores {worth} once the conductor is on it."
    return f"engine tile worth {card.value}", text + _bonus(card, gives)


BASE_LEXICON = Lexicon(
    kinds={
        "car": KindWords(title="Cars"),
        "coins": KindWords(noun="coin card"),
        "endcard": KindWords(title="Game end", noun="free-pick card"),
        "end": KindWords(
            title="Game end",
            group="Game-end cards",
            describe=_end_card,
            back=lambda card: Back("Game end", "endcard"),
        ),
        "mail": KindWords(title="Mail car", group=_SUPPLY, describe=_mail_car),
        "tile": KindWords(title="Engine tile", group=_SUPPLY, describe=_engine_tile),
        "start": KindWords(group=_SUPPLY),
    },
    effects={
        "endcard": EffectWords(
            phrase="a game-end card from the offer",
            name="card with a free pick from the offer",
            aid="A game-end card from the offer",
        )
    },
    tallies={
        "bonus city": TallyWords("bonus city reached", "bonus cities reached"),
        "tile": TallyWords("engine tile", "engine tiles"),
    },
    decisions={
        "draft": DecisionWords(
            "choosing a game-end card",
            "Keep one game-end card in secret. The others are passed on.",
            like_a_turn=True,
        ),
        "turn": DecisionWords("choosing a card", like_a_turn=True),
        "action": DecisionWords("building"),
        "wind-up": DecisionWords("finishing the turn"),
        "scoring": DecisionWords("scoring"),
        "mail": DecisionWords(
            "choosing a mail car", "Your train has five cars. Choose the mail car to follow them."
        ),
    },
    origins={
        "refusal": "In its place you get",
        "coin": "Your coin buys",
        "city": "The city gives you",
        "bonus": "Your bonus is",
        "tile": "The start-player tile gives you",
    },
    targets={
        "car": "an empty place for a car",
        "upgrade": "a car to upgrade",
        "conductor": "a place to walk to",
        "locomotive": "a city to travel to",
        "endcard": "a card in the offer",
    },
    final_lines={"coins": "coins", **{symbol: f"{symbol} cards" for symbol in SYMBOLS}},
)
