"""The HTML page, used in headless Chromium with the mouse and the keyboard."""

import random
from collections import Counter

import pytest
from browser import Browser
from exporting import (
    HOSTILE,
    MASSIF,
    export,
    hostile_profile,
    two_ranks,
    with_device,
    with_unsnapped_peak,
)
from profile_builder import Builder, three_phases

PHASES = three_phases().finish()
PHASES_DURATION = 21_100
PLOT_LEFT, PLOT_RIGHT_MARGIN = 62, 8


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("chromium"))
    yield browser
    browser.close()


@pytest.fixture
def show(browser, tmp_path):
    def show(profiles, *options, **window):
        path = tmp_path / "page.html"
        path.write_bytes(export(tmp_path, profiles, "--format=html", *options))
        browser.open(path, **window)
        return browser

    browser.problems.clear()
    yield show
    browser.value("0")
    assert browser.problems == []


def on_timeline(page, share, y=150):
    """Where a share of the shown time is on the screen, `y` below the timeline's top."""
    box = page.box("#timeline")
    width = box["width"] - PLOT_LEFT - PLOT_RIGHT_MARGIN
    return box["x"] + PLOT_LEFT + share * width, box["y"] + y


def selection(page):
    return page.text("#selection").partition(" (")[0]


def frames(page):
    return sorted(page.texts(".frame"))


def first_cells(page):
    return page.texts("tbody td:first-child")


def colour_at(page, share, y):
    x = on_timeline(page, share)[0] - page.box("#timeline")["x"]
    canvas = "document.querySelector('#timeline').getContext('2d')"
    red, green, blue, _ = page.value(f"[...{canvas}.getImageData({x}, {y}, 1, 1).data]")
    return f"rgb({red}, {green}, {blue})"


def style(page, selector, name):
    return page.value(f"getComputedStyle(document.querySelector('{selector}')).{name}")


def test_opens_on_the_peak(show):
    page = show(PHASES)
    assert page.texts("#figures div")[:5] == [
        "Peak of heap | 9,100 B",
        "Reached in | solve › solver › factor",
        "At the end | 6,100 B",
        "Allocated | 13.3 KiB",
        "Allocations | 6",
    ]
    assert selection(page) == "Peak · 9,100 B"
    assert frames(page) == [
        "",  # 100 B: too narrow for its name
        "All of heap | 9,100 B",
        "dgetrf | 3,000 B",
        "helper | 2,000 B",
        "helper | 4,000 B",
        "load | 4,000 B",
        "main | 9,100 B",
        "memalign | 3,000 B",
        "solve | 5,000 B",
    ]
    assert page.box(".frame", "load")["width"] == pytest.approx(
        page.box(".frame", "main")["width"] * 4000 / 9100, abs=1
    )


def test_timeline_is_stacked_by_a_helpers_callers_or_by_library(show):
    page = show(PHASES)
    assert {"load › helper | 4,000 B", "solve › helper | 2,000 B"} < set(page.texts("#legend li"))
    page.click("#colour-by button", "Library")
    assert page.texts("#legend li") == [
        "app | 6,100 B",
        "liblapack.so | 3,000 B",
        "libxml.so | 0 B",
    ]
    # Just after the peak, the lowest 6,100 B are the program's and the next 3,000 B LAPACK's.
    drawn = [colour_at(page, 10_300 / PHASES_DURATION, y) for y in (200, 100)]
    swatches = [f"#legend li:nth-child({n}) .swatch" for n in (1, 2)]
    assert drawn == [style(page, swatch, "backgroundColor") for swatch in swatches]


def test_click_chooses_a_point_and_shift_click_compares(show):
    page = show(PHASES)
    page.click_at(*on_timeline(page, 13_100 / PHASES_DURATION))
    assert selection(page) == "write · 6,100 B"
    page.click_at(*on_timeline(page, 1), shift=True)
    assert selection(page) == "write → End · 0 B"
    assert {"load | −4,000 B", "write | +4,000 B", "main | 0 B"} < set(frames(page))
    page.click("#measures button", "still live")
    assert frames(page) == [f"{f} | 4,000 B" for f in ("All of heap", "helper", "main", "write")]
    page.click("#compare")
    assert selection(page) == "End · 6,100 B"
    page.click("#compare")
    page.click("#go-peak")
    assert selection(page) == "Peak → End · −3,000 B"


def test_drag_zooms_and_a_region_zooms_to_itself(show):
    page = show(PHASES)
    start, y = on_timeline(page, 5000 / PHASES_DURATION)
    page.drag(start, on_timeline(page, 13_200 / PHASES_DURATION)[0], y)
    page.click_at(*on_timeline(page, 0.02))
    assert selection(page) == "solve · 4,100 B"
    page.click("#zoom-all")
    inner_region = on_timeline(page, 0.5, y=300)
    page.hover(*inner_region)
    assert page.texts("#tooltip div") == ["factor", "6,000 B on main (app)"]
    page.click_at(*inner_region)
    page.click_at(*on_timeline(page, 0.95))
    assert selection(page) == "write · 6,100 B"


