"""Builds the benchmark's programs, and measures commands."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path

from cases import Case

HERE = Path(__file__).resolve().parent
SOURCES = HERE / "programs"
TIMED_OUT = 124


class Engine(Enum):
    PLAIN = "plain"
    NONE = "none"
    MASSIF = "massif"
    VALGRIND = "valgrind"
    HEAPTRACK = "heaptrack"
    NATIVE = "native"


MEMMARK_ENGINES = (Engine.VALGRIND, Engine.NATIVE)
PROFILE_NAMES = {
    Engine.MASSIF: "massif.out.*",
    Engine.VALGRIND: "memmark.out.*",
    Engine.HEAPTRACK: "heaptrack.*",
    Engine.NATIVE: "memmark.out.*",
}


@dataclass(frozen=True)
class Result:
    seconds: float
    rss_B: int
    output: Path
    problem: str = ""


@dataclass
class Runner:
    prefix: Path
    valgrind: str
    heaptrack: str
    work: Path
    engines: list[Engine]
    scale: float
    repeats: int
    timeout_s: float
    cpu_time: bool
    failures: list[str] = field(default_factory=list)
    recorded: dict[tuple[Case, Engine, int], Result] = field(default_factory=dict)

    def build(self) -> None:
        c, cxx = os.environ.get("CC", "cc"), os.environ.get("CXX", "c++")
        self.compile("measure", c, HERE / "measure.c")
        self.compile("allocations", c, SOURCES / "allocations.c")
        self.compile("macros", c, SOURCES / "macros.c")
        self.compile("macros-for-massif", c, SOURCES / "macros.c", "-DFOR_MASSIF")
        self.compile("tree", cxx, SOURCES / "tree.cpp")
        self.compile("lists", cxx, SOURCES / "lists.cpp", "-pthread")

    def compile(self, name: str, compiler: str, source: Path, *flags: str) -> None:
        program = self.work / "bin" / name
        program.parent.mkdir(parents=True, exist_ok=True)
        inputs = (source, SOURCES / "patterns.h", self.prefix / "include/valgrind/memmark.h")
        if not program.exists() or any(p.stat().st_mtime > program.stat().st_mtime for p in inputs):
            include = f"-I{self.prefix}/include"
            subprocess.run(
                [compiler, "-O2", "-g", include, *flags, source, "-o", program], check=True
            )

    def size(self, case: Case, times: float = 1) -> int:
        return max(1, round(case.size * self.scale * times))

    def command(self, case: Case, engine: Engine, size: int) -> tuple[list[str], list[str]]:
        """The settings of the environment, and the words."""
        program = [word.format(n=size, src=SOURCES, bin=self.work / "bin") for word in case.command]
        if engine is Engine.MASSIF and program[0].endswith("/macros"):
            program[0] += "-for-massif"
        options = [*case.options, *case.memmark_options]
        recorder = {
            Engine.PLAIN: [],
            Engine.NONE: [self.valgrind, "--tool=none"],
            Engine.MASSIF: [self.valgrind, "--tool=massif", *case.options],
            Engine.VALGRIND: [self.valgrind, "--tool=memmark", *options],
            Engine.HEAPTRACK: [self.heaptrack, "--record-only"],
            Engine.NATIVE: [str(self.prefix / "bin/memmark"), *options],
        }[engine]
        environment = list(case.environment)
        if engine in (Engine.NONE, Engine.MASSIF, Engine.VALGRIND):
            environment.append(f"VALGRIND_LIB={self.prefix}/libexec/memmark")
        return environment, recorder + program

    def record(self, case: Case, engine: Engine, times: float = 1) -> Result | None:
        """Runs a case, once however often it is asked for. None when the engine is left out."""
        native = engine in (Engine.HEAPTRACK, Engine.NATIVE)
        if engine not in self.engines or (native and case.valgrind_only):
            return None
        size = self.size(case, times)
        key = (case, engine, size)
        if key not in self.recorded:
            environment, words = self.command(case, engine, size)
            result = self.measure(f"{case.name}-{size}-{engine.value}", words, environment)
            profiles = result.output.parent.glob(PROFILE_NAMES.get(engine, "stdout"))
            profile = max(profiles, key=lambda path: path.stat().st_size, default=None)
            if engine in MEMMARK_ENGINES and not result.problem and not is_complete(profile):
                result = self.fail(result, "incomplete")
            self.recorded[key] = replace(result, output=profile or result.output)
        return self.recorded[key]

    def measure(self, name: str, words: list[str], environment: list[str] | None = None) -> Result:
        """The fastest of several runs. A slow command is not repeated: noise matters less to it."""
        runs = [self.run_once(self.work / name, words, environment or [])]
        while len(runs) < self.repeats and not runs[-1].problem:
            if sum(run.seconds for run in runs) > self.repeats - 1:
                break
            runs.append(self.run_once(self.work / name, words, environment or []))
        best = runs[-1] if runs[-1].problem else min(runs, key=lambda run: run.seconds)
        print(f"{name}: {best.problem or f'{best.seconds:.3f} s'}", file=sys.stderr)
        return best

    def run_once(self, folder: Path, words: list[str], settings: list[str]) -> Result:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        (folder / "command").write_text(shlex.join(settings + words) + "\n")
        environment = dict(os.environ, **dict(setting.split("=", 1) for setting in settings))
        with open(folder / "stdout", "wb") as stdout, open(folder / "stderr", "wb") as stderr:
            subprocess.run(
                [self.work / "bin/measure", "result", str(self.timeout_s), *words],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                check=True,
            )
        status, wall_s, cpu_s, rss_B = (folder / "result").read_text().split()
        result = Result(float(cpu_s if self.cpu_time else wall_s), int(rss_B), folder / "stdout")
        if int(status) == TIMED_OUT:
            return self.fail(result, f"over {self.timeout_s:g} s")
        return self.fail(result, f"exit {status}") if int(status) else result

    def fail(self, result: Result, problem: str) -> Result:
        self.failures.append(f"{problem}: {result.output.parent}")
        return replace(result, problem=problem)


def is_complete(profile: Path | None) -> bool:
    return profile is not None and b"\n#end exit\n" in profile.read_bytes()
