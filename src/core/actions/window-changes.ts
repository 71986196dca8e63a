import type { WindowAddress, WindowChange } from "../base/backend.js";
import { ActionNotSupportedError, ModalOpenError, TargetChangedError } from "../base/errors.js";
import { intersection, type Rect, sameRect } from "../base/geometry.js";
import { refreshUnlessEnded, refreshWindows } from "../desktop/reading.js";
import { windowClosedError } from "../desktop/scope.js";
import type { WindowState } from "../desktop/window-state.js";
import type { Call } from "../guard/call.js";

const ACTIVATION_WAIT = 2_000;

/** An app may refuse a frame, or allow only part of it, so new bounds are waited for only this long. */
const BOUNDS_WAIT = 1_000;

/** Gives false if the backend has no such change. */
function tryChange(call: Call, window: WindowState, change: WindowChange): Promise<boolean> {
  return call.poll(window.app.changes, async () => {
    const permit = await call.guard.authorize(call, { kind: "changeWindow", window, change });
    const outcome = await call.guard.dispatch(permit);
    if (outcome.delivery !== "notSent") {
      // Activation only prepares for input, and does no harm when repeated.
      call.noteDelivery(change.type === "activate" ? "notSent" : outcome.delivery);
      return true;
    }
    if (outcome.reason === "gone") {
      throw windowClosedError(window);
    }
    return outcome.reason === "notReady" ? call.again("the window is not ready") : false;
  });
}

async function change(call: Call, window: WindowState, wanted: WindowChange): Promise<void> {
  if (!(await tryChange(call, window, wanted))) {
    throw new ActionNotSupportedError(`The ${window.description} does not allow ${wanted.type}.`);
  }
}

async function refresh(call: Call, window: WindowState): Promise<void> {
  await refreshWindows(call, window.app);
  if (window.closed) {
    throw windowClosedError(window);
  }
}

function waitUntil(call: Call, window: WindowState, holds: () => boolean): Promise<void> {
  return call.poll(window.app.changes, async () => {
    await refresh(call, window);
    return holds() ? undefined : call.again("the window has not changed yet");
  });
}

export async function setMinimized(call: Call, window: WindowState, minimized: boolean): Promise<void> {
  const isDone = (): boolean => (window.info.minimized ?? false) === minimized;
  if (!isDone()) {
    await change(call, window, { type: minimized ? "minimize" : "restore" });
    await waitUntil(call, window, isDone);
  }
}

export async function setBounds(call: Call, window: WindowState, bounds: Rect): Promise<void> {
  const before = window.info.bounds;
  await change(call, window, { type: "setBounds", bounds });
  await call.within(BOUNDS_WAIT, window.app.changes, async () => {
    await refresh(call, window);
    return sameRect(window.info.bounds, bounds) || !sameRect(window.info.bounds, before);
  });
}

/** Where the system has no maximized state, the window fills the work area and its frame is kept for later. */
export async function maximize(call: Call, window: WindowState): Promise<void> {
  await setMinimized(call, window, false);
  if (window.maximized) {
    return;
  }
  if (await tryChange(call, window, { type: "maximize" })) {
    await waitUntil(call, window, () => window.maximized);
    return;
  }
  const before = window.info.bounds;
  await setBounds(call, window, await workAreaAround(call, before));
  window.filledFrame = { before, after: window.info.bounds };
  window.app.onChange?.({ type: "maximize", window });
}

export async function unmaximize(call: Call, window: WindowState): Promise<void> {
  const { filledFrame } = window;
  if (window.info.maximized) {
    await change(call, window, { type: "unmaximize" });
    await waitUntil(call, window, () => !window.maximized);
  } else if (filledFrame) {
    await setBounds(call, window, filledFrame.before);
    window.filledFrame = undefined;
  } else {
    throw new ActionNotSupportedError(
      `The ${window.description} has no frame to go back to. Use setBounds().`,
    );
  }
}

export async function closeWindow(call: Call, window: WindowState): Promise<void> {
  await change(call, window, { type: "close" });
  await waitUntilClosed(call, window);
}

/** Fails at once if the window answers with a question, such as whether to save or replace a file. */
export function waitUntilClosed(call: Call, window: WindowState): Promise<void> {
  const { app } = window;
  return call.poll(app.changes, async () => {
    if (!window.closed) {
      await refreshUnlessEnded(call, app);
    }
    const question = window.closed ? undefined : window.blocker();
    if (question) {
      throw new ModalOpenError(
        `The ${window.description} stays open until the ${question.description} is answered.`,
      );
    }
    return window.closed ? undefined : call.again(`the ${window.description} is still open`);
  });
}

/** Really brings the window forward, and confirms it, since the system may decline without saying so. */
export async function activateWindow(call: Call, window: WindowState): Promise<void> {
  const readFocus = (): Promise<WindowAddress | undefined> => call.read("focused", {});
  const isInFront = (focused: WindowAddress | undefined): boolean => {
    const front = focused?.pid === window.info.pid ? focused.window : undefined;
    const menus = window.popups().filter(({ info }) => info.kind === "menu");
    // A part of the shell comes forward with the window that it lies in.
    const { kind, id, owner = id } = window.info;
    return front === (kind === "shell" ? owner : id) || menus.some(({ info }) => info.id === front);
  };
  const before = await readFocus();
  if (isInFront(before)) {
    return;
  }
  call.guard.foreground.noteRaising(window, before);
  await change(call, window, { type: "activate" });
  if (!(await call.within(ACTIVATION_WAIT, window.app.changes, async () => isInFront(await readFocus())))) {
    throw new TargetChangedError(
      `The system did not bring the ${window.description} to the front. Click it once by hand.`,
    );
  }
}

export async function beginSyntheticForeground(call: Call, window: WindowState): Promise<void> {
  await call.guard.beginAction(call, window.app);
  await call.guard.syntheticForeground.begin(window, async () => {
    if (!(await tryChange(call, window, { type: "syntheticForeground", active: true }))) {
      throw new ActionNotSupportedError(
        "This platform can't make an app believe that it is in front. bringToFrontForUser() really brings it forward.",
      );
    }
  });
}

async function workAreaAround(call: Call, bounds: Rect): Promise<Rect> {
  const overlap = (area: Rect): number => {
    const shared = intersection(area, bounds);
    return shared ? shared.width * shared.height : 0;
  };
  const displays = await call.read("displays", {});
  const [nearest] = displays.toSorted((first, second) => overlap(second.bounds) - overlap(first.bounds));
  if (!nearest) {
    throw new ActionNotSupportedError("There is no display to fill.");
  }
  return nearest.workArea;
}