def test_keyboard_chooses_and_compares_points(show):
    page = show(PHASES)
    page.press("[")
    assert selection(page) == "solve · 4,100 B"
    page.press("p", "ArrowRight", "{")
    assert selection(page) == "solve → write · +2,000 B"
    page.press("p")
    page.press("ArrowRight", shift=True)
    assert selection(page) == "Peak → write · −3,000 B"
    page.press("Escape", "e")
    assert selection(page) == "End · 6,100 B"
    page.press("?")
    assert page.texts("dialog h2") == ["Mouse and keys"]


def test_flame_graph_zooms_by_mouse_and_keyboard(show):
    page = show(PHASES)
    page.click(".frame", "load")
    assert page.box(".frame", "load")["width"] == page.box(".frame", "main")["width"]
    page.press("Escape", "ArrowDown", "ArrowDown", "ArrowDown")
    assert page.texts("#tooltip div") == ["dgetrf", "liblapack.so", "3,000 B · 1 block · 33.0%"]
    page.press("ArrowRight", "Enter")
    assert [frame.split(" | ")[0] for frame in frames(page)[1:]] == ["helper", "main", "solve"]
    page.click("#measures button", "Bytes allocated")
    assert "parse | 500 B" in frames(page)


def test_tree_is_reached_and_used_by_keyboard_alone(show):
    page = show(PHASES)
    for _ in range(40):
        page.press("Tab")
        if page.texts(":focus") == ["Tree"]:
            break
    page.press("Enter", "/", "Enter", "ArrowDown")
    assert page.texts(":focus") == ["6,100 B | 67.0% | 3 blocks | helper | app.c:3"]
    page.press("ArrowLeft")
    assert page.texts(".branch .name")[:3] == ["All of heap", "helper", "memalign"]
    page.press("ArrowRight", "ArrowRight")
    assert page.texts(":focus") == ["4,000 B | 44.0% | 1 block | load | app.c:20"]


def test_tree_sums_the_rows_that_it_has_not_listed(show):
    run = Builder()
    for number in range(1, 36):
        run.alloc(number, f"site{number}:1")
    page = show(run.finish())
    page.click("#tabs button", "Tree")
    assert page.texts(".branch")[-1] == "21 B | 3.3% | 6 blocks | 6 more"
    page.click(".branch", "6 more")
    assert page.texts(".branch .name")[-1] == "site1"


def test_search_sums_what_matches(show):
    page = show(PHASES)
    page.press("/", *"SOLVE")
    assert page.text("#panel-note") == "Stacks that match: 5,000 B (54.9%)."
    assert page.texts("#legend li") == ["Matches “SOLVE” | 5,000 B", "Everything else | 4,100 B"]
    page.click("#tabs button", "Phases")
    assert first_cells(page) == ["solve", "solver"]


def test_phase_table_sorts_and_leads_to_a_phases_blocks(show):
    page = show(PHASES)
    page.click("#tabs button", "Phases")
    assert page.texts("tbody tr")[2] == (
        "solve | interval | 1 | 3.00 ms | 6.00 ms | +2,000 B | 1 | 9,100 B | 5,000 B | 2 | 2,000 B"
    )
    page.click("th button", "Surviving")
    assert first_cells(page) == ["write", "solve", "solver", "(start)", "load", "factor"]
    page.press("Enter")
    assert first_cells(page)[-1] == "write"
    page.click("td button", "solver")
    assert page.text("#panel-note") == "Stacks that match: 5,000 B (54.9%)."


def test_library_table_sorts(show):
    page = show(PHASES)
    page.click("#tabs button", "Libraries")
    assert page.texts("tbody tr") == ["app | 6,100 B | 6,100 B", "liblapack.so | 3,000 B | 0 B"]
    page.click("th button", "At the end")
    page.click("th button", "At the end")
    assert first_cells(page) == ["liblapack.so", "app"]


def test_lane_opens_its_space_at_its_own_peak(show):
    page = show(with_device())
    height = page.box("#timeline")["height"]
    page.hover(*on_timeline(page, 1, y=height - 20))
    assert page.texts("#tooltip div")[0] == "resident · 48.8 KiB"
    page.click_at(*on_timeline(page, 0.5, y=height - 66))
    assert selection(page) == "Peak · 7,000 B"
    assert "scratch | 5,000 B" in frames(page)
    page.press("E")
    assert "scratch | −5,000 B" in frames(page)


