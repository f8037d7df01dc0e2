"""A recorded profile: its sites as the file holds them, and its figures as users are shown them."""

import json
import subprocess
from collections import Counter
from functools import cached_property

from .paths import MEMMARK_PRINT
from .profile_file import ProfileFile


def cells(row, *columns):
    return tuple(row[column] for column in columns)


class Point:
    """The live sites of one space at one moment, largest first."""

    def __init__(self, sites):
        self.sites = sorted(sites, key=lambda site: -site.bytes)
        self.bytes = sum(site.bytes for site in sites)

    def bytes_by(self, attribute):
        totals = Counter()
        for site in self.sites:
            totals[getattr(site, attribute)] += site.bytes
        return dict(totals)

    @property
    def by_function(self):
        """Bytes by the function that called the allocator."""
        return self.bytes_by("function")

    @property
    def largest_site(self):
        return self.sites[0].function, self.sites[0].bytes

    def under(self, function):
        """The sites that have `function` anywhere on their stack."""
        return Point([site for site in self.sites if function in site.functions])


class Profile:
    """Opening one checks that the file keeps the format's invariants."""

    def __init__(self, path, run=None):
        assert path.exists(), f"no {path.name} in {list(path.parent.iterdir())}\n{run}"
        self.path = path
        self.run = run
        self.file = ProfileFile(path)
        self.file.check()

    def text(self, *options):
        """What memmark_print prints."""
        command = [MEMMARK_PRINT, *options, self.path]
        done = subprocess.run(command, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode(errors="surrogateescape")

    def json(self, *options):
        (process,) = json.loads(self.text("--format=json", *options))["processes"]
        return process

    @cached_property
    def report(self):
        return self.json()

    @property
    def heap(self):
        return self.report["spaces"]["heap"]

    @property
    def warnings(self):
        return "\n".join(self.report["warnings"])

    @property
    def libraries(self):
        """The report's rows by file name."""
        return {row["object"].rsplit("/", 1)[-1]: row for row in self.report["libraries"]}

    def phases(self, kind, space="heap"):
        """The report's rows of one kind, `interval` or `region`, by name."""
        report = self.report if space == "heap" else self.json("--space", space)
        return {row["name"]: row for row in report["phases"] if row["kind"] == kind}

    @property
    def labels(self):
        return [marker.label for marker in self.file.markers]

    def marker(self, label):
        return next(marker for marker in self.file.markers if marker.label == label)

    def at(self, label, space="heap"):
        """The sites at the first marker with this label."""
        return Point(self.file.sites(self.marker(label).record, space))

    def at_peak(self, space="heap"):
        return Point(self.file.sites(self.file.peak_record(space), space))

    def at_end(self, space="heap"):
        return Point(self.file.sites(len(self.file.records) - 1, space))

    @property
    def peak(self):
        return self.at_peak()

    @property
    def end(self):
        return self.at_end()
