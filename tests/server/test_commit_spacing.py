import pytest

from conjury.server.store.writer import CommitSpacing


def after_changes(tables, apart):
    spacing = CommitSpacing()
    for number, table_id in enumerate(tables):
        spacing.note(table_id, 100 - apart * (len(tables) - 1 - number))
    return spacing


def test_while_many_tables_are_busy_a_commit_waits_for_the_rest_of_the_spacing():
    spacing = after_changes("abcdefgh", apart=0.004)

    assert spacing.wait(100.005) == pytest.approx(CommitSpacing.SECONDS - 0.005)
    assert spacing.wait(100 + 2 * CommitSpacing.SECONDS) == 0


@pytest.mark.parametrize(("tables", "apart"), [("", 0), ("abababab", 0.001), ("abcdefgh", 0.5)])
def test_a_few_quick_tables_or_many_slow_ones_never_wait(tables, apart):
    assert after_changes(tables, apart).wait(100.001) == 0
