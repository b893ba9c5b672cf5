import pytest

from scripts.lowest_versions import lowest_versions


def test_each_library_that_a_user_installs_is_held_at_its_bound():
    project = {
        "dependencies": ["uvloop>=0.21; python_version >= '3.11'"],
        "optional-dependencies": {
            "lab": ["numpy>=1.26"],
            "rl": ["numpy>=1.26"],
            "test": ["pytest"],
        },
    }

    assert lowest_versions(project) == ["numpy==1.26", "uvloop==0.21; python_version >= '3.11'"]


def test_a_library_with_no_bound_is_named():
    with pytest.raises(SystemExit, match="no lower bound for rich"):
        lowest_versions({"dependencies": ["rich"], "optional-dependencies": {}})


def test_a_librarys_extras_are_left_out_of_its_constraint():
    project = {"dependencies": ["psycopg[binary]>=3.2.4"], "optional-dependencies": {}}

    assert lowest_versions(project) == ["psycopg==3.2.4"]
