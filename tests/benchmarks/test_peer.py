"""Another revision runs beside this one, and the comparison says when it is not a fair one."""

import subprocess
import sys

import pytest

from benchmarks import peer, speed_revision
from benchmarks.peer import Peer, build_peer
from benchmarks.speed_revision import Sample


@pytest.fixture
def repository(tmp_path):
    """A clone whose last commit has a `conjury` that says it is the old one."""
    (tmp_path / "clone" / "conjury").mkdir(parents=True)
    module = tmp_path / "clone" / "conjury" / "__init__.py"
    module.write_text("WHICH = 'old'")
    git = ["git", "-C", tmp_path / "clone", "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Old"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    module.write_text("WHICH = 'edited'")
    return tmp_path / "clone"


def which(found):
    command = [sys.executable, "-P", "-c", "import conjury; print(conjury.WHICH)"]
    return subprocess.check_output(command, env=found.environment, text=True).strip()


def test_a_revision_is_built_once_from_what_was_committed(repository, tmp_path, monkeypatch):
    built = []
    monkeypatch.setattr(peer, "_install", lambda source, to: built.append(source.rename(to)))

    first, again = (build_peer("HEAD", repository, tmp_path / "builds") for _ in range(2))

    assert (which(first), again, len(built)) == ("old", first, 1)


def test_a_folder_that_is_built_already_is_taken_as_it_is(repository):
    assert which(build_peer(str(repository))) == "edited"


def test_an_unknown_revision_is_named(repository, tmp_path):
    with pytest.raises(SystemExit, match='"v9" is neither a revision'):
        build_peer("v9", repository, tmp_path / "builds")


def test_the_sides_take_turns_on_the_same_seeds_and_a_slower_one_misses(monkeypatch, capsys):
    old, calls = Peer("old", None), []

    def sample(game, work, first, count, side=None):
        calls.append((first, side))
        return Sample(1000, 1.0, True) if side else Sample(1000, 2.0, False)

    monkeypatch.setattr(speed_revision, "sample", sample)

    assert not speed_revision.compare("wands", "decisions", old, rounds=2, seconds=1)
    assert calls[1:] == [(0, None), (0, old), (100, old), (100, None)]
    assert "| 0.50 | 0.50 to 0.50 | 0.9, MISSED; ONLY ONE SIDE" in capsys.readouterr().out


@pytest.mark.slow
def test_a_sample_repeats_its_work_in_another_process():
    one, other = (speed_revision.sample("claim", "decisions", 5, 2) for _ in range(2))

    assert one.done == other.done > 100
