"""For two deals that look alike to a seat, every byte that the seat is sent is the same."""

import random
import re

import pytest

import conjury
from conjury.server.web.replay import routes as replays
from conjury.server.web.review import routes as reviews
from conjury.testing import fingerprint
from tests.server.clients import DUEL, Table

WANDS_HAND = ["fireball", "lightning", "drain", "forget", "dispel", "zap"]
CLAIM_HANDS = [
    ["goblin-1", "goblin-2", "knight-3", "druid-4"],
    ["goblin-5", "knight-6", "druid-7", "wizard-1"],
    ["goblin-5", "knight-6", "druid-7", "shapeshifter-9"],
]
CLAIM_DECK = ["wizard-5", "wizard-6", "goblin-9", "knight-9", "druid-9", "druid-8"]


def first_class_deck():
    rows = conjury.load("first-class").card_rows
    cards = [r for r in rows if r["deck"] == "1" and r["module"] in ("base", "A", "G")]
    return [row["id"] for row in cards for _ in range(int(row["copies"]))][::2][:18]


def twins(game):
    """Two `arrange`s that seat 0 cannot tell apart. Their seeds differ too."""
    if game == "wands":
        rivals = (["zap", "zap", "insight", "hex", "mirror"], ["zap", "zap"] + ["insight"] * 3)
        return [{"hands": [WANDS_HAND, hand], "deck": ["zap"] * 5, "first": 0} for hand in rivals]
    if game == "claim":
        rivals = zip(CLAIM_HANDS[1:], (["shield", "horse"], ["crown", "spear"]), strict=True)
        common = {"deck": CLAIM_DECK, "first": 0}
        return [
            {"hands": [CLAIM_HANDS[0], hand], "artifacts": [["sword", "staff"], held], **common}
            for hand, held in rivals
        ]
    ends = [row["id"] for row in conjury.load(game).card_rows if row["kind"] == "end"]
    baddy = next(row["id"] for row in conjury.load(game).card_rows if row["kind"] == "baddy")
    common = {"first": 0, "decks": [first_class_deck(), [], []], "baddies": [baddy]}
    return [{**common, "end_cards": [secret, *ends[2:8]]} for secret in ends[:2]]


def alike(states):
    views = [(fingerprint(s.seen_by(0)), fingerprint(s.seen_by(None))) for s in states]
    return views[0] == views[1]


def lookalike_moves(game, arranges, most=30):
    """Pairs of moves, one for each deal, after which the two still look alike to seat 0."""
    states = [game.start(seed, arrange) for seed, arrange in enumerate(arranges)]
    rng, pairs = random.Random(1), []
    assert alike(states)
    while len(pairs) < most and not states[0].is_over():
        options = [(a, b) for a in states[0].legal_moves() for b in states[1].legal_moves()]
        rng.shuffle(options)
        for pair in options:
            verbs = {game.move_name(move).split()[0] for move in pair}
            if pair[0] != pair[1] and verbs not in ({"draft"}, {"hide"}):
                continue
            after = [state.clone() for state in states]
            for state, move in zip(after, pair, strict=True):
                state.apply(move)
            if alike(after):
                states = after
                pairs.append([game.move_name(move) for move in pair])
                break
        else:
            break
    return pairs


def table_of(server, game, **request):
    options = {key: value for key, value in game.options.items() if key != "players"}
    return Table(server, ["human"] * game.players, game=game.name, options=options, **request)


