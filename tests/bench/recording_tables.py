"""The tables that time the two recorders."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cases
from cases import Case
from markdown import (
    ABSENT,
    figure,
    geometric_mean,
    output_mb,
    print_table,
    rss_mb,
    seconds,
    time_ratio,
    times,
)
from runner import MEMMARK_ENGINES, Engine, Runner

NAMES = {
    Engine.PLAIN: "Plain",
    Engine.NONE: "`--tool=none`",
    Engine.MASSIF: "Massif",
    Engine.VALGRIND: "`--tool=memmark`",
    Engine.HEAPTRACK: "heaptrack",
    Engine.NATIVE: "`memmark`",
}


@dataclass(frozen=True)
class Contest:
    title: str
    floors: tuple[Engine, ...]  # the last is what memmark's cost is measured over
    peer: Engine
    memmark: Engine

    def header(self) -> list[str]:
        peer, memmark = NAMES[self.peer], NAMES[self.memmark]
        return [f"{peer}, s", f"{memmark}, s", "Speed-up", f"{peer}, MB", f"{memmark}, MB"]

    def cells(self, runner: Runner, case: Case, size: float = 1) -> list[str]:
        peer, ours = runner.record(case, self.peer, size), runner.record(case, self.memmark, size)
        speed_up = times(time_ratio(peer, ours))
        return [seconds(peer), seconds(ours), speed_up, rss_mb(peer), rss_mb(ours)]


UNDER_VALGRIND = Contest(
    "under Valgrind", (Engine.PLAIN, Engine.NONE), Engine.MASSIF, Engine.VALGRIND
)
NATIVE = Contest("natively", (Engine.PLAIN,), Engine.HEAPTRACK, Engine.NATIVE)


def print_contest(runner: Runner, title: str, contest: Contest, chosen: Sequence[Case]) -> None:
    if not chosen or not {contest.peer, contest.memmark} & set(runner.engines):
        return
    rows, speed_ups, costs = [], [], []
    for case in chosen:
        floors = [runner.record(case, engine) for engine in contest.floors]
        ours = runner.record(case, contest.memmark)
        speed_ups.append(time_ratio(runner.record(case, contest.peer), ours))
        costs.append(time_ratio(ours, floors[-1]))
        rows.append(
            [case.title, *map(seconds, floors), *contest.cells(runner, case), times(costs[-1])]
        )
    if len(chosen) > 1:
        speed_up, cost = times(geometric_mean(speed_ups)), times(geometric_mean(costs))
        blanks = [""] * (len(contest.floors) + 2)
        rows.append(["Geometric mean", *blanks, f"**{speed_up}**", "", "", cost])
    floor_names = [NAMES[engine] for engine in contest.floors]
    header = ["Workload", *(f"{name}, s" for name in floor_names), *contest.header()]
    print_table(f"{title} {contest.title}", [*header, f"Time / {floor_names[-1].lower()}"], rows)


def print_main(runner: Runner, chosen: Sequence[Case]) -> None:
    for contest in (UNDER_VALGRIND, NATIVE):
        print_contest(runner, "Workloads", contest, chosen)


def print_threads(runner: Runner, chosen: Sequence[Case]) -> None:
    print_contest(runner, "Threads", NATIVE, chosen)


def print_markers(runner: Runner, chosen: Sequence[Case]) -> None:
    rows = []
    for case in chosen:
        for engine in (Engine.PLAIN,) if case is cases.BARE_MARKERS else MEMMARK_ENGINES:
            result = runner.record(case, engine)
            if not result:
                continue
            without = runner.record(cases.NO_REGIONS, engine) if case is cases.REGIONS else None
            cost_s = result.seconds - (without.seconds if without else 0)
            count = runner.size(case)
            rows.append(
                [
                    f"{count:,} {case.title}",
                    NAMES[engine],
                    seconds(result),
                    seconds(without),
                    ABSENT if result.problem else figure(cost_s * 1e9 / count),
                    ABSENT if engine is Engine.PLAIN else output_mb(result),
                    rss_mb(result),
                ]
            )
    header = ["Case", "Recorder", "Time, s", "Without them, s", "Each, ns", "File, MB", "RSS, MB"]
    print_table("Markers and regions", header, rows)


def print_wide(runner: Runner, chosen: Sequence[Case]) -> None:
    for contest in (UNDER_VALGRIND, NATIVE):
        rows = []
        for case in chosen:
            small = runner.record(case, contest.memmark)
            if not small and not runner.record(case, contest.peer):
                continue
            size = f"{runner.size(case):,}" if case.grows else ABSENT
            rows.append([case.title, size, *contest.cells(runner, case), ""])
            if case.grows:
                growth = times(time_ratio(runner.record(case, contest.memmark, 10), small))
                cells = contest.cells(runner, case, 10)
                rows.append(["", f"{runner.size(case, 10):,}", *cells, growth])
        header = ["Case", "Size", *contest.header(), "Growth"]
        print_table(f"Every feature {contest.title}", header, rows)
