import type { SessionInfo } from "../../core/base/backend-data.js";
import * as declared from "./ffi/areas/session.js";
import { booleanOf, entryOf, literal, own } from "./ffi/core-foundation.js";
import { bindLibraries } from "./ffi/libraries.js";
import { decode, slotFor } from "./ffi/memory.js";
import { kCGAnyInputEventType, SCREEN_IS_LOCKED_KEY } from "./ffi/unlisted/session.js";
import { pidsOf } from "./processes.js";
import { SHELL_IDS } from "./shell-ids.js";

const { CoreGraphics, Security } = bindLibraries(declared.FUNCTIONS);

const IDLE_AFTER_SECONDS = 300;

/** False over SSH and in a daemon, where a call to the window server can abort the process. */
export function hasGraphicalLogin(): boolean {
  const attributes = slotFor("u32");
  const failure = Security.SessionGetInfo(declared.callerSecuritySession, slotFor("u32"), attributes);
  return failure === 0 && (decode("u32", attributes) & declared.sessionHasGraphicAccess) !== 0;
}

function consoleState(): "disconnected" | "locked" | undefined {
  using session = own(CoreGraphics.CGSessionCopyCurrentDictionary());
  const flag = (key: string): boolean => booleanOf(entryOf(session?.pointer ?? null, literal(key))) === true;
  // A session that another user has switched away from is locked too, so the more exact answer goes first.
  if (!flag(declared.kCGSessionOnConsoleKey)) {
    return "disconnected";
  }
  return flag(SCREEN_IS_LOCKED_KEY) ? "locked" : undefined;
}

function unlockedState(idleSeconds: number): SessionInfo["state"] {
  if (pidsOf(SHELL_IDS.screenSaver).length > 0) {
    return "screensaver";
  }
  return idleSeconds >= IDLE_AFTER_SECONDS ? "idle" : "active";
}

/** Needs a graphical login. */
export function readSession(): SessionInfo {
  const idleSeconds = CoreGraphics.CGEventSourceSecondsSinceLastEventType(
    declared.kCGEventSourceStateHIDSystemState,
    kCGAnyInputEventType,
  );
  return { state: consoleState() ?? unlockedState(idleSeconds), idleSeconds };
}
