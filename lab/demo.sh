#!/usr/bin/env bash
# Runs the demos with Node for Windows, under Wine: Notepad first, then an order form in WPF and in Windows Forms.
set -euo pipefail

# shellcheck source=lab/set-up.sh
source "$(dirname "$0")/set-up.sh"
source "$CHECKOUT/lab/fixtures.sh"
source "$CHECKOUT/lab/dotnet.sh"

windows_node "$WINDOWS_MODULES/node_modules" examples/demo.mjs

add_dotnet wpf-gallery winforms-gallery
cp "$CHECKOUT"/test/lab/toolkits/{demo,launch}.mjs "$SESSION/project"
windows_node "$WINDOWS_MODULES/node_modules" demo.mjs
