import { sessionError } from "../../core/desktop/status.js";
import { oversightOf } from "../../core/features/oversight.js";
import type { Computer, Permissions, Platform, SessionInfo, Status } from "../../index.js";
import { type Check, messageOf } from "./check.js";

const PERMISSIONS: readonly { key: keyof Permissions; pane: string; without: string }[] = [
  { key: "accessibility", pane: "Accessibility", without: "No app can be read or used." },
  { key: "screenRecording", pane: "Screen Recording", without: "Screenshots fail." },
  {
    key: "inputMonitoring",
    pane: "Input Monitoring",
    without: "A takeover and the emergency hotkey go unnoticed.",
  },
];

/** The backend, the session and each permission. Nothing is known of the last two unless the backend starts. */
export async function checkDesktop(computer: Computer): Promise<Check[]> {
  let status: Status;
  try {
    status = await oversightOf(computer).status();
  } catch (error) {
    const detail =
      `The native backend didn't start (${messageOf(error)}). ` +
      "Reinstall axwright on this machine, with optional dependencies, and report a bug if that doesn't help.";
    return [{ name: "backend", ok: false, detail }];
  }
  const session = checkSession(status.session);
  const checks = [{ name: "backend", ok: true, detail: "The backend answers." }, session];
  // Without a desktop every permission reads as missing, and granting one would change nothing.
  if (status.session.state === "disconnected") {
    return checks;
  }
  const permissions = PERMISSIONS.map(({ key, pane, without }) => {
    const ok = status.permissions[key];
    const detail = ok
      ? "Granted."
      : `${without} ${remedy(computer.platform(), pane, status.permissionHolder)}`;
    return { name: key, ok, detail };
  });
  return [...checks, ...permissions];
}

function checkSession({ state }: SessionInfo): Check {
  const isBlocked = state === "locked" || state === "secureDesktop" || state === "disconnected";
  const detail = isBlocked ? sessionError(state).message : "The desktop is unlocked.";
  return { name: "session", ok: !isBlocked, detail };
}

function remedy(platform: Platform, pane: string, holder = "the app that runs axwright"): string {
  return platform === "macos"
    ? `Turn on ${holder} in System Settings > Privacy & Security > ${pane}.`
    : "Windows has no setting for this. Check whether security software blocks Node.";
}
