#!/usr/bin/env bash
# Installs what is missing, builds memmark and runs its tests. Arguments go to pytest.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

packages=(
    python3-pytest python3-pytest-xdist
    # Compilers and runtimes for the test programs
    clang gfortran rustc mpich libmpich-dev
    libjemalloc-dev libgoogle-perftools-dev libmimalloc-dev
    # Real programs to record
    git perl sqlite3 redis-server redis-tools
)
if grep -q '^ID.*ubuntu' /etc/os-release; then
    step "Leaving out the browser tests: Ubuntu's Chromium is a snap, which cannot read their files"
    set -- --ignore=tests/reports/test_page.py "$@"
else
    # Without user namespaces, as in a chroot or a container, Chromium needs its setuid sandbox.
    packages+=(chromium chromium-sandbox)
fi
set_up "${packages[@]}"
step "Testing"
run_pytest "$@"
