"""Markers and regions from Python."""

import sys
from pathlib import Path

import pytest
from support.paths import PREFIX
from support.process import run

COMMAND = (sys.executable, "-S", "-B", Path(__file__).with_name("phases.py"))
ENVIRONMENT = {"PYTHONPATH": PREFIX / "lib" / "memmark" / "python"}


@pytest.fixture
def profile(engine):
    return engine.record(*COMMAND, env=ENVIRONMENT)


def test_any_text_is_a_label(profile):
    assert profile.labels == ["caf\u00e9 100% \\ud800", "done"]


def test_regions_hold_what_was_allocated_in_them(profile):
    # The interpreter's own blocks add far less than a megabyte.
    rows = profile.phases("region").items()
    assert {name: (row["calls"], row["allocated_B"] // 1_000_000) for name, row in rows} == {
        "outer": (1, 14),
        "decorated": (2, 4),
        "raises": (1, 3),
        "overlaps": (1, 5),
        "generator": (1, 25),
        "decorated generator": (1, 6),
        "decorated coroutine": (1, 7),
    }
    assert profile.file.notes == []


def test_calls_do_nothing_with_no_recorder(tmp_path):
    finished = run(COMMAND, tmp_path, ENVIRONMENT)
    assert (finished.status, finished.stdout, finished.stderr) == (0, "finished\n", "")
    assert not list(tmp_path.iterdir())


def test_decorating_an_async_generator_is_refused(tmp_path):
    source = "import memmark\n@memmark.region('r')\nasync def numbers(): yield 1"
    finished = run((sys.executable, "-B", "-c", source), tmp_path, ENVIRONMENT)
    assert "TypeError: memmark.region cannot decorate an async generator" in finished.stderr
