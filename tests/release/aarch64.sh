#!/usr/bin/env bash
# Cross-builds for AArch64, against Debian's packages for it.
# shellcheck source=tests/release/common.sh
source "$(dirname "$0")/common.sh"

set_up gcc-aarch64-linux-gnu g++-aarch64-linux-gnu qemu-user

sysroot=$work/$suite-arm64
bootstrap "$sysroot" --arch=arm64 --download-only --include=libc6-dev,libdw-dev,libunwind-dev,valgrind
if [ ! -d "$sysroot/usr/include" ]; then
    find "$sysroot/var/cache/apt/archives" -name '*.deb' -exec dpkg-deb -x {} "$sysroot" \;
    # Absolute links would lead out to this machine's own files.
    find "$sysroot" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$sysroot$(readlink "$link")" "$link"
    done
fi

export PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig
build_in "$PWD/build/arm64" --host=aarch64-linux-gnu --with-valgrind="$sysroot/usr" \
    CC="aarch64-linux-gnu-gcc --sysroot=$sysroot"
