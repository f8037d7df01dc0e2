#!/usr/bin/env bash
# Installs what is missing, builds memmark, profiles an example under Valgrind and prints its report.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

# Prints a command as it could be typed, and runs it.
show() {
    printf '$ %s\n' "$*" >&2
    env "$@"
}

# shellcheck disable=SC2119 # it needs no further packages
set_up
step "Profiling docs/examples/quickstart.c"
stage=$(realpath --relative-to=. "$MEMMARK_PREFIX")
mkdir -p build
show cc -g -I"$stage/include" docs/examples/quickstart.c -o build/quickstart
show VALGRIND_LIB="$MEMMARK_PREFIX/libexec/memmark" "$MEMMARK_VALGRIND" -q --tool=memmark \
    --memmark-out-file=build/quickstart.out build/quickstart
show "$stage/bin/memmark_print" build/quickstart.out
