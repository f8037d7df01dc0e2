"""Parses so many bytes of the standard library's source, and keeps the trees."""

import ast
import itertools
import sys
from pathlib import Path

remaining = int(sys.argv[1])
trees = []
for path in itertools.cycle(sorted(Path(ast.__file__).parent.glob("*.py"))):
    source = path.read_bytes()
    trees.append(ast.parse(source))
    remaining -= len(source)
    if remaining <= 0:
        break
print(len(trees))