def everything_sent(server, game, seed, arrange, moves):
    """What seat 0 and a spectator are sent: pages, socket frames, documents and errors."""
    table = table_of(server, game, seed=seed, arrange=arrange)
    pages, sent, rng = [table.page(0), table.page()], [], random.Random(2)
    with table.live(0) as mine, table.live() as watching:
        for move in [*moves, None]:
            sent += [mine.recv(30), watching.recv(30), table.call("GET", seat=0).text]
            legal = table.read(0)["legal_moves"]
            for name in map(game.move_name, rng.sample(range(game.move_count), 4)):
                if name not in legal:
                    sent.append(table.post("/moves", 0, move=name).text)
                    pages[0].move(name)
            if move is not None:
                table.play(move)
    html = server.http.get(f"/t/{table.id}").text
    for page in [*pages, table.page(0)]:  # the last is a reload, and gets the whole log
        page.sync()
        sent += [frame for frame in page.frames if not frame.startswith('{"type":"room"')]
    seed_hash = table.read()["seed_hash"]
    sent.append(html[: html.index('class="qr"')] + html[html.index('class="copy"') :])
    text = "\n".join(sent).replace(table.id, "ID")
    text = re.sub(r'"wait":\d+', '"wait":SECONDS', text)  # until a stand-in may be called
    return text.replace(seed_hash, "HASH").replace(seed_hash[:16], "HASH")


@pytest.mark.parametrize("name", ["wands", "claim", "first-class"])
def test_two_deals_that_look_alike_are_sent_as_the_same_bytes(server, name):
    game, arranges = conjury.load(name), twins(name)
    pairs = lookalike_moves(game, arranges)
    assert len(pairs) >= 8
    log = server.log()

    sent = [
        everything_sent(server, game, seed, arrange, [pair[seed] for pair in pairs])
        for seed, arrange in enumerate(arranges)
    ]

    assert sent[0].splitlines() == sent[1].splitlines()
    assert server.log() == log


@pytest.mark.parametrize("name", ["wands", "claim", "first-class"])
def test_two_deals_that_look_alike_get_the_same_hints(server, name):
    game, arranges = conjury.load(name), twins(name)
    pairs, hints = lookalike_moves(game, arranges, most=6), []

    for seed, arrange in enumerate(arranges):
        table = Table(server, game=name, seed=seed, arrange=arrange, hints=True)
        hints.append([])
        for pair in pairs:
            if table.read()["to_move"] == 0:
                hints[-1] += table.post("/hints", 0).json()["hints"]
            table.play(pair[seed])

    assert hints[0]
    assert hints[0] == hints[1]


def claim_secrets():
    """Behind each veil lies another rank, and seat 1 passes on and leads other cards.

    The seeds differ too, and with them the fakes among the Tricksters.
    """
    mix = ["goblin", "knight", "fire-elemental", "demon", "trickster", "sandworm", "sea-monster"]
    game = conjury.load("claim", players=3, factions=mix, artifacts=False)
    arranges, moves = [], []
    for n in range(2):
        hands = [
            [f"demon-{1 + 8 * n}", f"fire-elemental-{4 * n}", "goblin-1", "trickster-1"],
            ["sandworm-2", "sandworm-8", f"demon-{9 - 8 * n}", f"knight-{2 + n}"],
            [f"fire-elemental-{4 - 4 * n}", "goblin-3", "goblin-4", "goblin-5"],
        ]
        deck = ["sea-monster-1", f"fire-elemental-{5 + 4 * n}"]
        piles = [["trickster-3"], ["trickster-3", "trickster-5"], []]
        arranges.append({"hands": hands, "deck": deck, "score_piles": piles, "first": 1})
        passes = [f"send {hands[1][3]}", "send goblin-3", "send goblin-1"]
        moves.append([*passes, f"play {hands[1][n]}", "play fire-elemental-low"])
    return game, arranges, moves


def test_hidden_ranks_fakes_and_face_down_cards_change_no_byte(server):
    game, arranges, moves = claim_secrets()

    sent = [everything_sent(server, game, n, arranges[n], moves[n]) for n in range(2)]

    for shown in ("demon-odd", "fire-elemental-high", "sandworm-hidden", "trickster-3"):
        assert shown in sent[0]
    assert sent[0].splitlines() == sent[1].splitlines()


def test_hidden_ranks_fakes_and_face_down_cards_change_no_hint(server):
    game, arranges, moves = claim_secrets()
    hints = []

    for seed, arrange in enumerate(arranges):
        table = table_of(server, game, seed=seed, arrange=arrange, hints=True)
        for move in moves[seed]:
            table.play(move)
        hints.append(table.post("/hints", 0).json()["hints"])

    assert hints[0]
    assert hints[0] == hints[1]


