#!/usr/bin/env bash
# Installs what is missing, builds memmark and runs the benchmark. Arguments go to bench.py.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/../../scripts/setup.sh"

set_up clang perl sqlite3 >&2
MEMMARK_HEAPTRACK=${MEMMARK_HEAPTRACK:-$(conda_tool heaptrack=1.5.0)/bin/heaptrack}
export MEMMARK_HEAPTRACK
"$python" tests/bench/bench.py "$@"
