"""However the games are shared out or cut short, the figures and rows are those of their seeds."""

import polars
import pytest

import conjury
from conjury.lab.balance import Simulation, files
from tests.lab.balance.sets import DOOM, report, with_cards


@pytest.mark.slow
def test_a_seed_gives_the_same_report_and_rows_on_any_number_of_workers(tmp_path):
    cards = with_cards("wands", DOOM)

    one, three = (
        report("wands", 300, 5, against=cards, workers=n, rows=tmp_path / f"{n}.csv")
        for n in (1, 3)
    )

    assert one == three
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "3.csv").read_bytes()


@pytest.mark.parametrize("game", ["claim", "first-class"])
def test_the_size_of_the_batches_changes_nothing(game, monkeypatch):
    together = report(game, 15, bots="random")

    monkeypatch.setattr("conjury.lab.balance.simulation._BATCH_SECONDS", 0)

    assert report(game, 15, bots="random") == together


def test_a_run_that_is_cut_short_is_a_shorter_run(tmp_path):
    def stop(done):
        if done >= 10:
            raise KeyboardInterrupt

    simulation = Simulation(conjury.load("wands"), 100_000, seed=3)
    with pytest.raises(KeyboardInterrupt):
        simulation.play(1, stop, rows=tmp_path / "rows.parquet")

    found = simulation.report()
    assert found.interrupted
    assert found.figures == report("wands", found.games, 3).figures
    seeds = polars.read_parquet(tmp_path / "rows.parquet")["seed"]
    assert seeds.to_list() == list(range(3, 3 + found.games))


def test_csv_and_parquet_hold_the_same_rows_however_many_parts_they_took(tmp_path, monkeypatch):
    report("wands", 30, rows=tmp_path / "whole.parquet")
    monkeypatch.setattr(files, "_CELLS_A_PART", 1)

    for name in ("parts.parquet", "parts.CSV"):
        report("wands", 30, rows=tmp_path / name)

    whole = polars.read_parquet(tmp_path / "whole.parquet").rows()
    assert polars.read_parquet(tmp_path / "parts.parquet").rows() == whole
    assert polars.read_csv(tmp_path / "parts.CSV").rows() == whole
    assert len(list(tmp_path.iterdir())) == 3


def test_with_two_sets_each_seed_has_two_rows(tmp_path):
    report("wands", 3, against=with_cards("wands", DOOM), rows=tmp_path / "rows.parquet")

    rows = polars.read_parquet(tmp_path / "rows.parquet")
    expected = [(seed, name) for seed in range(3) for name in ("main", "against")]
    assert rows.select("seed", "set").rows() == expected
    assert rows["used.cards.doom"].is_null().to_list() == [True, False] * 3


def test_text_that_starts_like_a_formula_stays_text_in_csv(tmp_path):
    with files.RowFile(tmp_path / "rows.csv") as file:
        file.add([{"ending": ["=1+1", "-zap", "out"], "score": [-1, 0, 1]}])
        file.finish()

    assert (tmp_path / "rows.csv").read_text() == "ending,score\n'=1+1,-1\n'-zap,0\nout,1\n"


def test_two_bots_take_the_seats_in_turn(tmp_path):
    report("wands", 2, bots="medium,random", rows=tmp_path / "rows.csv")

    seated = polars.read_csv(tmp_path / "rows.csv").select("bot_0", "bot_1").rows()
    assert seated == [("medium", "random"), ("random", "medium")]
