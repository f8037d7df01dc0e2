"""--follow, on a terminal, beside a stand-in for a recorder."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios

import pytest
from printing import COMMAND, environment
from profile_builder import Builder


class Screen:
    def __init__(self, path):
        self.terminal, inside = pty.openpty()
        self.resize(80)
        self.follower = subprocess.Popen(
            [*COMMAND, "--follow", path], stdout=inside, env=environment(NO_COLOR="1")
        )
        os.close(inside)
        self.unread = b""

    def resize(self, columns):
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))

    def frame_with(self, words):
        """The lines of the next frame that holds them."""
        while True:
            while b"\x1b[J" not in self.unread:
                assert select.select([self.terminal], [], [], 30)[0], f"no frame with {words}"
                self.unread += os.read(self.terminal, 1 << 16)
            frame, _, self.unread = self.unread.partition(b"\x1b[J")
            if words.encode() in frame:
                return re.sub(r"\x1b\[\w*?[HJK]", "", frame.decode()).splitlines()


@pytest.fixture
def screen(tmp_path):
    opened = Screen(tmp_path / "profile")
    yield opened
    opened.follower.kill()
    opened.follower.wait()
    os.close(opened.terminal)


def append(file, data):
    file.write(data[file.tell() :])
    file.flush()


def test_follows_from_before_the_file_exists_to_the_end(tmp_path, screen):
    screen.frame_with("Waiting for")
    run = Builder()
    with (tmp_path / "profile").open("wb") as file:
        run.alloc(700, "first_site:3")
        run.mark("one")
        append(file, run.data())
        lines = screen.frame_with("first_site (app.c:3)")
        assert lines[0].startswith("[running] heap 700 B")
        assert len(lines) < 24
        run.alloc(9000, "second_site:4")
        run.mark("two")
        append(file, run.data()[:-20])
        screen.resize(50)
        while max(map(len, screen.frame_with("first_site"))) > 50:
            pass
        append(file, run.data())
        assert max(map(len, screen.frame_with("second_site"))) <= 50
        append(file, run.finish())
    assert screen.frame_with("[finished]")[0].startswith("[finished] heap 9,700 B")
    assert screen.follower.wait(30) == 0


def test_killed_program_ends_it(tmp_path, screen):
    program = subprocess.Popen(["sleep", "60"])
    run = Builder(pid=program.pid, host=os.uname().nodename)
    run.mark("last words")
    (tmp_path / "profile").write_bytes(run.data())
    screen.frame_with("[running]")
    program.kill()
    assert "last words" in "".join(screen.frame_with("[killed]"))
    assert screen.follower.wait(30) == 0
    program.wait()


def test_file_replaced_by_a_later_run_is_read_afresh(tmp_path, screen):
    for pid, label in ((1, "earlier"), (2, "the later run")):
        run = Builder(pid=pid)
        run.mark(label)
        (tmp_path / "profile").write_bytes(run.data())
        lines = screen.frame_with(label)
    assert "earlier" not in "".join(lines)
