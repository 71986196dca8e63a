// The list of apps. AppKit updates it from the main thread's run loop, so this is for that thread.

import type { AppInfo } from "../../core/base/backend-data.js";
import { TargetClosedError } from "../../core/base/errors.js";
import { embedsCaller, isShell, lineageOf } from "./ancestors.js";
import {
  NSApplicationActivationPolicyAccessory,
  NSApplicationActivationPolicyRegular,
} from "./ffi/areas/apps.js";
import { itemsOf } from "./ffi/core-foundation.js";
import type { Pointer } from "./ffi/declarations.js";
import { autoreleasePool } from "./ffi/objc.js";
import { turnRunLoop } from "./ffi/run-loop.js";
import { processEntry } from "./process-table.js";
import { identityOf, isRunning, NSRunningApplication, NSWorkspace } from "./processes.js";
import { cursorWindows } from "./window-server.js";

const POLICIES_WITH_INTERFACE = [
  NSApplicationActivationPolicyRegular,
  NSApplicationActivationPolicyAccessory,
];

/** Services and extensions register as apps, although they only draw into other apps' windows. */
const SERVICE_BUNDLE = /\.(?:appex|xpc)$/;

export function describeApp(pid: number): AppInfo | undefined {
  const entry = processEntry(pid);
  if (entry === undefined) {
    return undefined;
  }
  const identity = identityOf(pid);
  // Accessibility reaches an app whichever user runs it, so none counts as elevated.
  const app = { ...identity, pid, instance: `${pid}:${entry.startTime}`, elevated: false };
  // A process that ends while it is described would pass for one without an id.
  return isRunning(pid) ? { ...app, embedsCaller: embedsCaller(entry, identity.id) } : undefined;
}

/** Those in the Dock, and those that have only a status item or panels. The host and agent cursors are left out. */
export function listApps(): AppInfo[] {
  turnRunLoop();
  const ours = [process.pid, ...cursorWindows("all").map(({ pid }) => pid)];
  using pool = autoreleasePool();
  return itemsOf(NSWorkspace["-runningApplications"](NSWorkspace["+sharedWorkspace"]() as Pointer))
    .filter((application) =>
      POLICIES_WITH_INTERFACE.includes(NSRunningApplication["-activationPolicy"](application)),
    )
    .flatMap((application) => describeApp(NSRunningApplication["-processIdentifier"](application)) ?? [])
    .filter(({ pid, path }) => !ours.includes(pid) && !SERVICE_BUNDLE.test(path ?? ""));
}

export function listEmbedders(pid: number): AppInfo[] {
  const lineage = lineageOf(pid);
  if (lineage[0]?.pid !== pid) {
    throw new TargetClosedError(`The process with pid ${pid} has ended.`);
  }
  return lineage
    .flatMap((entry) => describeApp(entry.pid) ?? [])
    .filter(({ id }) => !isShell(id))
    .map((app) => ({ ...app, embedsCaller: true }));
}
