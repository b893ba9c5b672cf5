"""The benchmark of waits at a table still runs. How long they are is not tested."""

from benchmarks import answers


def test_it_starts_a_server_and_times_as_many_moves_as_were_asked_for():
    assert len(answers.measure("claim", "master", 2)) == 2
