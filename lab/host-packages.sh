# shellcheck shell=bash
# What the lab needs from the machine that it runs on.

require_supported_host() {
  if [[ $(uname -sm) != "Linux x86_64" ]] || ! command -v dpkg-query >/dev/null; then
    fail "the lab needs Debian on x86-64, and this is $(uname -sm) without it."
  fi
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# apt fails rather than waits when another lab run is using it.
locked_apt_get() {
  mkdir -p "$LAB_CACHE"
  DEBIAN_FRONTEND=noninteractive flock --close "$LAB_CACHE/apt.lock" apt-get --quiet "$@" >&2
}

# Installs those of the named Debian packages that are missing.
require_host_packages() {
  local missing=()
  local package
  for package in "$@"; do
    if ! is_installed "$package"; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then
    return
  fi
  if ((EUID != 0)); then
    fail "packages are missing. Install them with: sudo apt-get install ${missing[*]}"
  fi
  say "installing ${missing[*]}"
  locked_apt_get update
  locked_apt_get install --yes --no-install-recommends "${missing[@]}"
}
