# shellcheck shell=bash
# Wine sessions. Each has a folder, an X server, a prefix and a wineserver of its own, so runs never meet.

NODE_VERSION=22
DESKTOP_SIZE=1280x800
# Without these, Wine would offer to download Mono and Gecko, and write menu entries.
DLL_OVERRIDES="mscoree,mshtml,winemenubuilder.exe="

WINDOWS_NODE=$(part_folder windows-node "$NODE_VERSION")
WINE_TEMPLATE=$(part_folder wine-prefix "$DEBIAN_ROOT $DESKTOP_SIZE $DLL_OVERRIDES")

# `install_for_wine FOLDER NAME PACKAGE...` unpacks conda-forge's packages for Windows into FOLDER/NAME.
install_for_wine() {
  if ! command -v micromamba >/dev/null; then
    fail "micromamba is not on PATH. The lab needs it to fetch programs for Windows from conda-forge."
  fi
  micromamba create --yes --quiet --root-prefix "$1/mamba" --prefix "$1/$2" \
    --platform win-64 --override-channels --channel conda-forge "${@:3}"
}

build_windows_node() {
  install_for_wine "$1" node "nodejs=$NODE_VERSION"
  mv "$1/node/node.exe" "$1/node.exe"
  rm -rf "$1/mamba" "$1/node"
}

# `in_wine_root FOLDER [BWRAP OPTION...] COMMAND...` runs a command with FOLDER/prefix as its Wine prefix.
in_wine_root() {
  local folder=$1
  shift
  in_debian_root "$folder" --setenv WINEPREFIX /lab/prefix --setenv WINEDEBUG -all \
    --setenv WINEDLLOVERRIDES "$DLL_OVERRIDES" "$@"
}

build_wine_template() {
  # With no window manager, only Wine's virtual desktop gives windows a focus and an order.
  in_wine_root "$1" sh -ec "
    wine wineboot --init
    wine reg add 'HKCU\Software\Wine\Explorer' /v Desktop /d Default /f
    wine reg add 'HKCU\Software\Wine\Explorer\Desktops' /v Default /d $DESKTOP_SIZE /f
    wineserver --wait"
}

require_wine() {
  require_debian_root
  require_host_packages xvfb
  build_once "$WINDOWS_NODE" build_windows_node
  build_once "$WINE_TEMPLATE" build_wine_template
}

start_display() {
  mkfifo "$SESSION/display"
  # Xvfb picks a free display itself and names it once it is ready.
  Xvfb -displayfd 3 -screen 0 "${DESKTOP_SIZE}x24" -nolisten tcp -noreset \
    3>"$SESSION/display" >"$SESSION/xvfb.log" 2>&1 &
  XVFB_PID=$!
  if ! read -r DISPLAY_NUMBER <"$SESSION/display"; then
    fail "Xvfb did not start: $(cat "$SESSION/xvfb.log")"
  fi
}

# Hard links make the copy instant. Only programs and libraries are linked, since Wine writes to other files.
copy_prefix() {
  cp --archive --link "$WINE_TEMPLATE/prefix" "$SESSION/prefix"
  (
    cd "$WINE_TEMPLATE/prefix" || exit
    find . -type f -size -1024k ! -name '*.dll' ! -name '*.exe' -print0 -o -name '*.reg' -print0 |
      xargs --null cp --archive --parents --remove-destination --target-directory="$SESSION/prefix"
  )
}

# Sets SESSION to a new folder, which is Z:\lab to Windows programs. It goes away when the script ends.
start_wine_session() {
  SESSION=$(mktemp --directory "$LAB_CACHE/session-XXXXXXXX")
  trap stop_wine_session EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM HUP
  start_display
  copy_prefix
}

# The server opens files for its programs, and sees only the folders that were mounted for the one that started it.
stop_wine_server() {
  # Its socket lies in the session's own /tmp, so this can't reach another Wine. It may have ended already.
  in_wine_root "$SESSION" sh -c 'wineserver --kill; wineserver --wait' 2>/dev/null || true
}

stop_wine_session() {
  stop_wine_server
  if [[ -n ${XVFB_PID:-} ]]; then
    kill "$XVFB_PID" 2>/dev/null || true
  fi
  wait
  rm -rf "$SESSION"
}

# `in_wine_display [BWRAP OPTION...] COMMAND...` runs a command in the session's prefix, and on its screen.
in_wine_display() {
  local socket="/tmp/.X11-unix/X$DISPLAY_NUMBER"
  in_wine_root "$SESSION" --ro-bind "$socket" "$socket" --setenv DISPLAY ":$DISPLAY_NUMBER" "$@"
}

# `windows_node MODULES ARGUMENT...` runs node.exe in Z:\lab\project, with the folder MODULES as a node_modules above it.
windows_node() {
  local modules=$1
  shift
  local output="$SESSION/output.log"
  # Under Wine, Node can't write to a Linux pipe, so its output goes by way of a file.
  : >"$output"
  in_wine_display --ro-bind "$WINDOWS_NODE" /lab/node --ro-bind "$modules" /lab/node_modules --chdir /lab/project \
    --setenv CI "${CI:-}" --setenv SOAK "${SOAK:-}" --setenv NO_COLOR 1 \
    wine /lab/node/node.exe "$@" </dev/null >>"$output" 2>&1 &
  local node_pid=$!
  tail --follow --lines=+1 --sleep-interval=0.2 --pid="$node_pid" "$output" &
  local tail_pid=$!
  local status=0
  wait "$node_pid" || status=$?
  wait "$tail_pid"
  return "$status"
}
