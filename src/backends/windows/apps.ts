import type { AppIdentity, AppInfo } from "../../core/base/backend-data.js";
import type { Deadline } from "../../core/base/backend.js";
import { AppNotFoundError, TimeoutError } from "../../core/base/errors.js";
import { isShell, lineageOf } from "./ancestors.js";
import { isFrameHost } from "./executables.js";
import { findInstalledApps, type StartMethod } from "./installed-apps.js";
import { followLaunch } from "./launchers.js";
import { adoptLaunch, launchExecutable } from "./launching.js";
import { activatePackagedApp } from "./packages/activation.js";
import { isFamilyName } from "./packages/names.js";
import { appEnded, isRunning } from "./processes.js";
import { describeApp, pidsWithWindows } from "./running-apps.js";

/** Kept back from the deadline, so that the caller learns why a launch failed and not just that time ran out. */
const VERDICT_MILLISECONDS = 500;

/** An identity has no room for a model id or a shortcut's arguments, so they wait here for `openApp`. */
const startMethods = new Map<string, StartMethod>();

function keyOf({ name, id, path }: AppIdentity): string {
  return JSON.stringify([name, id, path]);
}

export function listApps(pid: number | undefined): AppInfo[] {
  const apps =
    pid === undefined
      ? pidsWithWindows()
          .map(describeApp)
          .filter((app) => !isFrameHost(app.path ?? ""))
      : [describeApp(pid)];
  // Checked last, because a process that ends while it is described would pass for an elevated one.
  return apps.filter((app) => isRunning(app.pid));
}

export function listEmbedders(pid: number): AppInfo[] {
  const lineage = lineageOf(pid);
  if (!lineage.includes(pid)) {
    throw appEnded(pid);
  }
  return lineage
    .map(describeApp)
    .filter((app) => !isShell(app.pid, app.id))
    .map((app) => ({ ...app, embedsCaller: true }));
}

export async function identifyApp(query: string): Promise<AppIdentity[]> {
  const apps = await findInstalledApps(query);
  for (const { identity, start } of apps) {
    startMethods.set(keyOf(identity), start);
  }
  return apps.map(({ identity }) => identity);
}

async function startMethodOf(app: AppIdentity): Promise<StartMethod> {
  // An earlier host may have identified the app.
  if (!startMethods.has(keyOf(app)) && isFamilyName(app.id ?? "")) {
    await identifyApp(app.path ?? app.id ?? "");
  }
  const method = startMethods.get(keyOf(app));
  if (method !== undefined) {
    return method;
  }
  if (app.path === undefined) {
    throw new AppNotFoundError(`No way to start ${JSON.stringify(app.name)} is known. Give its path.`);
  }
  return { executable: app.path, arguments: "" };
}

/** Starts the app once, and waits without blocking the thread until it is known which process it became. */
export async function openApp(app: AppIdentity, deadline: Deadline): Promise<AppInfo> {
  const expiry = performance.now() + deadline.timeout - Math.min(VERDICT_MILLISECONDS, deadline.timeout / 5);
  const millisecondsLeft = (): number => expiry - performance.now();
  const method = await startMethodOf(app);
  if (millisecondsLeft() <= 0) {
    throw new TimeoutError(`The time ran out before ${JSON.stringify(app.name)} could be started.`);
  }
  using launch =
    "modelId" in method
      ? adoptLaunch(await activatePackagedApp(method.modelId, millisecondsLeft()))
      : launchExecutable(method.executable, method.arguments);
  return describeApp(await followLaunch(launch, app, millisecondsLeft()));
}
