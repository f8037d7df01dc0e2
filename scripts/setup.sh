# shellcheck shell=bash
# Sourced by the set-up commands: installs missing packages, and builds into build/stage.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Configure refuses a second build folder once it has been run in the source folder itself.
if [ -f config.status ]; then build=$PWD; else build=$PWD/build; fi

# Debian's Python packages serve this interpreter, whichever python3 is on PATH.
python=/usr/bin/python3

build_packages=(
    build-essential autoconf automake pkg-config python3
    valgrind libdw-dev libiberty-dev libunwind-dev
)

step() { printf '\n== %s\n' "$*" >&2; }

fail() {
    printf '%s: %s\n' "$0" "$*" >&2
    exit 1
}

install_packages() {
    command -v apt-get >/dev/null ||
        fail "this needs Debian or Ubuntu; for other systems, see docs/install.md"
    local package missing=() as_root=()
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package:$(dpkg --print-architecture)" \
            "$package:all" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    step "Installing ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
    # One unreachable third-party source fails the update, but seldom the installation.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends --no-remove "${missing[@]}"
}

# conda_tool PACKAGE=VERSION prints the prefix of a program that Debian has in no such version.
conda_tool() {
    local prefix=$PWD/build/tools/${1/=/-}
    if [ ! -x "$prefix/bin/${1%=*}" ]; then
        command -v micromamba >/dev/null || fail "$1 comes from conda-forge: install micromamba"
        step "Installing $1"
        micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$1" >&2 || exit
    fi
    printf '%s\n' "$prefix"
}

# build_in FOLDER [CONFIGURE-OPTION]... also points the tests and the benchmark at the result.
build_in() {
    local folder=$1 source
    shift
    step "Building in $folder"
    [ -f configure ] || autoreconf --install
    mkdir -p "$folder"
    # Relative, because automake accepts no space in the source's path.
    source=$(realpath --relative-to="$folder" .)
    if [ ! -f "$folder/Makefile" ] || [ $# -gt 0 ]; then
        (cd "$folder" && "$source/configure" --quiet "$@")
    fi
    make -C "$folder" --no-print-directory -j"$(nproc)"
    export MEMMARK_PREFIX=$folder/stage
    MEMMARK_VALGRIND=$(sed -n 's/^valgrind=//p' "$MEMMARK_PREFIX/share/pkgconfig/memmark.pc")
    export MEMMARK_VALGRIND
}

# set_up [PACKAGE]... installs what the build needs and those packages, and builds.
set_up() {
    install_packages "${build_packages[@]}" "$@"
    build_in "$build"
}

run_pytest() { "$python" -m pytest -c .pytest.ini --rootdir=. -n 2 "$@"; }
