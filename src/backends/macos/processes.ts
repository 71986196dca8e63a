// Running processes as apps. All of this works on any thread, and waits for no app.

import type { AppIdentity, Outcome } from "../../core/base/backend-data.js";
import { TargetClosedError, TargetElevatedError } from "../../core/base/errors.js";
import { SENT, UNSUPPORTED } from "../outcomes.js";
import { bundleAround, identityOfBundle, identityOfExecutable, pathOfUrl } from "./bundles.js";
import * as declared from "./ffi/areas/apps.js";
import { createString, itemsOf, stringOf } from "./ffi/core-foundation.js";
import type { Pointer } from "./ffi/declarations.js";
import { autoreleasePool, bindClasses } from "./ffi/objc.js";
import { executablePath, processEntry } from "./process-table.js";

export const { NSRunningApplication, NSWorkspace } = bindClasses(declared.METHODS).AppKit;

export function isRunning(pid: number): boolean {
  return processEntry(pid) !== undefined;
}

/** Nothing for a process that isn't registered as an app, or not yet. */
export function withApplication<Result>(
  pid: number,
  use: (application: Pointer) => Result,
): Result | undefined {
  using pool = autoreleasePool();
  const application = NSRunningApplication["+runningApplicationWithProcessIdentifier:"](pid);
  return application === null ? undefined : use(application);
}

export function pidsOf(bundleId: string): number[] {
  using pool = autoreleasePool();
  using id = createString(bundleId);
  return itemsOf(NSRunningApplication["+runningApplicationsWithBundleIdentifier:"](id.pointer))
    .map((application) => NSRunningApplication["-processIdentifier"](application))
    .filter(isRunning);
}

function identityOnDisk(pid: number): AppIdentity {
  const executable = executablePath(pid);
  if (executable === undefined) {
    return { name: processEntry(pid)?.command ?? "" };
  }
  const bundle = bundleAround(executable);
  return bundle === undefined ? identityOfExecutable(executable) : identityOfBundle(bundle);
}

export function identityOf(pid: number): AppIdentity {
  const { name, id, path } =
    withApplication(pid, (application) => ({
      name: stringOf(NSRunningApplication["-localizedName"](application)),
      id: stringOf(NSRunningApplication["-bundleIdentifier"](application)),
      path: pathOfUrl(NSRunningApplication["-bundleURL"](application)),
    })) ?? {};
  if (name && id && path) {
    return { name, id, path };
  }
  const onDisk = identityOnDisk(pid);
  return { name: name || onDisk.name, id: id || onDisk.id, path: onDisk.path };
}

/** The bundle's id and path. For a process without one, its executable's name in lower case and its path. */
export function bundleOf(pid: number): { id?: string; path?: string } {
  const { id, path } = identityOf(pid);
  return { id, path };
}

function endedError(pid: number): TargetClosedError {
  return new TargetClosedError(`The app with pid ${pid} has quit.`, { delivery: "notSent" });
}

/** As Quit in the Dock does, so the app may ask about unsaved work. */
export function askToQuit(pid: number): Outcome {
  if (!isRunning(pid)) {
    throw endedError(pid);
  }
  return withApplication(pid, NSRunningApplication["-terminate"]) ? SENT : UNSUPPORTED;
}

export function killProcess(pid: number): Outcome {
  // This also keeps out zero and negative numbers, which would name whole groups of processes.
  if (!isRunning(pid)) {
    throw endedError(pid);
  }
  try {
    process.kill(pid, "SIGKILL");
    return SENT;
  } catch (failure) {
    throw (failure as NodeJS.ErrnoException).code === "EPERM"
      ? new TargetElevatedError(
          `The process with pid ${pid} is another user's, so this script can't end it.`,
          { delivery: "notSent" },
        )
      : endedError(pid);
  }
}
