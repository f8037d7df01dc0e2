#!/usr/bin/env bash
# In a clean Debian: installs from the tarball and from a git URL, as root and as an ordinary user.
# shellcheck source=tests/release/common.sh
source "$(dirname "$0")/common.sh"

new_system install
git archive HEAD scripts/setup.sh tests/release docs/examples | tar -x -C "$system/srv"
# shellcheck disable=SC2016 # for the inner shell to expand
inside root 'source /srv/scripts/setup.sh; install_packages "${build_packages[@]}" git' >"$work/apt.log"
inside root 'git clone -q file:///srv/memmark.git source && cd source && autoreconf --install &&
    ./configure --quiet && make -s dist && mv memmark-*.tar.gz /srv && cd .. && rm -rf source'
for user in root user; do
    for origin in tarball git; do
        step "Installing from $origin as $user"
        inside "$user" "/srv/tests/release/install_once.sh $origin"
    done
done
step "Passed"
