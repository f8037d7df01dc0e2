"""Many processes as one job: who peaked highest, how the phases spread, and who is missing."""

from __future__ import annotations

import os
import re
from collections import Counter
from typing import Iterable, NamedTuple

from . import phases, points, units
from .errors import ReportError
from .job import Job
from .model import Profile
from .phases import PhaseRow
from .request import Request

_MOST_NAMED = 12


class Process(NamedTuple):
    """All that is kept of a profile once it has been read."""

    path: str
    name: str
    rank: int | None
    job_size: int | None
    host: str
    cmd: str
    complete: bool
    peak: int
    end: int
    peak_phase: str
    peaks: dict[str, int]  # by space
    phases: dict[tuple[str, str], PhaseRow]  # by name and kind


class Spread(NamedTuple):
    least: int
    mean: float
    most: int
    worst: Process


class PhaseSpread(NamedTuple):
    name: str
    kind: str
    processes: int
    peak: Spread
    net: Spread
    allocated: Spread


class Survey(NamedTuple):
    processes: list[Process]  # highest peak first
    peak: Spread | None
    phases: list[PhaseSpread]  # over the processes that ended well and have the phase
    gaps: list[str]  # ranks that are missing, dead or unreadable
    oddities: list[str]

    @property
    def worst(self) -> Process:
        return self.processes[0]

    @property
    def problems(self) -> list[str]:
        return self.gaps + self.oddities


def _rank_in_name(path: str) -> int | None:
    found = re.search(r"\.rank(\d{1,9})\b", os.path.basename(path))
    return int(found[1]) if found else None


def _ranges(spans: list[tuple[int, int]]) -> str:
    texts = [str(low) if low == high else f"{low}-{high}" for low, high in spans]
    noun = "rank" if len(spans) == 1 and spans[0][0] == spans[0][1] else "ranks"
    return f"{noun} {', '.join(texts)}"


def _listed(processes: Iterable[Process]) -> str:
    """Ranks as ranges, then the other processes by name."""
    spans: list[tuple[int, int]] = []
    names = []
    for process in sorted(processes, key=lambda process: process.rank or 0):
        if process.rank is None or process.name != f"rank {process.rank}":
            names.append(process.name)
        elif spans and spans[-1][1] == process.rank - 1:
            spans[-1] = (spans[-1][0], process.rank)
        else:
            spans.append((process.rank, process.rank))
    return ", ".join([_ranges(spans), *names] if spans else names)


def _spread(sizes: list[tuple[int, Process]]) -> Spread:
    most, worst = max(sizes, key=lambda pair: pair[0])
    figures = [size for size, _ in sizes]
    return Spread(min(figures), sum(figures) / len(figures), most, worst)


def _mixed_jobs(processes: list[Process]) -> list[str]:
    """A smaller job under the same name leaves the higher ranks' files of the one before."""
    sizes = sorted({process.job_size for process in processes if process.job_size})
    if len(sizes) < 2:
        return []
    jobs = (f"{_listed(p for p in processes if p.job_size == size)} of {size:,}" for size in sizes)
    return [f"These files are of different jobs, and the figures mix them: {'; '.join(jobs)}."]


