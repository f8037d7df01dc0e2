"""Builds the programs of this folder together with the sources that they test."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1] / "memmark"
CORE = sorted((SOURCE / "core").glob("*.c"))
UNWIND = sorted((SOURCE / "unwind").glob("*.c"))

FLAGS = [f"-I{SOURCE}", "-D_GNU_SOURCE", '-DMEMMARK_VERSION="test"']
CHECKED = [*FLAGS, "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]

# The core keeps its tables for the life of the process.
ENVIRONMENT = {"ASAN_OPTIONS": "detect_leaks=0", "TSAN_OPTIONS": "halt_on_error=1"}
