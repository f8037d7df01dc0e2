#!/usr/bin/env bash
# Runs the README's commands in a clean Debian, as a user with sudo. Arguments choose among them.
# shellcheck source=tests/release/common.sh
source "$(dirname "$0")/common.sh"

[ $# -gt 0 ] || set -- quickstart test
for command; do
    step "scripts/$command.sh in a clean $suite"
    new_system "readme-$command"
    inside root 'apt-get -qq update && apt-get -qq install --no-install-recommends sudo >/dev/null
        echo "user ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/user'
    git clone -q "$repository" "$system/home/user/memmark"
    inside root 'chown -R user: ~user/memmark'
    inside user "cd memmark && scripts/$command.sh" | tee "$work/$command.out"
    [ "$command" != quickstart ] || grep -q 'sort (quickstart.c:' "$work/$command.out" ||
        fail "the report does not name the site of the peak"
done
step "Passed"
