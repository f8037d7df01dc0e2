"""--base matches by name, so it works across rebuilds."""

import json

from exporting import MASSIF
from printing import prose, section, text, write
from profile_builder import Builder, three_phases


def two_builds(folder):
    old = Builder(cmd="./app-old")
    old.mark("load")
    old.alloc(1000, "read:10@app-old main:1@app-old")
    old.alloc(300, "@libz.so.1.2 main:2@app-old")
    old.mark("dropped")
    old.alloc(50, "cache:20@app-old main:3@app-old")
    new = Builder(cmd="./app-new")
    new.mark("load")
    new.alloc(300, "@libz.so.1.3 main:12@app-new")
    new.alloc(1000, "read.constprop.0:15@app-new main:11@app-new")
    new.alloc(4000, "index:40@app-new main:13@app-new")
    return "--base", write(folder, "old", old.finish()), write(folder, "new", new.finish())


def test_only_real_changes_show(tmp_path):
    report = text(*two_builds(tmp_path))
    assert ["peak", "1,350 B", "5,300 B", "+3,950 B", "+292.6%"] in section(report, "Totals")
    phases = section(report, "Phases")
    assert ["load", "+4,000 B", "+4,000 B", "+4,000 B", "+4,000 B", "+1"] in phases
    assert phases[-1][::6] == ["dropped", "only in the base"]
    assert section(report, "Libraries")[1:] == [
        ["(the program)", "1,050 B", "5,000 B", "+3,950 B", "+376.2%"],
        ["libz.so", "300 B", "300 B", "0 B"],
    ]
    assert section(report, "Sites that hold more") == [["100.0%", "4,000 B", "index"], ["main"]]
    assert section(report, "Sites that hold less") == [["100.0%", "50 B", "cache"], ["main"]]


def test_json_has_the_changes(tmp_path):
    base = json.loads(text("--format=json", *two_builds(tmp_path)))["base"]
    assert base["sites"] == [
        {"change_B": 4000, "functions": ["index", "main"]},
        {"change_B": -50, "functions": ["cache", "main"]},
    ]
    assert base["libraries"] == [{"object": "(the program)", "change_B": 3950}]


def test_massif_base_is_said_to_have_merged_sites_and_no_end(tmp_path):
    report = text("--base", write(tmp_path, "old", MASSIF), data=three_phases().finish())
    assert "has only snapshot 2's tree, in which small sites are merged" in prose(report)
    assert section(report, "Totals")[2][:3] == ["last snapshot", "8,000 B", "6,100 B"]
