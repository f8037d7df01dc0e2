"""Runs a command in a folder and a process group of its own, and never leaves it running."""

import contextlib
import os
import select
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from .profile import Profile

# Only there to turn a hang into a failure.
PATIENCE_S = float(os.environ.get("MEMMARK_TEST_PATIENCE", "120"))


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


@dataclass
class Run:
    """A finished command. `status` is negative for a fatal signal, as in `subprocess`."""

    pid: int
    status: int
    stdout: str
    stderr: str
    folder: Path

    @property
    def files(self):
        return sorted(self.folder.glob("memmark.out.*"))

    @property
    def profiles(self):
        """Every profile that has a default name."""
        return [Profile(path, self) for path in self.files]

    @property
    def profile(self):
        """The profile of the command's own process, under its default name."""
        return self.profile_named(f"memmark.out.{self.pid}")

    def profile_named(self, name):
        return Profile(self.folder / name, self)


class Process:
    """A running command with pipes for its standard streams. Use it in a `with` block."""

    def __init__(self, command, folder, env=None, **popen_arguments):
        self.folder = folder
        self._popen = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
            **popen_arguments,
        )
        self.pid = self._popen.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._popen.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        self._popen.__exit__(None, None, None)

    def read_line(self):
        ready, _, _ = select.select([self._popen.stdout], [], [], PATIENCE_S)
        assert ready, "the program printed nothing"
        line = self._popen.stdout.readline()
        assert line, f"the program ended early: {self.finish()}"
        return os.fsdecode(line).rstrip("\n")

    def write_line(self, line=""):
        self._popen.stdin.write(os.fsencode(line) + b"\n")

    def finish(self, stdin=""):
        stdout, stderr = self._popen.communicate(os.fsencode(stdin), timeout=PATIENCE_S)
        status = self._popen.returncode
        return Run(self.pid, status, os.fsdecode(stdout), os.fsdecode(stderr), self.folder)


def run(command, folder, env=None, stdin="", **popen_arguments):
    with Process(command, folder, env, **popen_arguments) as process:
        return process.finish(stdin)
