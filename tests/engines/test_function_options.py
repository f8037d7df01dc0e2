"""Options that name a function take the name that a report shows."""

from support.profile import cells

NAMES = "decorated_names.cpp"


def test_allocator_named_without_its_tag_or_return_type(engine):
    profile = engine.record(NAMES, options=["--alloc-fn=make_name", "--alloc-fn=grab<int>"])
    assert profile.end.by_function["main"] == 5000 + 4000
    assert profile.file.notes == []


def test_ignored_function_named_without_its_tag_or_return_type(engine):
    profile = engine.record(NAMES, options=["--ignore-fn=make_name", "--ignore-fn=grab<int>"])
    assert profile.end.under("main").bytes == 7000


def test_marked_function_named_without_its_tag_return_type_or_version(valgrind):
    options = [f"--mark-fn={name}" for name in ("make_name", "grab*", "fopen")]
    profile = valgrind.record(NAMES, options=options)
    regions = profile.phases("region").values()
    assert [row["allocations"] for row in regions] == [1, 1, 1]
    assert {5000, 4000} < {row["allocated_B"] for row in regions}
    assert profile.file.notes == []


def test_fortran_procedure_named_with_its_module(engine, build):
    program = build("grid_module.f90")
    profile = engine.record(program, options=["--ignore-fn=grids::make_column"])
    assert profile.peak.bytes < 8 * 100_000
    assert profile.file.notes == []


def test_fortran_procedure_is_marked_by_that_name(valgrind, build):
    profile = valgrind.record(build("grid_module.f90"), options=["--mark-fn=grids::make_column"])
    (row,) = profile.phases("region").values()
    assert cells(row, "allocations", "allocated_B") == (8, 8 * 8 * 100_000)


def test_names_that_match_nothing_are_pointed_out(engine):
    options = ["--alloc-fn=no_such", "--ignore-fn=nor_this"]
    warnings = engine.record(NAMES, options=options).warnings
    assert all(f"{option} matched no function" in warnings for option in options)


def test_function_that_only_shares_a_name_with_tcmalloc_stays_in_the_stack(engine):
    assert engine.record(NAMES).end.by_function.get("tc_new") == 7000


def test_marked_call_ends_though_another_is_suspended_in_a_fiber(valgrind):
    profile = valgrind.record("suspended_fiber.c", options=["--mark-fn=task", "--mark-fn=step"])
    step = profile.phases("region")["step"]
    assert cells(step, "allocations", "allocated_B") == (6, 2 * (1000 + 2000) + 100 + 200)
