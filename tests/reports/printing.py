"""Runs memmark_print as a user does, and picks its reports apart."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
COMMAND = [sys.executable, str(SCRIPTS / "memmark_print")]


def environment(**more):
    """Bytecode is cached, since compiling the package would take half of each run."""
    dropped = ("COLUMNS", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return {**kept, "TERM": "xterm", **more}


def run(*arguments, data=b"", env=None, **options):
    """With no file among the arguments, `data` is the profile."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=data,
        capture_output=True,
        env=environment(**(env or {})),
        timeout=60,
        **options,
    )


def text(*arguments, status=0, **options):
    result = run(*arguments, **options)
    assert (result.returncode, result.stderr) == (status, b"")
    return result.stdout.decode()


def process(*arguments, **options):
    """The JSON report's only process."""
    (only,) = json.loads(text("--format=json", *arguments, **options))["processes"]
    return only


def refusal(*arguments, **options):
    """The one line with which memmark_print exits 2."""
    result = run(*arguments, **options)
    assert result.returncode == 2, result
    (line,) = result.stderr.decode().splitlines()
    assert line.startswith("memmark_print: ")
    return line


def section(report, title):
    """The lines under the heading that starts with `title`, each as its cells."""
    found = re.search(rf"(?m)^{re.escape(title)}.*\n((?: .*\n|\n(?= ))*)", report)
    assert found, f"no heading '{title}' in\n{report}"
    return [re.split(r"  +", line.strip()) for line in found[1].splitlines() if line]


def prose(report):
    """The report without its line breaks."""
    return " ".join(report.split())


def functions(site):
    return " ".join(frame["function"] for frame in site["frames"])


def sizes(sites, figure="bytes"):
    return {functions(site): site[figure] for site in sites}


def massif(*snapshots, cmd="./app", desc="(none)"):
    """A stock Massif file from (time, heap, extra, stacks, kind, tree line...) tuples."""
    lines = [f"desc: {desc}", f"cmd: {cmd}", "time_unit: i"]
    for number, (time, heap, extra, stacks, kind, *tree) in enumerate(snapshots):
        lines += ["#-----------", f"snapshot={number}", "#-----------", f"time={time}"]
        lines += [f"mem_heap_B={heap}", f"mem_heap_extra_B={extra}", f"mem_stacks_B={stacks}"]
        lines += [f"heap_tree={kind}", *tree]
    return "\n".join([*lines, ""]).encode()


def write(folder, name, data):
    path = folder / name
    path.write_bytes(data)
    return path
