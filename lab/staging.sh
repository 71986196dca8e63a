# shellcheck shell=bash
# Lays the built package out in a session, as it would lie in a user's project on Windows.

WINDOWS_MODULES=$(part_folder windows-modules "$(cat "$CHECKOUT/package-lock.json")")

# `install_for_windows PROJECT FOLDER` installs what the project's lock file lists into FOLDER/node_modules.
install_for_windows() {
  local project=$1
  local folder=$2
  cp "$project/package.json" "$project/package-lock.json" "$folder"
  npm ci --prefix "$folder" --os=win32 --cpu=x64 --include=dev --ignore-scripts --no-audit --no-fund
}

build_windows_modules() {
  install_for_windows "$CHECKOUT" "$1"
}

require_windows_modules() {
  if [[ ! -d $CHECKOUT/node_modules ]]; then
    fail "the package's dependencies are missing. Run: npm ci"
  fi
  build_once "$WINDOWS_MODULES" build_windows_modules
}

# Builds into the session and not into dist/, which another build could empty halfway through a run.
stage_package() {
  local project="$SESSION/project"
  local package="$project/node_modules/axwright"
  mkdir -p "$package"
  cp "$CHECKOUT/package.json" "$package"
  cp --recursive "$CHECKOUT/examples" "$project"
  echo '{ "private": true, "type": "module" }' >"$project/package.json"
  (cd "$CHECKOUT" && node_modules/.bin/tsup --config lab/tsup.config.ts --out-dir "$package/dist" --silent)
}
