# shellcheck shell=bash
# A Debian 13 root file system, for programs that are newer than the host's.

ROOT_RELEASE=trixie
ROOT_PACKAGES=(
  wine wine64 fonts-wine fonts-liberation mingw-w64-common
  libxcomposite1 libxcursor1 libxfixes3 libxi6 libxinerama1 libxrandr2 libxrender1
)
DEBIAN_ROOT=$(part_folder debian-root "$ROOT_RELEASE ${ROOT_PACKAGES[*]}")

# Prints the address of the Debian archive that the host's apt uses.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands the field, not the shell.
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

build_debian_root() {
  local folder=$1
  local mirror
  mirror=$(debian_mirror)
  if [[ -z $mirror ]]; then
    # apt knows which source is Debian's own only once it has fetched the lists.
    locked_apt_get update || fail "apt has no package lists. Run: sudo apt-get update"
    mirror=$(debian_mirror)
  fi
  if [[ -z $mirror ]]; then
    fail "none of this machine's apt sources is a Debian mirror."
  fi
  # By way of tar, the files belong to the caller even when mmdebstrap works in a user namespace.
  mmdebstrap --variant=apt --format=tar --include="${ROOT_PACKAGES[*]}" \
    --aptopt='Acquire::Check-Valid-Until "false"' "$ROOT_RELEASE" - "$mirror" |
    tar --extract --directory="$folder" --exclude='./dev/*' --no-same-owner
  mkdir "$folder/lab"
}

require_debian_root() {
  require_supported_host
  require_host_packages mmdebstrap debian-archive-keyring bubblewrap
  build_once "$DEBIAN_ROOT" build_debian_root
}

# `in_debian_root FOLDER [BWRAP OPTION...] COMMAND...` runs a command in the read-only root, with FOLDER as /lab.
in_debian_root() {
  local folder=$1
  shift
  mkdir -p "$folder/tmp" "$folder/home"
  bwrap --ro-bind "$DEBIAN_ROOT" / --dev-bind /dev /dev --bind /proc /proc \
    --bind "$folder" /lab --bind "$folder/tmp" /tmp \
    --clearenv --setenv PATH /usr/bin --setenv HOME /lab/home --setenv LANG C.UTF-8 \
    "$@"
}
