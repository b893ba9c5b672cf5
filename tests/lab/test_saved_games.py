"""The arena's records, and its file of moves."""

import numpy as np
import polars
import pytest

import conjury
import conjury.rl
from conjury import ConjuryError
from conjury.engine.match import open_record
from conjury.lab import Arena, move_file

DUEL = conjury.load("wands", life=3)


@pytest.mark.parametrize(("name", "workers"), [("wands", 2), ("claim", 1), ("ferry", 1)])
def test_the_rows_hold_what_each_seat_observed_in_the_recorded_games(
    name, workers, ferry, tmp_path, monkeypatch
):
    monkeypatch.setattr(move_file, "_BYTES_A_PART", 20_000)
    game, folder, file = conjury.load(name), tmp_path / "new" / "games", tmp_path / "m.parquet"

    found = Arena(game, ["easy", "random"], 4, 7).run(workers, records=folder, moves=file)

    rows, encoder, wins = polars.read_parquet(file), conjury.rl.encoder(game), 0
    for number in range(4):
        record = open_record(folder / f"{name}-{number}.json").record
        own, state = rows.filter(game=number), game.start(record.seed)
        assert own["move"].to_list() == record.moves
        assert set(own["seed"]) == {record.seed} == {7 + number // 2}
        for ply, row in enumerate(own.iter_rows(named=True)):
            seat = state.to_move()
            assert (row["ply"], row["seat"], row["bot"]) == (ply, seat, record.seats[seat]["bot"])
            assert np.array_equal(row["observation"], encoder.observe(state, seat))
            assert np.array_equal(row["action_mask"], encoder.mask(state, seat))
            state.apply(row["action"])
        assert own["reward"].to_list() == [state.returns()[seat] for seat in own["seat"]]
        wins += state.returns()[[seat["bot"] for seat in record.seats].index("easy")]
    assert wins == found.bots[0].wins


def test_an_interruption_keeps_the_finished_deals_and_nothing_else(tmp_path):
    def stop(games):
        if games == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Arena(DUEL, ["easy", "random"], 100).run(
            1, stop, records=tmp_path, moves=tmp_path / "m.parquet"
        )

    assert set(polars.read_parquet(tmp_path / "m.parquet")["game"]) == {0, 1, 2, 3}
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "m.parquet",
        *(f"wands-0{number}.json" for number in range(4)),
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"records": "."}, "has records of this game already"),
        ({"records": "old.parquet"}, "that is a file"),
        ({"records": ".", "moves": "old.parquet"}, "has records"),
        ({"moves": "moves.csv"}, "must end in .parquet"),
        ({"moves": "nowhere/moves.parquet"}, "its folder does not exist"),
    ],
)
def test_a_bad_place_is_refused_before_any_game_and_nothing_is_lost(
    files, cause, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    earlier = {"wands-0.json": "a record", "old.parquet": "rows"}
    for name, text in earlier.items():
        (tmp_path / name).write_text(text)
    arena = Arena(DUEL, ["easy", "random"], 2)

    with pytest.raises(ConjuryError, match=cause):
        arena.run(1, **files)

    assert arena.standings().games == 0
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == earlier
