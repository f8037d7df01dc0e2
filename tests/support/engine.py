"""The two recorders behind one interface.

A `program` is a source file (built with default flags), the path of an executable, or a command.
"""

import os
import tempfile
from pathlib import Path
from types import MappingProxyType

from .build import is_source
from .cache import once
from .paths import LAUNCHER, TOOL_FOLDER, VALGRIND
from .process import Process


class Engine:
    """Runs programs under no recorder; subclasses put one in front."""

    name = ""
    launcher = ()
    environment = MappingProxyType({})
    follow_children = ()  # the options that make it record programs that children exec

    def __init__(self, build, shared_folder):
        self.build = build
        self._shared_folder = shared_folder

    def command(self, program, *arguments, options=()):
        """The command line. It needs `environment`."""
        executable = self.build(program) if is_source(program) else program
        return [str(word) for word in (*self.launcher, *options, executable, *arguments)]

    def start(self, program, *arguments, options=(), env=None, folder=None, **popen_arguments):
        """Starts the program in `folder` (by default a new one), and returns its Process."""
        folder = folder or Path(tempfile.mkdtemp(dir=self._shared_folder))
        command = self.command(program, *arguments, options=options)
        return Process(command, folder, {**self.environment, **(env or {})}, **popen_arguments)

    def run(self, program, *arguments, stdin="", **how):
        """Like `start`, but waits and returns the Run, however it ended."""
        with self.start(program, *arguments, **how) as process:
            return process.finish(stdin)

    def run_once(self, program, *arguments, options=(), env=None, stdin="", status=0):
        """A Run that must end with `status`. Equal calls share it, so leave its files alone."""
        key = (self.command(program, *arguments, options=options), env, stdin)
        how = {"options": options, "env": env, "stdin": stdin}
        run = once(
            self._shared_folder,
            key,
            lambda folder: self.run(program, *arguments, folder=folder, **how),
        )
        assert run.status == status, f"status {run.status}\n{run.stdout}{run.stderr}"
        return run

    def record(self, program, *arguments, **how):
        """The Profile of `run_once`."""
        return self.run_once(program, *arguments, **how).profile


class StockTool(Engine):
    """One of Valgrind's own tools, as an independent judge."""

    def __init__(self, name, build, shared_folder):
        super().__init__(build, shared_folder)
        self.launcher = (os.fspath(VALGRIND), f"--tool={name}")


class ValgrindEngine(Engine):
    name = "valgrind"
    launcher = (os.fspath(VALGRIND), "--tool=memmark")
    environment = MappingProxyType({"VALGRIND_LIB": os.fspath(TOOL_FOLDER)})
    follow_children = ("--trace-children=yes",)


class NativeEngine(Engine):
    name = "native"
    launcher = (os.fspath(LAUNCHER),)
