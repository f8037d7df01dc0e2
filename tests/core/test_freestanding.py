"""The core links anywhere, because it calls only its host."""

import re
import subprocess

from core_build import CORE, FLAGS, SOURCE


def test_core_needs_only_host_h(build):
    flags = ["-O1", "-nostdlib", "-r", "-fno-stack-protector"]
    linked = build(CORE[0], *CORE[1:], *FLAGS, *flags, name="core.o")
    listing = subprocess.run(["nm", "-uj", linked], capture_output=True, text=True, check=True)
    host = set(re.findall(r"\b(mm_host_\w+)\(", (SOURCE / "core" / "host.h").read_text()))
    emitted_by_compilers = {"memcpy", "memset", "_GLOBAL_OFFSET_TABLE_"}
    assert set(listing.stdout.split()) - emitted_by_compilers == host
