import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { AppIdentity, AppInfo } from "../../core/base/backend-data.js";
import type { Deadline } from "../../core/base/backend.js";
import {
  AppNotFoundError,
  type AxwrightError,
  BackendFailedError,
  InvalidArgumentError,
} from "../../core/base/errors.js";
import { NSApplicationActivateIgnoringOtherApps } from "./ffi/areas/apps.js";
import { turnRunLoop } from "./ffi/run-loop.js";
import { isRunning, NSRunningApplication, pidsOf, withApplication } from "./processes.js";
import { describeApp, listApps } from "./running-apps.js";
import { frontPid } from "./window-server.js";

const POLL_INTERVAL = 25;
/** Apps that activate themselves mostly do so as they finish launching. */
const ACTIVATION_WATCH = 500;
/** Some apps never say that they have finished. */
const LONGEST_START = 10_000;
/** Kept back from the deadline, so that the caller learns why a launch failed and not just that time ran out. */
const VERDICT_MILLISECONDS = 500;

/** `open` hands its environment to the app, which must not get the script's secrets or Node's options. */
const INHERITED_VARIABLES = ["HOME", "LANG", "LOGNAME", "SHELL", "SSH_AUTH_SOCK", "TMPDIR", "USER"];
const SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";

function bundleToOpen({ name, path }: AppIdentity): string {
  const found = path === undefined ? undefined : statSync(path, { throwIfNoEntry: false });
  if (path === undefined || found === undefined) {
    throw new AppNotFoundError(`${JSON.stringify(name)} isn't installed at a known path.`, {
      delivery: "notSent",
    });
  }
  if (!found.isDirectory()) {
    throw new InvalidArgumentError(
      `${path} is no app bundle. Give the path of an .app, or use computer.launch().`,
      { delivery: "notSent" },
    );
  }
  return path;
}

/** Has Launch Services start the app in the background. The result is filled in if that fails. */
function startOpening(bundle: string, timeout: number): { failure?: AxwrightError; isDone: boolean } {
  const opening: ReturnType<typeof startOpening> = { isDone: false };
  const env = {
    ...Object.fromEntries(INHERITED_VARIABLES.map((name) => [name, process.env[name]])),
    PATH: SYSTEM_PATH,
  };
  execFile("/usr/bin/open", ["-g", "-a", bundle], { env, timeout }, (error, _, stderr) => {
    opening.isDone = true;
    if (error !== null) {
      // It also fails when it tires of waiting for an app that does start.
      opening.failure = new BackendFailedError(
        `macOS could not open ${bundle}: ${stderr.trim() || error.message}`,
        { delivery: "unknown" },
      );
    }
  });
  return opening;
}

/** By id where there is one, since macOS runs a quarantined app from another path. */
function instancesOf({ id, path }: AppIdentity): AppInfo[] {
  turnRunLoop();
  return id === undefined
    ? listApps().filter((app) => app.path === path)
    : pidsOf(id).flatMap((pid) => describeApp(pid) ?? []);
}

/** Gives the front back each time that the launched app takes it. */
class LaunchWatch {
  #rightful = frontPid();
  #wasTaken = false;

  check(launchedPid: number): void {
    const front = frontPid();
    if (front !== launchedPid) {
      // The person may have moved on to a third app.
      this.#rightful = front ?? this.#rightful;
    } else if (!this.#wasTaken && this.#rightful !== undefined && this.#rightful !== launchedPid) {
      withApplication(this.#rightful, (application) =>
        NSRunningApplication["-activateWithOptions:"](application, NSApplicationActivateIgnoringOtherApps),
      );
    }
    this.#wasTaken = front === launchedPid;
  }
}

async function watchStart(pid: number, keeper: LaunchWatch, latest: number): Promise<void> {
  let end = latest;
  while (performance.now() < end && isRunning(pid)) {
    turnRunLoop();
    keeper.check(pid);
    if (withApplication(pid, NSRunningApplication["-isFinishedLaunching"])) {
      end = Math.min(end, performance.now() + ACTIVATION_WATCH);
    }
    await sleep(POLL_INTERVAL);
  }
}

/** Starts the app once, and waits without blocking the thread until it has finished launching. */
export async function openApp(app: AppIdentity, { timeout }: Deadline): Promise<AppInfo> {
  const expiry = performance.now() + timeout - Math.min(VERDICT_MILLISECONDS, timeout / 5);
  const bundle = bundleToOpen(app);
  const earlier = new Set(instancesOf(app).map(({ instance }) => instance));
  const keeper = new LaunchWatch();
  const opening = startOpening(bundle, timeout);
  while (performance.now() < expiry) {
    await sleep(POLL_INTERVAL);
    const instances = instancesOf(app);
    const found =
      instances.find(({ instance }) => !earlier.has(instance)) ??
      instances.find(({ path }) => opening.isDone && path === bundle);
    if (found !== undefined) {
      const now = performance.now();
      await watchStart(found.pid, keeper, now + Math.min(LONGEST_START, (expiry - now) / 2));
      return found;
    }
    if (opening.failure !== undefined) {
      throw opening.failure;
    }
  }
  throw new AppNotFoundError(
    `macOS was asked to open ${bundle}, but no process of it appeared. It may have quit at once, or macOS may be asking whether to open it. Look in computer.apps() before starting it again.`,
    { delivery: "sent" },
  );
}
