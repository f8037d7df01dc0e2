#!/usr/bin/env bash
# Cross-builds for AArch64, and runs the engines' tests in a QEMU machine. Arguments go to pytest.
# A whole machine is needed: QEMU's user mode lacks system calls that the native recorder uses.
# shellcheck source=tests/release/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${build_packages[@]}" cpio gcc-aarch64-linux-gnu qemu-system-arm

sysroot=$work/$suite-arm64
guest_packages=(
    linux-image-cloud-arm64 valgrind libdw-dev libiberty-dev libunwind-dev
    python3-pytest python3-pytest-xdist g++ gfortran git perl sqlite3
    libjemalloc-dev libgoogle-perftools-dev libmimalloc-dev
)
bootstrap "$sysroot" --arch=arm64 --download-only --include="$(IFS=,; echo "${guest_packages[*]}")"

archive() { (cd "$1" && find . -path ./boot -prune -o -print0 | cpio --quiet -0 -o -H newc); }

# The packages are only unpacked, since setting them up would mean running their programs.
if [ ! -f "$sysroot.cpio" ]; then
    find "$sysroot/var/cache/apt/archives" -name '*.deb' -exec dpkg-deb -x {} "$sysroot" \; -delete
    rm -rf "$sysroot"/{lib/modules,usr/lib/modules,usr/share/{doc,locale,man}}
    # Absolute links would lead the cross-compiler out to this machine's own files.
    find "$sysroot" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$sysroot$(readlink "$link")" "$link"
    done
    archive "$sysroot" >"$sysroot.partial"
    mv "$sysroot.partial" "$sysroot.cpio"
fi

PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig \
    build_in "$PWD/build/arm64" --host=aarch64-linux-gnu --with-valgrind="$sysroot/usr" \
    CC="aarch64-linux-gnu-gcc --sysroot=$sysroot"

step "Testing in QEMU"
left_out=(
    # The guest has no clang, rustc, redis or mpirun.
    clang test_rust_function test_redis_under_load test_ranks_with_a_fixed_name
    # Too long when emulated.
    test_million_regions test_100000_markers test_markers_past_the_tree_budget
    # Readings of resident memory are rationed by what they cost, which emulation multiplies.
    test_resident_memory
    # Its timer fires again before the emulated handler ends, which starves the loop.
    test_handler_that_allocates
)
printf -v selection 'not %s and ' "${left_out[@]}"
[ $# -gt 0 ] || set -- tests/engines tests/cuda -k "${selection% and }"
machine=$(mktemp -d "$work/machine.XXXXXX")
trap 'rm -rf "$machine"' EXIT
mkdir -p "$machine/root"/{etc,memmark/build,"$(dirname "$sysroot")"}
cp -a .pytest.ini docs memmark tests "$machine/root/memmark"
cp -a "$MEMMARK_PREFIX" "$machine/root/memmark/build"
ln -s / "$machine/root$sysroot" # the build knows Valgrind by its path here
echo 'root:x:0:0::/root:/bin/bash' >"$machine/root/etc/passwd"
cat >"$machine/root/init" <<INIT
#!/bin/bash
export PATH=/usr/bin:/bin:/usr/sbin:/sbin HOME=/root LANG=C.UTF-8 MEMMARK_TEST_PATIENCE=900
mount -t proc proc /proc && mount -t sysfs sysfs /sys && mount -t devtmpfs dev /dev
mkdir /dev/shm && ln -s /proc/self/fd /dev/fd && ldconfig
rm -r /usr/lib/debug # reading the C library's would be most of each run under Valgrind
cd /memmark && python3 -m pytest -c .pytest.ini -n 2 ${*@Q} </dev/null 2>&1 | cat
echo "pytest ended with \${PIPESTATUS[0]}."
echo o >/proc/sysrq-trigger && sleep 60
INIT
chmod +x "$machine/root/init"
{ cat "$sysroot.cpio" && archive "$machine/root"; } >"$machine/initrd"

qemu-system-aarch64 -machine virt -cpu neoverse-n1 -smp 2 -m 8G -nic none -nographic -no-reboot \
    -kernel "$sysroot"/boot/vmlinuz-* -initrd "$machine/initrd" -append 'quiet panic=-1' \
    </dev/null | tee "$machine/console"
grep -q '^pytest ended with 0\.' "$machine/console" || fail "the tests failed"
