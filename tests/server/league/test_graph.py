from conjury.server.league.ratings import Rating
from conjury.server.store.league.history import RatingPoint
from conjury.server.web.league.graph import graph_of

BOTS = {"random": Rating(900, 0), "easy": Rating(1300, 0), "hard": Rating(1700, 0)}


def test_it_starts_at_a_newcomers_rating_and_reaches_the_nearest_bots():
    graph = graph_of([RatingPoint(10, 1610), RatingPoint(20, 1390)], BOTS)

    assert graph.line == "0.0,50.0 50.0,25.0 100.0,75.0"
    assert [level for level, _ in graph.landmarks] == ["easy", "hard"]
    assert [level for level, _ in graph.levels] == [1300, 1400, 1500, 1600, 1700]
    assert graph.dates == [(20, 100)]


def test_a_flat_line_with_no_bots_has_a_scale():
    graph = graph_of([RatingPoint(n, 1500) for n in range(1, 101)], {})

    assert (1500, 50) in graph.levels
    assert len(graph.dots) == 1
    assert graph.dates == [(1, 1), (50, 50), (100, 100)]