def test_job_opens_on_the_worst_rank_and_names_the_missing_one(show):
    page = show(two_ranks())
    assert page.texts("#warnings li") == ["There is no file from rank 2."]
    assert selection(page) == "Peak · 17.8 KiB"
    page.value("document.querySelector('#process').focus()")
    page.press("ArrowDown")
    page.wait_until("document.querySelector('#selection').textContent.includes('9,100')")
    page.click("#tabs button", "Processes")
    assert "load | interval | 2 | 4,600 B | 6,900 B | 9,200 B | rank 1" in page.texts("tr")[5]
    page.click("td button", "rank 1")
    page.wait_until("document.querySelector('#selection').textContent.includes('18,200')")


def test_options_choose_what_the_page_opens_on(show):
    page = show(PHASES, "--from=load", "--to=write", "--alloc-fn=helper", "--phase=solve")
    assert selection(page) == "load → write · +6,000 B"
    assert page.text("#panel-note").startswith("Stacks that match: +2,000 B.")
    assert not any("helper" in frame for frame in frames(page))


def test_theme_follows_the_system_and_switches(show):
    page = show(PHASES, scheme="dark")
    dark = style(page, "html", "colorScheme"), colour_at(page, 0.9, 230)
    page.press("t")
    light = style(page, "html", "colorScheme"), colour_at(page, 0.9, 230)
    assert (dark[0], light[0]) == ("dark", "light")
    assert dark[1] != light[1]


def test_narrow_window_needs_no_sideways_scrolling(show):
    page = show(PHASES, width=400)
    assert page.value("document.documentElement.scrollWidth") <= 400


def test_hostile_text_stays_text(show):
    page = show(hostile_profile())
    shown = list(HOSTILE.values())
    assert page.text("h1") == " ".join(shown)
    assert page.texts("#spaces button") == ["heap", shown[0]]
    expected = {f"{text} | {1000 * number:,} B" for number, text in enumerate(shown, 1)}
    assert expected < set(frames(page))
    page.click("#tabs button", "Tree")
    assert set(shown) < set(page.texts(".branch .name"))
    page.click("#tabs button", "Phases")
    assert first_cells(page) == ["(start)", *shown, *shown]
    page.click("#tabs button", "Markers")
    assert first_cells(page) == shown
    page.click("td button", "onerror")
    assert page.texts("#selection b")[0] == shown[1]
    assert page.value("[document.images.length, document.scripts.length]") == [0, 3]


def test_massif_file(show):
    page = show(MASSIF)
    assert page.texts("#tabs button") == ["Flame graph", "Tree", "Libraries"]
    assert {"All of heap | 8,000 B", "grow | 4,980 B", "inflate | 3,000 B"} < set(frames(page))
    page.press("ArrowLeft", shift=True)
    assert frames(page) == [f"{name} | +3,000 B" for name in ("All of heap", "inflate", "main")]


def test_sample_tree_compares_with_exact_sites_and_what_stayed_nets_out(show):
    run = Builder()
    run.alloc(9000, "steady:3 main:1")
    run.alloc(10, "tiny:4 main:1")
    run.sample()
    tree = ["n2: 9010 (heap)", " n1: 9000 0x1: steady (app.c:3)", "  n0: 9000 0x2: main (app.c:1)"]
    tree.append(" n0: 10 in 1 place, below massif's threshold (1.00%)")
    run.lines[-3:-2] = ["heap_tree=detailed", *tree]
    run.alloc(500, "late:5 main:2")
    page = show(run.finish(), "--from=2", "--to=end")
    assert frames(page) == [f"{name} | +500 B" for name in ("All of heap", "late", "main")]
    page.press("Escape", "ArrowLeft", "ArrowLeft")
    page.click("#colour-by button", "Library")
    assert selection(page) == "Snapshot 2 · 9,010 B"
    assert page.texts("#legend li") == ["app | 9,000 B", "Everything else | 10 B"]


def test_stripped_library_is_one_box_and_its_layer_bears_the_callers_name(show):
    run = Builder()
    run.alloc(10, [":0@libv.so", "+@libv.so", "start@libv.so", "main:1"])
    page = show(run.finish())
    assert page.texts(".frame")[1:] == ["main | 10 B", "start | 10 B", "[libv.so] | 10 B"]
    assert page.texts("#legend li") == ["start | 10 B"]


def test_recorded_program(show, engine):
    page = show(engine.record("three_phases.c").path.read_bytes())
    assert page.text("#selection").startswith("Peak · 2.42 MiB (2,541,000 B)")
    page.press("]", "E")
    page.click("#measures button", "still live")
    assert page.texts(".frame") == [f"{name} | 700 B" for name in ("All of heap", "main", "helper")]


