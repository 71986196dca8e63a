import type { LaunchRequest } from "../base/backend.js";
import { ActionNotSupportedError, ModalOpenError } from "../base/errors.js";
import type { AppState } from "../desktop/app-state.js";
import { refreshUnlessEnded } from "../desktop/reading.js";
import type { AppScope } from "../desktop/scope.js";
import type { Call } from "../guard/call.js";

export function launchApp(call: Call, request: LaunchRequest, isUnderTest = false): Promise<AppState> {
  return call.desktop.apps.takeLaunched(call, request.mode, async () =>
    call.guard.dispatch(await call.guard.authorize(call, { kind: "launch", request, isUnderTest })),
  );
}

/** Waits until the app has gone, and fails at once if it asks a question instead. */
export async function quit(call: Call, { app }: AppScope, force: boolean): Promise<void> {
  if (await call.desktop.apps.hasEnded(call, app)) {
    return;
  }
  const permit = await call.guard.authorize(call, { kind: "quit", app, force });
  const outcome = await call.guard.dispatch(permit);
  call.noteDelivery(outcome.delivery);
  if (outcome.delivery === "notSent" && outcome.reason !== "gone") {
    throw new ActionNotSupportedError(
      `${app.description} can't be asked to quit now. forceQuit() ends it unasked.`,
    );
  }
  await call.poll(app.changes, async () => {
    if (!force) {
      await refreshUnlessEnded(call, app);
    }
    if (await call.desktop.apps.hasEnded(call, app)) {
      return undefined;
    }
    const question = force ? undefined : app.windows.find((window) => window.info.modal);
    if (question) {
      throw new ModalOpenError(
        `${app.description} keeps running until the ${question.description} is answered.`,
      );
    }
    return call.again(`${app.description} is still running`);
  });
}
