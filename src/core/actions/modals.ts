import { ModalOpenError } from "../base/errors.js";
import type { Control } from "../desktop/view.js";
import type { WindowState } from "../desktop/window-state.js";

/** A dialog that was answered this recently is probably closing, and is waited for. */
const CLOSING_TIME = 1_000;

export function modalOpenError(blocker: string): ModalOpenError {
  return new ModalOpenError(
    `The ${blocker} is in the way. Answer it first, or let addLocatorHandler() deal with it when it turns up.`,
  );
}

/** Throws `modalOpen` if the window is blocked. Returns a reason to wait if its dialog seems to be closing. */
export function checkWindowNotBlocked(window: WindowState): string | undefined {
  const blocker = window.blocker();
  return blocker && waitOrThrow(blocker.description, blocker.actedAt);
}

/** The same for a control, which a dialog drawn inside its own window may block too. */
export function checkControlNotBlocked(control: Control): string | undefined {
  const { view, window } = control;
  const modal = view.tree.nodes.findLast(
    (node) => node.modal && !view.tree.isHidden(node) && view.windowOf(node) === window,
  );
  if (modal && !view.tree.contains(modal, control.node)) {
    const lastTarget = view.tree.byHandle(window.lastTarget?.handle ?? "");
    const wasAnswered = lastTarget && view.tree.contains(modal, lastTarget);
    return waitOrThrow(control.at(modal).description, wasAnswered ? window.actedAt : -Infinity);
  }
  return checkWindowNotBlocked(window);
}

function waitOrThrow(blocker: string, answeredAt: number): string {
  if (performance.now() - answeredAt < CLOSING_TIME) {
    return `waiting for the ${blocker} to close`;
  }
  throw modalOpenError(blocker);
}
