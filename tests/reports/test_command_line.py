"""Terminal manners, options and output files."""

import os
import pty
import re
import signal
import subprocess

import pytest
from printing import COMMAND, SCRIPTS, environment, refusal, text, write
from profile_builder import Builder, three_phases

WHOLE = three_phases().finish()


def on_terminal(*arguments, **env):
    """What reaches a terminal that is standard input, output and error."""
    terminal, inside = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), inside)
    with subprocess.Popen([*COMMAND, *arguments], env=environment(**env), **streams):
        os.close(inside)
        shown = b""
        with pytest.raises(OSError, match="Input/output"):  # how a terminal says that it closed
            while True:
                shown += os.read(terminal, 1 << 16)
    os.close(terminal)
    return shown.decode().replace("\r\n", "\n")


def test_colour_only_on_a_terminal_and_never_with_no_color(tmp_path):
    path = write(tmp_path, "profile", WHOLE)
    piped, coloured = text(path), on_terminal(path)
    assert "\x1b" not in piped
    assert coloured != piped
    assert re.sub(r"\x1b\[\d*m", "", coloured) == piped
    assert on_terminal(path, NO_COLOR="1") == piped


def test_terminal_is_neither_waited_on_nor_sent_binary(tmp_path):
    assert "give a profile" in on_terminal()
    assert "binary; give -o" in on_terminal("--format=pprof", write(tmp_path, "profile", WHOLE))


def test_long_read_shows_progress_on_a_terminal():
    terminal, inside = pty.openpty()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": inside}
    with subprocess.Popen(COMMAND, env=environment(), **pipes) as reader:
        reader.stdin.write(WHOLE[:-3] + b"#pad " + b" " * (2 << 20))
        with pytest.raises(subprocess.TimeoutExpired):
            reader.wait(0.8)
        reader.stdin.write(b"\n#.\n")
    os.close(inside)
    assert re.match(rb"\rReading .*iB", os.read(terminal, 1000))
    os.close(terminal)


def test_broken_pipe_is_quiet(tmp_path):
    run = Builder()
    for _ in range(2000):
        run.mark("again")
    command = [*COMMAND, "--all", write(tmp_path, "profile", run.finish())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as report:
        report.stdout.close()
        assert (report.stderr.read(), report.wait()) == (b"", -signal.SIGPIPE)


def test_output_file_is_replaced_only_by_a_whole_report(tmp_path):
    profile, output = write(tmp_path, "profile", WHOLE), write(tmp_path, "report", b"earlier")
    assert "no point" in refusal(profile, "-o", output, "--at=nowhere")
    assert output.read_bytes() == b"earlier"
    assert "would overwrite" in refusal(profile, "-o", profile)
    assert "No space left" in refusal(profile, "-o", "/dev/full")
    assert text(profile, "-o", output) == ""
    assert output.read_text() == text("-", data=WHOLE)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--threshold=nan"], "0 to 100"),
        (["--x=3"], "4 to 1000"),
        (["--format=svg"], "invalid choice"),
        (["--nonsense"], "--nonsense"),
        (["--follow", "--format=json"], "--follow does not go with --format=json"),
        (["--follow"], "the name of one file"),
        (["--budget=peak=1", "--phase=load"], "--budget does not go with --phase"),
        (["--table=phases"], "--format=csv"),
    ],
)
def test_bad_option_is_named(arguments, cause):
    assert cause in refusal(*arguments, data=WHOLE)


def test_command_finds_its_package_through_a_link(tmp_path):
    (tmp_path / "link").symlink_to(COMMAND[1])
    shown = subprocess.run([COMMAND[0], "link", "--help"], cwd=tmp_path, capture_output=True)
    assert b"examples:" in shown.stdout


@pytest.mark.parametrize("page", ["reports.md", "memmark_print.1"])
def test_every_option_is_documented(page):
    manual = (SCRIPTS.parent / "docs" / page).read_text().replace("\\-", "-")
    options = set(re.findall(r"--[a-z-]+", text("--help")))
    assert len(options) > 15
    assert options <= set(re.findall(r"--[a-z-]+", manual))


def test_version_is_the_release():
    release = re.search(r"AC_INIT.*?\[([\d.]+)\]", (SCRIPTS.parent / "configure.ac").read_text())
    assert text("--version") == f"memmark_print {release[1]}\n"
