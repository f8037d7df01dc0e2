#!/usr/bin/env bash
# Cross-builds for AArch64, and runs the test programs under both engines in QEMU. Arguments go to
# pytest. It needs Linux 6.7 or later, where a user namespace can have its own binfmt_misc.
# shellcheck source=tests/release/common.sh
source "$(dirname "$0")/common.sh"

set_up {gcc,g++,gfortran}-aarch64-linux-gnu qemu-user python3-pytest python3-pytest-xdist

sysroot=$work/$suite-arm64
bootstrap "$sysroot" --arch=arm64 --download-only \
    --include=libc6-dev,libdw-dev,libiberty-dev,libunwind-dev,valgrind,libgomp1,libgfortran5
if [ ! -d "$sysroot/usr/include" ]; then
    find "$sysroot/var/cache/apt/archives" -name '*.deb' -exec dpkg-deb -x {} "$sysroot" \;
    # Absolute links would lead out to this machine's own files.
    find "$sysroot" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$sysroot$(readlink "$link")" "$link"
    done
fi

cross() { printf 'aarch64-linux-gnu-%s --sysroot=%s' "$1" "$sysroot"; }
CC=$(cross gcc) CXX=$(cross g++) FC=$(cross gfortran)
export CC CXX FC QEMU_LD_PREFIX=$sysroot PKG_CONFIG_SYSROOT_DIR=$sysroot
export PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig
build_in "$PWD/build/arm64" --host=aarch64-linux-gnu --with-valgrind="$sysroot/usr"

# Sends AArch64 programs to QEMU: the pattern is an ELF header whose e_machine, at byte 18, is 0xb7.
emulate_aarch64() {
    local any='\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00'
    mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
    printf ':aarch64:M::%s:%s:%s:' "\x7fELF$any\xb7\x00" "\xff\xff\xff\xff$any\xff\xff" \
        "$(command -v qemu-aarch64)" >/proc/sys/fs/binfmt_misc/register
}

step "Testing in QEMU"
[ $# -gt 0 ] || set -- tests/engines
export -f emulate_aarch64 run_pytest
export python
unshare --map-root-user --mount bash -ec 'emulate_aarch64; run_pytest "$@"' bash "$@"
