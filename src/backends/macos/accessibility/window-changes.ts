import type { Outcome } from "../../../core/base/backend-data.js";
import type { WindowChange } from "../../../core/base/backend.js";
import type { Rect } from "../../../core/base/geometry.js";
import { SENT, UNKNOWN, UNSUPPORTED } from "../../outcomes.js";
import type { Pointer } from "../ffi/declarations.js";
import type { Messenger } from "./messenger.js";
import { performOffered, writeIfSettable } from "./requests.js";
import { wrap } from "./values.js";

export type NativeChange = Exclude<WindowChange, { type: "syntheticForeground" }>;

export function changeWindow(
  application: Pointer,
  window: Pointer,
  change: NativeChange,
  messenger: Messenger,
): Outcome {
  switch (change.type) {
    case "minimize":
    case "restore":
      return writeIfSettable(window, "AXMinimized", change.type === "minimize", messenger);
    case "setBounds":
      return setBounds(application, window, change.bounds, messenger);
    case "close": {
      using values = messenger.read(window, ["AXCloseButton"]);
      const button = values.element("AXCloseButton");
      return button === undefined ? UNSUPPORTED : performOffered(button, ["AXPress"], messenger);
    }
    case "activate":
      return activate(application, window, messenger);
    case "maximize":
    case "unmaximize":
      // The zoom button picks a size of the app's liking, so core fills the work area instead.
      return UNSUPPORTED;
  }
}

function setBounds(
  application: Pointer,
  window: Pointer,
  { x, y, width, height }: Rect,
  messenger: Messenger,
): Outcome {
  if (!messenger.isSettable(window, "AXPosition")) {
    return UNSUPPORTED;
  }
  const canResize = messenger.isSettable(window, "AXSize");
  // While this is on, the app animates each step and drops the next.
  const isEnhanced = messenger.scalar(application, "AXEnhancedUserInterface") === true;
  const setEnhanced = (value: boolean): void => {
    if (isEnhanced) {
      messenger.write(application, "AXEnhancedUserInterface", value);
    }
  };
  const resize = (): Outcome =>
    canResize ? messenger.write(window, "AXSize", wrap("CGSize", { width, height })) : SENT;
  setEnhanced(false);
  try {
    // A window is kept within its display, so its size may fit only after the move, and the move only after the size.
    const outcomes = [resize(), messenger.write(window, "AXPosition", wrap("CGPoint", { x, y })), resize()];
    return outcomes.every((outcome) => outcome === SENT) ? SENT : UNKNOWN;
  } finally {
    setEnhanced(true);
  }
}

function activate(application: Pointer, window: Pointer, messenger: Messenger): Outcome {
  if (messenger.scalar(window, "AXMinimized") === true) {
    messenger.write(window, "AXMinimized", false);
  }
  writeIfSettable(window, "AXMain", true, messenger);
  performOffered(window, ["AXRaise"], messenger);
  return messenger.write(application, "AXFrontmost", true);
}
