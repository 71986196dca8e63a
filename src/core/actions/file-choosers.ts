import { posix, win32 } from "node:path";

import type { Platform } from "../base/backend-data.js";
import { InvalidArgumentError } from "../base/errors.js";
import type { Attempt } from "../base/progress.js";
import { quote } from "../base/text.js";
import type { Target } from "../desktop/lookup.js";
import { readControl, refreshWindows } from "../desktop/reading.js";
import { windowClosedError } from "../desktop/scope.js";
import type { WindowState } from "../desktop/window-state.js";
import type { Call } from "../guard/call.js";
import { actOn } from "./actionability.js";
import { orFail, perform } from "./dispatch.js";
import { checkWindowNotBlocked } from "./modals.js";
import { sendClick } from "./pointer-actions.js";
import { waitUntilClosed } from "./window-changes.js";

/** A panel would resolve a relative path against whichever folder it happens to show. */
export function checkAbsolute(paths: readonly string[], platform: Platform): void {
  const relative = paths.find((path) => !(platform === "windows" ? win32 : posix).isAbsolute(path));
  if (relative !== undefined) {
    throw new InvalidArgumentError(`files: ${quote(relative)} is not an absolute path. Use path.resolve().`);
  }
}

/** Completes an open or save panel, and waits until it has closed. */
export async function chooseFiles(call: Call, panel: WindowState, paths: string[]): Promise<void> {
  if (paths.length > 1 && !panel.info.fileChooser?.multiple) {
    throw new InvalidArgumentError(
      `files: the ${panel.description} takes one file, and ${paths.length} were given.`,
    );
  }
  await call.guard.beginAction(call, panel.app);
  await call.poll(panel.app.changes, async () => {
    await call.checkDesktop("accessibility");
    const control = panel.closed ? undefined : await readControl(call, panel, { depth: 0 });
    if (!control) {
      throw windowClosedError(panel);
    }
    const obstacle = checkWindowNotBlocked(panel);
    if (obstacle !== undefined) {
      return call.again(obstacle);
    }
    const tried = await perform({ call, control }, { type: "chooseFiles", paths });
    return orFail(tried, control, "take a path. Fill in its controls one by one");
  });
  await waitUntilClosed(call, panel);
}

/** The target is a control of a file panel, or the control that opens one. */
export async function setInputFiles(call: Call, target: Target, paths: string[]): Promise<void> {
  const reached = await actOn(call, target, "click", {}, async (acting) => {
    const { window } = acting.control;
    const result = { window, openBefore: window.app.windows };
    return window.info.fileChooser ? result : ((await sendClick(acting, {})) ?? result);
  });
  if (!reached) {
    return;
  }
  const { window, openBefore } = reached;
  const findNewPanel = async (): Attempt<WindowState> => {
    await refreshWindows(call, window.app);
    const panel = window.app.windows.find((other) => other.info.fileChooser && !openBefore.includes(other));
    return panel ?? call.again("the control was clicked, but no file panel has opened");
  };
  const panel = window.info.fileChooser ? window : await call.poll(window.app.changes, findNewPanel);
  await chooseFiles(call, panel, paths);
}
