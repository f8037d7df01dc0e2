"""Trees name the user's code: allocator frames fold away, and long names shorten."""

import pytest
from printing import process, section, sizes, text
from profile_builder import Builder

VECTOR = "std::vector<std::pair<int, int>, std::allocator<std::pair<int, int> > >"
SHORTENED = {
    f"void fill<{VECTOR} >({VECTOR}&, unsigned long)": "fill<...>(...)",
    f"{VECTOR} app::make<int>(int)": "app::make<int>(int)",
    f"app::Table<{VECTOR} >::operator<<(int) const": "app::Table<...>::operator<<(int) const",
    "app::Key::operator<(app::Key const&, app::Key const&)": "app::Key::operator<(...)",
    "main::{lambda(int)#1}::operator()(int) const": "main::{lambda(int)#1}::operator()(int) const",
    "(anonymous namespace)::load[abi:cxx11](int)": "(anonymous namespace)::load(int)",
    "app::Box<int>::operator int() const": "app::Box<int>::operator int() const",
    "<app::Tree as core::clone::Clone>::clone": "<app::Tree as core::clone::Clone>::clone",
    "app::build::h0123456789abcdef": "app::build",
    "deep(int) [clone .isra.0]": "deep(int)",
    "__grids_MOD_make_column": "grids::make_column",
}


def test_long_names_shorten_and_can_be_seen_whole():
    run = Builder()
    for rank, name in enumerate(SHORTENED):
        run.alloc(100 - rank, [name + ":1"])
    data = run.finish()
    rows = section(text(data=data), "At the peak")[2:]
    assert [row[2] for row in rows[: len(SHORTENED)]] == [
        f"{n} (app.c:1)" for n in SHORTENED.values()
    ]
    assert f"{next(iter(SHORTENED))} (/src/app.c:1)" in text("--full-names", data=data)


def test_json_has_readable_fortran_names():
    run = Builder()
    run.alloc(8, "__grids_MOD_make_column:11 MAIN__:24")
    assert sizes(process(data=run.finish())["peak"]["sites"]) == {"grids::make_column MAIN": 8}


def containers():
    run = Builder()
    run.alloc(10, ["__gnu_cxx::new_allocator<int>::allocate(unsigned long):1+grow:7", "main:9"])
    run.alloc(20, [f"void {VECTOR}::_M_realloc_insert<int>(int):2", "grow:7", "main:9"])
    run.alloc(3, ["alloc::raw_vec::finish_grow:1", "strdup@libc.so.6", "copy:8", "std::invoke:3"])
    run.alloc(1, ["std::locale::init():1", "..."])
    return run.finish()


def test_standard_allocator_frames_fold_and_their_sites_merge():
    sites = process(data=containers())["peak"]["sites"]
    assert sizes(sites) == {"grow main": 30, "copy std::invoke": 3, "std::locale::init()": 1}
    assert [site["cut"] for site in sites] == [False, False, True]


def test_full_stacks_keeps_them():
    sites = process("--full-stacks", data=containers())["peak"]["sites"]
    assert [len(site["frames"]) for site in sites] == [3, 3, 4, 1]


def test_inlined_function_is_known_by_its_file():
    run = Builder()
    run.alloc(5, "allocate:1 main")
    data = run.finish().replace(b"/src/app.c", b"/usr/include/c++/12/bits/allocator.h")
    assert sizes(process(data=data)["peak"]["sites"]) == {"main": 5}


@pytest.mark.parametrize("pattern", ["pool::get", "pool::get(int, char const*)", "pool::g?t*"])
def test_alloc_fn_charges_the_caller_only_from_the_inner_end(pattern):
    run = Builder()
    run.alloc(5, ["pool::get(int, char const*):1", "main:2"])
    run.alloc(4, ["other:1", "pool::get(int, char const*):1"])
    sites = process("--alloc-fn", pattern, data=run.finish())["peak"]["sites"]
    assert sizes(sites) == {"main": 5, "other pool::get(int, char const*)": 4}


def test_nvtx_marker_is_placed_at_the_users_line():
    run = Builder()
    run.mark("x", ["nvtxMarkA:1", "void nvtx3::v1::mark_in<int>(int):2", "solve:30"])
    assert process(data=run.finish())["markers"][0]["line"] == 30
