"""The graph stays legible with any number of markers, at any width."""

import re

import pytest
from exporting import with_lasting_pool
from printing import text
from profile_builder import Builder


def picture(report):
    """The rows above the axis, the axis, and the rows below it, all without the gutter."""
    found = re.search(
        r"(?m)^(.{5}\^.*\n(?:     \|.*\n)*)   0 \+(.*?)>.*\n((?:.+\n)*?)  [#%]", report
    )
    rows = [row[6:].ljust(len(found[2])) for row in found[1].splitlines()]
    return rows, found[2], found[3].splitlines()


def columns(report):
    return ["".join(column).strip()[::-1] for column in zip(*picture(report)[0])]


def named(report):
    """Follows each line down from the axis to the text on which it lands."""
    _, axis, below = picture(report)
    names = {}
    for column in (c for c, symbol in enumerate(below[0]) if symbol == "|"):
        assert axis[column - 6] == "%"
        row = next(row for row in below if row[column] != "|")
        (name,) = [m[0] for m in re.finditer(r"[^ |]+", row) if m.start() <= column < m.end()]
        names[column - 6] = name
    return names


def staircase(steps, label="m{}"):
    run = Builder()
    for step in range(steps):
        run.mark(label.format(step), phase="m%d")
        run.alloc(1000)
    return run.finish()


def test_markers_are_columns_of_their_height_named_under_the_axis():
    report = text("--x=40", "--y=8", data=staircase(4))
    assert named(report) == {0: "m0", 10: "m1", 20: "m2", 30: "m3"}
    bars = columns(report)
    assert [bars[column] for column in (0, 10, 20, 30, 39)] == [
        "%",
        "%%",
        "%" * 4,
        "%" * 6,
        "#" * 8,
    ]


@pytest.fixture(scope="module")
def many():
    return staircase(10_000)


@pytest.mark.parametrize("width", [40, 80, 200])
def test_ten_thousand_markers_leave_the_shape_and_some_names(many, width):
    report = text(data=many, env={"COLUMNS": str(width)})
    names, (_, axis, _) = named(report), picture(report)
    assert set(axis) == {"%"}
    assert 2 <= len(names) <= 16
    for column, name in names.items():
        assert int(name[1:]) * len(axis) // 10_000 == column
    heights = [len(bar) for bar in columns(report)]
    assert heights == sorted(heights)
    assert max(map(len, report.splitlines())) <= width
    assert len(report.splitlines()) < 160


@pytest.mark.parametrize("width", [40, 55, 80])
def test_long_labels_keep_their_ends_and_never_collide(width):
    report = text(data=staircase(3, "<" + "x" * 300 + "{}>"), env={"COLUMNS": str(width)})
    assert named(report)
    assert all(re.fullmatch(r"<x+\.\.\.x*\d>", name) for name in named(report).values())
    assert max(map(len, report.splitlines())) <= width


def test_markers_at_one_moment_share_a_name():
    run = Builder()
    run.mark("first")
    run.mark("second")
    run.alloc(10)
    assert "first, second" in picture(text(data=run.finish()))[2][1]


def test_equal_spikes_between_samples_draw_an_even_graph():
    run = Builder()
    for spike in range(100):
        run.free(run.alloc(1000))
        if spike % 3 == 0:
            run.sample()
    assert {len(bar) for bar in columns(text("--x=50", data=run.finish()))[1:]} == {20}


def test_space_stays_at_its_peak_until_the_next_snapshot():
    bars = columns(text("--x=10", "--y=4", "--space=pool", data=with_lasting_pool()))
    assert bars[4:] == ["####", *["::::"] * 5]
