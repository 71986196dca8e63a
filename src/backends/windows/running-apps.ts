import type { AppIdentity, AppInfo } from "../../core/base/backend-data.js";
import { embedsCaller } from "./ancestors.js";
import { outranksUs } from "./elevation.js";
import { identityOf } from "./executables.js";
import { processOf, topLevelWindows } from "./hwnd.js";
import { familyOfProcess } from "./packages/process-identity.js";
import { executableOf, openProcess, startTimeOf } from "./processes.js";
import { isListed, isShellWindow } from "./window-list.js";

export function identityOfProcess(pid: number): AppIdentity {
  using process = openProcess(pid);
  const executable = process && executableOf(process);
  if (process === undefined || executable === undefined) {
    return { name: `Process ${pid}` };
  }
  const identity = identityOf(executable);
  return { ...identity, id: familyOfProcess(process) ?? identity.id };
}

export function describeApp(pid: number): AppInfo {
  using process = openProcess(pid);
  const identity = identityOfProcess(pid);
  return {
    ...identity,
    pid,
    instance: `${pid}-${process === undefined ? "unknown" : startTimeOf(process).toString()}`,
    elevated: outranksUs(pid),
    embedsCaller: embedsCaller(pid, identity.id),
  };
}

/** From the app with the frontmost window to the one with the hindmost. The taskbar and the desktop don't count. */
export function pidsWithWindows(): number[] {
  const pids = topLevelWindows()
    .filter((window) => isListed(window) && !isShellWindow(window))
    .map(processOf);
  return [...new Set(pids)].filter((pid) => pid !== undefined);
}
