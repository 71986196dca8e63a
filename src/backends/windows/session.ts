import type { SessionInfo, Status } from "../../core/base/backend-data.js";
import * as win from "./ffi/constants.js";
import { kernel32, user32, wtsapi32 } from "./ffi/libraries.js";
import { decodeStruct, encodeStruct, receivePointer, receiveString, sizeOf } from "./ffi/memory.js";

const DESKTOP_NAME_CAPACITY = 256;

/** The desktops that an ordinary process can be on. Any other one is a secure desktop. */
const DESKTOP_STATES = new Map<string, SessionInfo["state"]>([
  ["default", "active"],
  ["screen-saver", "screensaver"],
]);

/** Nothing if the session is in use, or if the session service doesn't say. */
function logonState(): "locked" | "disconnected" | undefined {
  const memory = receivePointer((result) =>
    wtsapi32.WTSQuerySessionInformationW(
      null,
      win.WTS_CURRENT_SESSION,
      win.WTSSessionInfoEx,
      result,
      Buffer.alloc(4),
    ),
  );
  if (memory === undefined) {
    return undefined;
  }
  const { SessionState, SessionFlags } = decodeStruct("WTSINFOEXW", memory).Data;
  wtsapi32.WTSFreeMemory(memory);
  if (SessionState === win.WTSDisconnected) {
    return "disconnected";
  }
  return SessionFlags === win.WTS_SESSIONSTATE_LOCK ? "locked" : undefined;
}

function inputDesktopState(): SessionInfo["state"] {
  const desktop = user32.OpenInputDesktop(0, 0, win.DESKTOP_READOBJECTS);
  if (desktop === null) {
    return "secureDesktop";
  }
  const name = receiveString(DESKTOP_NAME_CAPACITY, (buffer) =>
    user32.GetUserObjectInformationW(desktop, win.UOI_NAME, buffer, buffer.length, null),
  );
  user32.CloseDesktop(desktop);
  return DESKTOP_STATES.get(name.toLowerCase()) ?? "secureDesktop";
}

function idleSeconds(): number {
  const lastInput = encodeStruct("LASTINPUTINFO", { cbSize: sizeOf("LASTINPUTINFO") });
  user32.GetLastInputInfo(lastInput);
  // Both are 32-bit tick counts, which wrap every 49 days.
  const milliseconds = (kernel32.GetTickCount() - decodeStruct("LASTINPUTINFO", lastInput).dwTime) | 0;
  return Math.max(0, milliseconds) / 1000;
}

export function readStatus(inputMonitoring: boolean): Status {
  return {
    // The lock screen is a secure desktop too, so the more exact answer goes first.
    session: { state: logonState() ?? inputDesktopState(), idleSeconds: idleSeconds() },
    // Windows asks a desktop program for no permission.
    permissions: { accessibility: true, screenRecording: true, inputMonitoring },
  };
}
