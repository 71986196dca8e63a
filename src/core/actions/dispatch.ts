import type { Outcome } from "../base/backend-data.js";
import type { NodeAction } from "../base/backend.js";
import { ActionNotSupportedError, AppUnresponsiveError } from "../base/errors.js";
import { AGAIN } from "../base/progress.js";
import type { AppState } from "../desktop/app-state.js";
import { refreshUnlessEnded } from "../desktop/reading.js";
import type { Control } from "../desktop/view.js";
import type { Call } from "../guard/call.js";

/** How long to look for a sign that an unconfirmed action ran. */
const SIGN_WAIT = 1_000;

/** One call at work on one control. */
export interface Acting {
  call: Call;
  control: Control;
}

/** `unsupported` and {@link AGAIN} both mean that nothing was sent. */
export type Tried = "sent" | "unknown" | "unsupported" | typeof AGAIN;

/** Performs a step that is safe to repeat, such as focusing or scrolling. It leaves the call's delivery alone. */
export async function prepare(acting: Acting, action: NodeAction): Promise<Tried> {
  const { call, control } = acting;
  const permit = await call.guard.authorize(call, { kind: "perform", control, action });
  return classify(call, await call.guard.dispatch(permit));
}

/** Performs the action itself, for a caller that will look at its effect. */
export async function perform(acting: Acting, action: NodeAction): Promise<Tried> {
  const tried = await prepare(acting, action);
  if (tried === "sent" || tried === "unknown") {
    acting.call.noteDelivery(tried);
    acting.control.window.markActedOn();
  }
  return tried;
}

/**
 * Performs an action whose effect is up to the app. An app that opens a modal dialog from its handler can't
 * confirm the action, so a window that comes or goes counts as confirmation.
 */
export async function performConfirmed(
  acting: Acting,
  action: NodeAction,
): Promise<Exclude<Tried, "unknown">> {
  const { call, control } = acting;
  const { app } = control.window;
  const before = windowIds(app);
  const tried = await perform(acting, action);
  if (tried !== "unknown") {
    return tried;
  }
  const hasReacted = await call.within(SIGN_WAIT, app.changes, async () => {
    if (windowIds(app) === before) {
      await refreshUnlessEnded(call, app);
    }
    return windowIds(app) !== before;
  });
  if (!hasReacted) {
    throw new AppUnresponsiveError(
      `${app.description} did not confirm the action on ${control.description}.`,
    );
  }
  return "sent";
}

/** For an action that has no other way: turns `unsupported` into an error. */
export function orFail(tried: Tried, control: Control, verb: string): undefined | typeof AGAIN {
  if (tried === "unsupported") {
    throw new ActionNotSupportedError(`${control.description} has no way to ${verb}.`);
  }
  return tried === AGAIN ? AGAIN : undefined;
}

function classify(call: Call, outcome: Outcome): Tried {
  if (outcome.delivery !== "notSent") {
    return outcome.delivery;
  }
  if (outcome.reason === "unsupported") {
    return "unsupported";
  }
  return call.again(outcome.reason === "gone" ? "the control went away" : "the control is not ready");
}

function windowIds(app: AppState): string {
  const ids = app.windows.map((window) => window.info.id);
  return ids.sort().join("\n");
}
