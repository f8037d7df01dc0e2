"""The look-ahead that lets the Valgrind tool drop stores of the flags, against objdump."""

import re
import subprocess

import pytest
from core_build import FLAGS, HERE, SOURCE
from support.build import compiler_for

SETS_ALL = re.compile(r"(add|or|and|sub|xor|cmp|test)[bwlq]?")
LEAVES_ALONE = re.compile(
    r"mov(?!s[bwlq]$)\w*|lea|push|pop|nop\w?|pause|xchg|endbr64|c[lwq]t[dqlo]|xorp[sd]|pxor"
)


def output_of(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def is_dead(listing, address):
    for _ in range(100):
        mnemonic, operand, following = listing[address]
        if mnemonic in ("jmp", "call"):
            address = int(operand, 16)
        elif LEAVES_ALONE.fullmatch(mnemonic):
            address = following
        else:
            return bool(SETS_ALL.fullmatch(mnemonic))
    return False


def test_flags_are_held_dead_only_where_the_disassembly_agrees(build):
    if "x86_64" not in output_of(*compiler_for(".c"), "-dumpmachine"):
        pytest.skip("only x86-64 has this")
    # Its addresses are its file offsets, and it has much assembly code.
    libc = output_of(*compiler_for(".c"), "-print-file-name=libc.so.6").strip()
    text = output_of("objdump", "-d", "--no-show-raw-insn", libc)
    rows = re.findall(r"(?m)^ +([0-9a-f]+):\t(?:(?:data16|rex\S*|bnd|cs) +)*(\S+) *(\S*)", text)
    addresses = [int(row[0], 16) for row in rows]
    listing = {at: (*row[1:], after) for at, row, after in zip(addresses, rows, addresses[1:])}

    program = build(
        HERE / "dead_flags.c", SOURCE / "valgrind/x86_64_flags.c", *FLAGS, "-DVGA_amd64"
    )
    dead = output_of(program, libc, input="".join(f"{at}\n" for at in listing)).split()
    assert len(dead) > len(listing) / 3
    assert [at for at in dead if not is_dead(listing, int(at))] == []
