# shellcheck shell=bash
# Sourced by the release checks. They work on the last commit, never on the working tree.
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/setup.sh"

[ "$(id -u)" = 0 ] || fail "run this as root: it uses debootstrap and chroot"
install_packages debootstrap git

repository=$PWD
work=${MEMMARK_RELEASE_WORK:-/var/tmp/memmark-release}
suite=${MEMMARK_SUITE:-bookworm}
mkdir -p "$work"

# bootstrap FOLDER [DEBOOTSTRAP-OPTION]... keeps what an earlier run finished.
bootstrap() {
    local folder=$1
    shift
    [ ! -e "$folder.done" ] || return 0
    step "Bootstrapping $suite in $folder"
    rm -rf --one-file-system "$folder"
    debootstrap --variant=minbase "$@" "$suite" "$folder" >"$folder.log"
    touch "$folder.done"
}

# new_system NAME makes $system: a minimal Debian with a user `user`, and the repository in /srv.
new_system() {
    bootstrap "$work/$suite"
    system=$work/$1
    rm -rf --one-file-system "$system"
    cp -a "$work/$suite" "$system"
    cp /etc/hosts "$system/etc"
    # Installing a package must not start its server.
    printf '#!/bin/sh\nexit 101\n' >"$system/usr/sbin/policy-rc.d"
    chmod +x "$system/usr/sbin/policy-rc.d"
    inside root 'useradd --create-home --shell /bin/bash user'
    git clone -q --bare --no-local "$repository" "$system/srv/memmark.git"
    printf '[safe]\ndirectory = /srv/memmark.git\n' >"$system/etc/gitconfig"
}

# inside USER SCRIPT runs it in that user's home in $system. Its mounts and processes end with it.
inside() {
    # shellcheck disable=SC2016 # for the inner shell to expand
    unshare --mount --pid --fork sh -ec '
        mount --bind "$0" "$0"
        mount --rbind /dev "$0/dev"
        mount --rbind /sys "$0/sys"
        mount -t proc proc "$0/proc"
        exec chroot "$0" env -i /sbin/runuser -l "$1" -c "set -eo pipefail; $2"' "$system" "$@"
}