class Surveyor:
    """Is shown each profile in turn, so that an output can survey while it reads."""

    def __init__(self, job: Job, space: str) -> None:
        self._job, self._space = job, space
        self._processes: list[Process] = []

    def add(self, profile: Profile) -> None:
        spaces = {space.name: space for space in profile.used_spaces()}
        peaks = {name: points.peak(profile, space).size for name, space in spaces.items()}
        space = spaces.get(self._space)
        interval, regions = phases.at_peak(profile, space) if space else (None, [])
        rows = phases.by_name(profile, space, None) if space else []
        rank = profile.number("rank")
        self._processes.append(
            Process(
                path=profile.path,
                name="",  # it depends on the others
                rank=_rank_in_name(profile.path) if rank is None else rank,
                job_size=profile.number("ranks"),
                host=profile.facts.get("host", ""),
                cmd=profile.cmd,
                complete=profile.complete,
                peak=peaks.get(self._space, 0),
                end=points.end(profile, space).size if space else 0,
                peak_phase=regions[-1] if regions else interval or "",
                peaks=peaks,
                phases={(row.name, row.kind): row for row in rows},
            )
        )

    def finish(self) -> Survey:
        processes = self._named(sorted(self._processes, key=lambda p: (-p.peak, p.rank or 0)))
        if not any(self._space in process.peaks for process in processes):
            known = ", ".join({name: None for process in processes for name in process.peaks})
            raise ReportError(f"no space is called '{self._space}'; these files have {known}")
        # Wrappers and children of a rank would drag its mean down, so its largest process counts.
        members = [process for process in processes if process.rank is not None] or processes
        leaders = {p.path if p.rank is None else p.rank: p for p in reversed(members)}
        counted = [p for p in reversed(leaders.values()) if p.complete and p.peak]
        counted.sort(key=lambda process: process.rank or 0)
        oddities = _mixed_jobs(members)
        if len(members) < len(processes):
            outsiders = [process for process in processes if process.rank is None]
            oddities.append(f"Not a rank, so in no mean: {_listed(outsiders)}.")
        idle = [process for process in leaders.values() if process.complete and not process.peak]
        if idle:
            oddities.append(f"Nothing in {self._space}, so in no mean: {_listed(idle)}.")
        if len(leaders) < len(members):
            oddities.append("Where a rank has several processes, only its largest is in the means.")
        spreads = self._phases(counted, oddities)
        peak = _spread([(process.peak, process) for process in counted]) if counted else None
        return Survey(processes, peak, spreads, self._gaps(processes), oddities)

    @staticmethod
    def _named(processes: list[Process]) -> list[Process]:
        """A rank's largest process bears its name alone."""
        files = Counter(os.path.basename(process.path) for process in processes)
        named, ranks = [], set()
        for process in processes:
            name = os.path.basename(process.path)
            name = name if files[name] == 1 else process.path
            if process.rank is not None:
                name = f"rank {process.rank}" + (f" ({name})" if process.rank in ranks else "")
                ranks.add(process.rank)
            named.append(process._replace(name=name))
        return named

    @staticmethod
    def _phases(counted: list[Process], oddities: list[str]) -> list[PhaseSpread]:
        holders: dict[tuple[str, str], list[tuple[PhaseRow, Process]]] = {}
        for process in counted:
            for key, row in process.phases.items():
                holders.setdefault(key, []).append((row, process))
        partial = [key for key, rows in holders.items() if len(rows) < len(counted)]
        for key in partial[:_MOST_NAMED]:
            lacking = _listed(process for process in counted if key not in process.phases)
            oddities.append(f"Phase '{key[0]}' is not in {lacking}; its mean is over the others.")
        if len(partial) > _MOST_NAMED:
            more = units.count(len(partial) - _MOST_NAMED, "more phase")
            oddities.append(f"Not every process has {more}; the tables count those that do.")
        return [
            PhaseSpread(
                *key,
                len(rows),
                _spread([(row.peak, process) for row, process in rows]),
                _spread([(row.net, process) for row, process in rows]),
                _spread([(row.allocated, process) for row, process in rows]),
            )
            for key, rows in holders.items()
        ]

    def _gaps(self, processes: list[Process]) -> list[str]:
        gaps = []
        seen = [process.rank for process in processes]
        for path, error in self._job.unreadable.items():
            rank = _rank_in_name(path)
            seen.append(rank)
            gaps.append(f"{'A file' if rank is None else f'Rank {rank}'} is left out: {error}.")
        present = sorted({rank for rank in seen if rank is not None})
        job_size = max(process.job_size or 0 for process in processes)
        edges = [-1, *present, max([job_size, *(rank + 1 for rank in present)])]
        missing = [(low + 1, high - 1) for low, high in zip(edges, edges[1:]) if high - low > 1]
        if missing:
            gaps.append(f"There is no file from {_ranges(missing)}.")
        dead = [process for process in processes if not process.complete]
        if dead:
            gaps.append(f"Incomplete (killed, or still running), so in no mean: {_listed(dead)}.")
        return gaps


def survey(request: Request, job: Job | None = None) -> Survey:
    job = job or request.job
    surveyor = Surveyor(job, request.selection.space)
    for profile in job:
        surveyor.add(profile)
    return surveyor.finish()


def worst_profile(request: Request, job: Job | None = None) -> Profile:
    """The only profile, or the one with the highest peak."""
    job = job or request.job
    return job.load(job.paths[0] if len(job.paths) == 1 else survey(request, job).worst.path)