@pytest.mark.parametrize("processes", [1, 100])
def test_random_run_agrees_with_a_plain_list_of_blocks(show, processes):
    """With 100 processes, most markers lose their sites."""
    rng, run, live, held = random.Random(6), Builder(), [], []
    for number in range(4000):
        run.mark(f"step {number}", phase="step %d")
        held.append(list(live))
        for _ in range(2):
            function, size = rng.choice("abcdef"), rng.randint(1, 50)
            live.append((function, size, number, run.alloc(size, f"{function}:1")))
        while len(live) > 40:
            run.free(live.pop(rng.randrange(len(live)))[3])
    profiles = [run.finish(), *[Builder().finish()] * (processes - 1)]
    page = show(profiles, "--from=step 1201", "--to=step 1223")
    assert ("no call stacks" in page.text("#timeline-note")) == (processes > 1)
    page.click("#tabs button", "Tree")

    def tree():
        rows = (row.split(" | ") for row in page.texts(".branch")[1:])
        return {row[-2]: int(row[0][:-2].replace("−", "-")) for row in rows}

    growth, surviving = Counter(), Counter()
    for function, size, _, _ in held[1201]:
        growth[function] -= size
    for function, size, birth, _ in held[1223]:
        growth[function] += size
        surviving[function] += size * (birth >= 1201)
    assert tree() == {function: size for function, size in growth.items() if size}
    page.click("#measures button", "still live")
    assert tree() == +surviving


def test_long_names_can_be_shown_whole(show):
    name = "Grid<double, std::allocator<double>, 3>::resize(unsigned long, double const&)"
    run = Builder()
    run.alloc(10, [name])
    page = show(run.finish())
    assert page.texts(".frame")[1] == "Grid<...>::resize(...) | 10 B"
    page.click("#whole-names")
    assert page.texts(".frame")[1] == f"{name} | 10 B"


def test_killed_run_that_allocated_nothing_still_opens(show):
    page = show(Builder().data())
    assert "incomplete" in page.text("#warnings")
    assert page.text("#panel") == "Nothing is live here."
    page.click_at(*on_timeline(page, 0.5))
    page.press("]", "ArrowRight", "E", "+")
    assert selection(page) == "Peak · 0 B"


def test_many_markers_can_be_found_and_chosen(show):
    run = Builder()
    for number in range(5000):
        run.mark(f"step {number}", phase="step %d")
        run.alloc(1, "leak:1")
    page = show(run.finish())
    assert "of 5,000 markers are named" in page.text("#timeline-note")
    page.click("#tabs button", "Markers")
    page.press("/", *"4321")
    page.click("td button", "step 4321")
    assert selection(page) == "step 4321 · 4,321 B"
    page.press("ArrowRight")  # past the peak that was set in between
    assert selection(page) == "step 4322 · 4,322 B"


def test_job_past_the_limits_says_what_is_left_out_and_keeps_totals_exact(show):
    """100 processes share the limits, which leaves each room for 15,000 frames."""
    run = Builder()
    run.alloc(5000, "big:1 main:1")
    for number in range(9000):
        run.mark(f"step {number}", phase="step %d")
        run.alloc(1, f"small@libsmall.so caller{number}:1 main:2")
    page = show([run.finish(), *[Builder().finish()] * 99], "--from=step 8001", "--to=end")
    assert "markers have their size but no call stacks" in page.text("#timeline-note")
    assert "of 9,001 call stacks" in page.text("#panel-note")
    page.click("#measures button", "still live")
    assert "All of heap | 999 B" in frames(page)
    page.press("p")
    assert {"All of heap | 13.7 KiB", "big | 5,000 B"} < set(frames(page))
    page.click("#tabs button", "Libraries")
    assert page.texts("tbody tr") == ["libsmall.so | 9,000 B | 9,000 B", "app | 5,000 B | 5,000 B"]


def test_large_job_lists_every_process_and_opens_the_highest_and_a_spread(show):
    def rank(number):
        run = Builder(rank=number, ranks=149)
        run.alloc(1000 + number)
        return run.finish()

    page = show([rank(number) for number in range(149)])
    page.click("#tabs button", "Processes")
    assert "100 of 149 processes can be opened" in page.text("#panel-note")
    assert len(page.texts("table[aria-label=Processes] tbody tr")) == 149
    opened = [*range(148, 98, -1), *range(98, -1, -2)]
    assert page.texts("td button") == [f"rank {number}" for number in opened]
    page.click("td button", "rank 0")
    page.wait_until("document.querySelector('#selection').textContent.includes('1,000')")


def test_page_opens_on_a_heap_peak_that_has_no_snapshot(show):
    page = show(with_unsnapped_peak())
    assert selection(page) == "Peak · 1,030 B"
    assert frames(page) == ["All of heap | 1,030 B", "early | 1,000 B", "late | 30 B"]
