"""Where the product under test, Valgrind and the test programs are."""

import os
import shutil
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
PROGRAMS = TESTS / "programs"

PREFIX = Path(os.environ.get("MEMMARK_PREFIX", TESTS.parent / "build" / "stage")).resolve()
LAUNCHER = PREFIX / "bin" / "memmark"
MEMMARK_PRINT = PREFIX / "bin" / "memmark_print"
TOOL_FOLDER = PREFIX / "libexec" / "memmark"

_valgrind = os.environ.get("MEMMARK_VALGRIND", "valgrind")
VALGRIND = Path(shutil.which(_valgrind) or _valgrind)
VGDB = VALGRIND.with_name("vgdb")
MS_PRINT = VALGRIND.with_name("ms_print")
VALGRIND_INCLUDE = VALGRIND.parent.parent / "include"
