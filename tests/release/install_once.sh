#!/usr/bin/env bash
# install_once.sh tarball|git, run by install.sh in its clean system. Root installs with the default
# prefix and anyone else into their home. The source is then deleted, the example profiled under both
# engines, and everything uninstalled.
set -euo pipefail
origin=$1
trap 'echo "$0: failed at line $LINENO" >&2' ERR

if [ "$(id -u)" = 0 ]; then
    prefix=/usr/local options=()
else
    prefix=$HOME/.local options=(--prefix="$prefix")
    export VALGRIND_LIB=$prefix/libexec/memmark PKG_CONFIG_PATH=$prefix/share/pkgconfig
    PATH=$prefix/bin:$PATH
fi

# The tarball is built in its source folder and the clone beside it, so that both ways are covered.
configure() {
    if [ "$origin" = tarball ]; then
        mkdir source && tar -xf /srv/memmark-*.tar.gz -C source --strip-components=1
        (cd source && ./configure --quiet "${options[@]}")
    else
        git clone -q file:///srv/memmark.git source
        (cd source && autoreconf --install 2>/dev/null)
        (mkdir objects && cd objects && ../source/configure --quiet "${options[@]}")
    fi
}
if [ "$origin" = tarball ]; then objects=source; else objects=objects; fi

all_files() { find /usr /etc "$HOME" ! -type d | sort; }

cd "$(mktemp -d)"
all_files >before
configure
make -s -C "$objects" -j"$(nproc)" install >/dev/null
rm -rf source objects

read -ra cflags < <(pkg-config --cflags memmark)
cc -g "${cflags[@]}" /srv/docs/examples/quickstart.c -o quickstart
valgrind -q --tool=memmark --memmark-out-file=tool.out ./quickstart
env -u VALGRIND_LIB memmark --valgrind -q --memmark-out-file=launched.out ./quickstart
memmark -q --memmark-out-file=native.out ./quickstart
for profile in tool.out launched.out native.out; do
    memmark_print --format=html -o page.html $profile
    # 100 answers of 30,000 bytes are never freed.
    memmark_print --format=json $profile | python3 -c '
import json, sys
process, = json.load(sys.stdin)["processes"]
assert process["complete"]
assert [marker["label"] for marker in process["markers"]] == ["load", "sort", "query", "clean up"]
assert process["spaces"]["heap"]["end_B"] == 100 * 30_000
assert process["peak"]["phase"] == "sort"'
done
valgrind -q --tool=massif ./quickstart
test -s "$prefix/share/man/man1/memmark.1"
test -s "$prefix/share/man/man1/memmark_print.1"

configure
make -s -C "$objects" uninstall >/dev/null
all_files | diff before -
