"""Reads the part of a profile that Massif writes too, for comparing the two."""

import re

from .profile_file import Record


def snapshots(path):
    return [Record(text) for text in re.split(r"(?m)^(?=snapshot=)", path.read_text())[1:]]


def peak_snapshot(path):
    return [record for record in snapshots(path) if record.fields["heap_tree"] == "peak"][-1]


def tree_without_addresses(snapshot):
    return [re.sub(r"0x[0-9A-Fa-f]+: ", "", line) for line in snapshot.tree]
