"""A profile reads the same however it was saved, and what is not a profile is named."""

import bz2
import fcntl
import gzip
import lzma
import os
import re
import subprocess

import pytest
from printing import COMMAND, process, prose, refusal, sizes, text, write
from profile_builder import Builder, three_phases

WHOLE = three_phases().finish()

SAVED_AS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "crlf and gzip": lambda data: gzip.compress(data.replace(b"\n", b"\r\n")),
    "byte order mark": lambda data: b"\xef\xbb\xbf" + data,
    "no last newline": lambda data: data[:-1],
    "blank lines": lambda data: b"\n" + data.replace(b"\n", b"\n\n"),
    "unknown lines": lambda data: data.replace(b"#.\n", b"#future 1 2\n#.\n"),
    "no desc lines": lambda data: re.sub(rb"(?m)^desc=.*\n", b"", data),
}


@pytest.fixture(scope="module")
def clean():
    return process("--hot", data=WHOLE)


@pytest.mark.parametrize("form", SAVED_AS)
def test_saved_form_reads_as_the_clean_one(form, clean):
    assert process("--hot", data=SAVED_AS[form](WHOLE)) == clean


def test_record_cut_in_two_is_dropped_and_reported():
    report = process(data=WHOLE[: WHOLE.index(b"desc=write") + 7])
    assert [marker["label"] for marker in report["markers"]] == ["load", "solve"]
    assert (report["complete"], report["peak"]["heap_B"]) == (False, 9100)
    assert "cut short" in report["warnings"][0]


def test_cut_compressed_file_is_read_as_far_as_it_goes():
    report = process(data=gzip.compress(WHOLE)[:-8])
    assert (report["complete"], report["peak"]["heap_B"]) == (False, 9100)


def test_profile_without_an_end_is_incomplete_and_keeps_its_last_sites():
    run = three_phases()
    run.sample()
    report = process("--at", "end", data=run.data())
    assert not report["complete"]
    assert "killed or is still running" in report["warnings"][0]
    assert sum(sizes(report["at"]["sites"]).values()) == 6100


@pytest.mark.parametrize(("reason", "complete"), [("exec", True), ("killed", False)])
def test_end_reason_decides_completeness(reason, complete):
    assert process(data=three_phases().finish(reason=reason))["complete"] is complete


def test_end_of_a_failed_exec_does_not_count():
    run = three_phases()
    run.finish(reason="exec")
    run.sample()
    assert not process(data=run.data())["complete"]


def test_header_alone_is_an_incomplete_profile():
    assert "incomplete" in text(data=WHOLE[: WHOLE.index(b"#.\n") + 3])


def test_reader_waits_for_a_recorder_that_outlives_its_program(tmp_path):
    gone = subprocess.Popen(["true"])
    gone.wait()
    run = three_phases(pid=gone.pid, host=os.uname().nodename)
    first = run.data()
    path = write(tmp_path, "profile", first)
    with path.open("ab") as recorder:
        fcntl.flock(recorder, fcntl.LOCK_EX)
        reader = subprocess.Popen([*COMMAND, "--format=json", path], stdout=subprocess.PIPE)
        with pytest.raises(subprocess.TimeoutExpired):
            reader.wait(0.5)
        recorder.write(run.finish()[len(first) :])
    assert b'"complete": true' in reader.communicate(timeout=60)[0]


def test_awkward_text_round_trips():
    label = 'a\nb # \\x41 "é" \udcff\x1b[31m'
    run = Builder(cmd=f"./app {label}")
    run.mark(label)
    run.alloc(1, [label + ":3"])
    report = process(data=run.finish())
    assert report["cmd"] == f"./app {label}"
    assert report["markers"][0]["label"] == report["peak"]["phase"] == label
    assert sizes(report["peak"]["sites"]) == {label: 1}


def test_notes_become_warnings():
    data = three_phases().finish(
        "#note 1 1 a free of an unknown block", "#note 2 1 x", "#note 2 7 y", "#note 3 0 withdrawn"
    )
    assert process(data=data)["warnings"] == ["a free of an unknown block", "y (7 times)"]


@pytest.mark.parametrize(
    ("cmd", "advice"),
    [("/usr/bin/mpirun -n 2 ./app", "not of the ranks"), ("sh go.sh", "--trace-children=yes")],
)
def test_profile_of_a_launcher_says_how_to_get_the_program(cmd, advice):
    run = Builder(cmd=cmd)
    run.alloc(10)
    assert advice in prose(text(data=run.finish()))


def test_profile_that_saw_nothing_names_the_likely_cause():
    assert "statically linked and stripped" in prose(text(data=Builder().finish()))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)), "binary"),
        (b"\x7fELF\2\1", "a program"),
        (b"hello\n", "does not start with 'desc:'"),
        (b"# callgrind format\nversion: 1\n", "Callgrind"),
        (b"desc: I1 cache: 32768 B\ncmd: a\nevents: Ir\n", "Cachegrind"),
        (gzip.compress(b"v 10500 3\n"), "heaptrack"),
        (b"\x28\xb5\x2f\xfd\0\0", "zstdcat"),
        (b"\x1f\x8b" + b"\xff" * 50, "damaged gzip"),
        (b"desc: x\ncmd: a", "cut short"),
        (WHOLE.replace(b"#memmark 1", b"#memmark 2"), "version 2"),
        (WHOLE.replace(b"#thread 1 71", b"#thread one"), "line 8: #thread one"),
        (WHOLE.replace(b"#stack 1 ", b"#stack 99 "), "stack 1 is used but not defined"),
        (WHOLE.replace(b"#live 0 1 100 1", b"#live 0 1 100"), "#live line"),
        (WHOLE.replace(b"\n", b" \n"), "spaces were added"),
        (WHOLE + WHOLE, "desc: --time-unit=B"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_input_is_named_in_one_line(data, cause):
    assert cause in refusal(data=data)


def test_missing_file_and_folder_without_profiles_are_named(tmp_path):
    write(tmp_path, "notes.txt", b"hello")
    assert "No such file" in refusal(tmp_path / "absent")
    assert "holds no memmark or Massif profile" in refusal(tmp_path)
