"""The events of Claim as sentences."""

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.games.claim.table.faces import (
    ARTIFACT,
    FACTION,
    face_of,
    number,
    rank_sum,
    signed,
    title,
    titles,
)


def narrate(event: Json, cast: PlayerNames) -> str:
    seat: int = event.get("seat", 0)
    card = title(event["card"]) if "card" in event else ""
    match event["kind"]:
        case "deal" if "cards" in event:
            names = [f"the {ARTIFACT[artifact].name}" for artifact in event["artifacts"]]
            dealt = listed([counted(event["count"], "card"), *names])
            return f"{cast.does(seat, 'are')} dealt {dealt}."
        case "trick":
            prizes = f", for {titles(event['prizes'])}" if event["prizes"] else ""
            return f"Phase {event['phase']}, trick {event['number']}{prizes}"
        case "muster":
            return "Phase 2 begins. The followers are the new hands, and cards won now score."
        case "play":
            return f"{cast.does(seat, 'lead' if event['leads'] else 'play')} {play_words(event)}."
        case "swap":
            return f"{title(event['old'])} becomes a prize, and {play_words(event)} is played."
        case "replace":
            old = title(event["old"])
            return f"{cast.does(seat, 'take')} back {old}, for {play_words(event)}."
        case "potion":
            return f"{cast.does(seat, 'turn')} up a potion: {signed(event['amount'])}."
        case "use":
            return _use_words(event, cast)
        case "won":
            return verdict_words(event, cast)
        case "lead":
            return f"{cast.whose(seat, opening=True)} {card} takes the lead."
        case "brew":
            return f"{cast.whose(seat, opening=True)} Wizard wins a potion."
        case "take":
            return f"{cast.does(seat, 'take')} {card} as a follower."
        case "draw":
            return f"{cast.does(seat, 'draw')} {card or 'a follower'} from the deck."
        case "look" if "cards" in event:
            return f"{cast.does(seat, 'see')} {titles(event['cards'])} on top of the deck."
        case "look":
            cards = "card" if event["count"] == 1 else counted(event["count"], "card")
            return f"{cast.does(seat, 'look')} at the top {cards} of the deck."
        case "shuffle":
            return "The deck is shuffled."
        case "over":
            return cast.victory(event["winners"])
    return _aftermath(event, cast, seat, card)


def _aftermath(event: Json, cast: PlayerNames, seat: int, card: str) -> str:
    """What becomes of the cards that were played."""
    match event["kind"]:
        case "rise":
            return f"{card} rises to join {cast.whose(seat)} score pile."
        case "bear":
            return f"{cast.whose(seat, opening=True)} {card} becomes a Bear: +3 on the next card."
        case "rewind":
            return f"The cards go back to their hands, and {cast.whom(seat)} must lead again."
        case "freeze":
            return f"{titles(event['cards'])} are set aside, to go with the next trick."
        case "spy":
            cards = titles(event["cards"]) if "cards" in event else "three cards"
            return f"{cast.does(seat, 'see')} {cards} in {cast.whose(event['target'])} hand."
        case "given" if event["waiting"]:
            return f"Left waiting: {titles(event['waiting'])}."
        case "exchange":
            return f"{cast.does(seat, 'keep')} {title(event['kept'])}, for {card}."
        case "carve":
            faction = FACTION[face_of(event["token"]).faction].plural
            return f"{cast.does(seat, 'discard')} {card}, and the Runestone joins the {faction}."
        case "score":
            by_seat: dict[int, list[str]] = {}
            for haul in event["hauls"]:
                by_seat.setdefault(haul["seat"], []).append(haul["card"])
            return " ".join(f"{cast.does(s, 'score')} {titles(c)}." for s, c in by_seat.items())
        case "crush":
            return f"{title(event['by'])} crushes {cast.whose(seat)} {card}."
    return ""


def play_words(play: Json) -> str:
    guise = f", counting as {FACTION[play['guise']].name}" if play["guise"] else ""
    worked = rank_sum(play)
    return f"{title(play['card'])}{guise}{f' ({worked})' if worked else ''}"


def _use_words(event: Json, cast: PlayerNames) -> str:
    artifact = ARTIFACT[event["artifact"]]
    aim = ""
    if "target" in event:
        aim = f" on {cast.whom(event['target'])}"
    elif "faction" in event:
        aim = f", naming the {FACTION[event['faction']].plural}"
    elif "card" in event:
        aim = f" on {title(event['card'])}"
    return f"{cast.does(event['seat'], 'use')} the {artifact.name}{aim}."


def verdict_words(verdict: Json, cast: PlayerNames, past: bool = False) -> str:
    best = verdict["plays"][verdict["best"]]
    wins = f"{cast.who(best['seat'])} won" if past else cast.does(best["seat"], "win")
    return f"{wins} with {title(best['card'])}: {_why(verdict)}."


def _why(verdict: Json) -> str:
    best = verdict["plays"][verdict["best"]]
    led = FACTION[verdict["led"]]
    rivals = [
        play["rank"]
        for play in verdict["plays"]
        if play["seat"] != best["seat"] and play["standing"] == best["standing"]
    ]
    if not rivals and best["standing"] == "trumps":
        return f"it beats any lead of {led.plural}"
    if not rivals:
        return "nobody else followed"
    rank, second = number(best["rank"]), number(max(rivals))
    if rank == second:
        return f"a tie at {rank} goes to the earlier card"
    if best["standing"] == "strays":
        return f"no card follows, and {rank} beats {second}"
    return f"{rank} beats {second}"
