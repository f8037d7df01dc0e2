"""Compiles test programs. $CC, $CXX, $FC and $RUSTC choose the compilers."""

import os
import shlex
import subprocess

from .cache import once
from .paths import PREFIX, PROGRAMS, VALGRIND_INCLUDE

INCLUDES = [f"-I{PREFIX / 'include'}", "-idirafter", str(VALGRIND_INCLUDE)]

# Optimised as users' programs are, but every allocation and every caller in the source stays.
_KEEP_CALLS = ["-g", "-O2", "-fno-optimize-sibling-calls"]
_C_FLAGS = [*_KEEP_CALLS, "-fno-builtin", "-pthread", *INCLUDES]

_LANGUAGES = {
    ".c": ("CC", "gcc", _C_FLAGS),
    ".cpp": ("CXX", "g++", ["-std=c++17", *_C_FLAGS]),
    ".f90": ("FC", "gfortran", _KEEP_CALLS),
    ".rs": ("RUSTC", "rustc", ["-g"]),
}


def compiler_for(suffix):
    variable, default, _ = _LANGUAGES[suffix]
    return shlex.split(os.environ.get(variable, default))


def is_source(program):
    return os.path.splitext(program)[1] in _LANGUAGES


def line_of(source, comment):
    """The number of the one line in a test program that has this comment."""
    lines = (PROGRAMS / source).read_text().splitlines()
    (number,) = (number for number, line in enumerate(lines, 1) if comment in line)
    return number


class Builder:
    def __init__(self, shared_folder):
        self._shared_folder = shared_folder

    def __call__(self, source, *flags, name=None, compiler=None):
        """Builds `source` (in tests/programs, or an absolute path) and returns the output's path.

        `flags` follow the source, so they may be libraries or further sources.
        """
        source = PROGRAMS / source
        name = name or source.stem
        command = [compiler] if compiler else compiler_for(source.suffix)
        command += [*_LANGUAGES[source.suffix][2], str(source), *map(str, flags), "-o", name]

        def compile_into(folder):
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            assert done.returncode == 0, f"{shlex.join(command)}\n{done.stderr}"
            return folder / name

        return once(self._shared_folder, command, compile_into)

    def library(self, source, name, *flags):
        return self(source, "-shared", "-fPIC", *flags, name=name)