def murder_twins():
    """Seat 0 has the same tokens, and draws and is given the same. All the rest differs."""
    game = conjury.load("first-class", players=3, modules="C,D")
    evidence = [f"evidence-c1{letter}" for letter in "dabcef"]
    others = [r["id"] for r in game.card_rows if (r["module"], r["deck"]) == ("base", "1")]
    deck = [*evidence[:2], *others[:4], *evidence[2:4], *others[4:8], *evidence[4:], *others[8:12]]
    ends = [row["id"] for row in game.card_rows if row["kind"] == "end"]
    common = {"first": 1, "drafted": [], "round": 6, "decks": [[], [], deck], "end_cards": ends[:4]}
    arranges = [
        {**common, "murderer": 1, "tokens": [2, 1, 0, 3, 3, 1, 2, 1, 1, 2, 0]},
        {**common, "murderer": 2, "tokens": [2, 1, 0, 0, 0, 0, 3, 2, 1, 2, 3]},
    ]
    script = """take 0 0, plant 2 3|plant 2 0, done, end, take 0 1, destroy 2|destroy 3, end,
        take 1 0, done, end, take 1 1, done, end, take 2 0, plant 0 1, done, end,
        take 2 1, plant 1 2"""
    moves = [move.strip().split("|") for move in script.split(",")]
    return game, arranges, [[each[0] for each in moves], [each[-1] for each in moves]]


def test_who_the_murderer_is_and_what_the_tokens_show_changes_no_byte(server):
    game, arranges, moves = murder_twins()

    sent = [everything_sent(server, game, n, arranges[n], moves[n]) for n in range(2)]

    assert "plants a token with 1 fingerprint on you" in sent[0]
    assert sent[0].splitlines() == sent[1].splitlines()


def test_who_the_murderer_is_and_what_the_tokens_show_changes_no_hint(server):
    game, arranges, moves = murder_twins()
    hints = []

    for seed, arrange in enumerate(arranges):
        table = table_of(server, game, seed=seed, arrange=arrange, hints=True)
        for move in moves[seed][:-1]:
            table.play(move)
        hints.append(table.post("/hints", 0).json()["hints"])

    assert hints[0]
    assert hints[0] == hints[1]


@pytest.mark.parametrize("seat", [0, None])
def test_nothing_of_a_replay_or_review_is_given_before_the_game_is_over(server, seat):
    table = Table(server, ["human", "easy"], arrange=DUEL)
    headers = {} if seat is None else {"authorization": f"Bearer {table.tokens[seat]}"}
    routes = [
        (method, route.path.format(replay_id=table.id, ply=0))
        for route in (*replays.router.routes, *reviews.router.routes)
        for method in route.methods
        if "{replay_id}" in route.path and not route.path.endswith("/remove")
    ]
    assert len(routes) >= 11

    for method, path in routes:
        body = {"at": 0, "seat": 1}
        answer = server.http.request(method, path, params=body, json=body, headers=headers)

        assert answer.status_code == 409, path
        assert "until the game is over" in answer.json()["detail"]


def test_a_game_goes_on_unseen_after_one_of_three_resigns(server):
    table = Table(server, ["human"] * 3)

    assert table.call("POST", "/resign", 0).status_code == 200

    assert server.http.get(f"/r/{table.id}").status_code == 409


def test_the_comparison_does_see_a_card_that_the_seat_may_know(server):
    game = conjury.load("wands")
    arranges = [
        {"hands": [[card], ["zap"]], "deck": ["zap"], "first": 0} for card in WANDS_HAND[:2]
    ]

    assert len({everything_sent(server, game, 1, arrange, []) for arrange in arranges}) == 2


def test_tokens_links_and_cookies_are_neither_stored_nor_logged(server):
    table = Table(server)
    page = table.page(0)
    link = page.send("link")["link"]["link"]
    server.http.get(f"/t/{table.id}?token={table.tokens[1]}")

    kept = b"".join(path.read_bytes() for path in server.folder.iterdir()) + server.log().encode()

    assert table.id.encode() in kept
    for secret in [*table.tokens, page.device, link.split("#")[1]]:
        assert secret.encode() not in kept
