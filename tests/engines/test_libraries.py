"""Memory by library and by thread."""

import mmap

from support.profile import cells


def test_plugins_that_share_an_address_keep_their_names_and_bytes(engine, build):
    # The loader wants spare room for a larger alignment, and would not reuse the address.
    alignment = f"-Wl,-z,max-page-size={mmap.PAGESIZE}"
    plugins = [
        build.library("plugin.c", f"lib{name}.so", f"-DALLOCATOR={name}_block", alignment)
        for name in ("alpha", "gamma")
    ]
    profile = engine.record("plugin_host.c", *plugins, plugins[0])
    assert len(set(profile.run.stdout.split())) == 1, "the plugins must load at one address"
    assert profile.end.under("plugin_entry").by_function == {
        "alpha_block": 1_000_000 + 3_000_000,
        "gamma_block": 2_000_000,
    }
    assert profile.libraries["libalpha.so"]["end_B"] == 4_000_000
    assert profile.libraries["libgamma.so"]["end_B"] == 2_000_000


def test_stripped_library_with_200_sites_is_one_row(engine, build):
    library = build.library("closed_library.c", "libvendor.so", "-g0", "-s")
    profile = engine.record(build("uses_closed_library.c", library))
    assert len(profile.end.under("vendor_start").sites) == 200
    assert {name: cells(row, "at_peak_B", "end_B") for name, row in profile.libraries.items()} == {
        "libvendor.so": (10_700_000, 10_000_000),
        "uses_closed_library": (43_000, 43_000),
    }


def test_blocks_stay_with_the_thread_that_allocated_them(engine):
    profile = engine.record("named_threads.c")
    assert profile.at("produced").bytes_by("thread")["producer"] == 1_000_000
    by_thread = profile.end.bytes_by("thread")
    assert (by_thread["producer"], by_thread["the consumer"]) == (300_000, 5000)
