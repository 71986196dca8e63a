#!/usr/bin/env bash
# Installs the Debian packages of all stages at once, so that no stage has to wait for apt.
set -euo pipefail
cd "$(dirname "$0")/.."

source lab/cache.sh
source lab/host-packages.sh

FOR_CHECKS=(shellcheck)
FOR_TESTS=(g++ gobjc llvm gcc-mingw-w64-x86-64-posix chromium ffmpeg openssh-client openssh-server)
FOR_LABS=(mmdebstrap debian-archive-keyring bubblewrap xvfb xdotool)

require_host_packages "${FOR_CHECKS[@]}" "${FOR_TESTS[@]}" "${FOR_LABS[@]}"
