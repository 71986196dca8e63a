import { win32 } from "node:path";

import type { AppIdentity, AppInfo } from "../base/backend-data.js";
import { AppNotFoundError, StrictModeError } from "../base/errors.js";
import { comparableText, quote, stringLiteral } from "../base/text.js";
import type { DesktopCall } from "./desktop.js";

const MAX_LISTED_APPS = 30;

/** The one running app that a name, id or path stands for, if any. */
export async function findRunningApp(call: DesktopCall, query: string): Promise<AppInfo | undefined> {
  const running = await call.read("apps", {});
  let matches = running.filter((app) => namesOf(app).includes(fold(query)));
  if (matches.length === 0) {
    // The system may know the app by a name that its process doesn't carry.
    const installed = await call.read("identify", { query });
    matches = running.filter((app) => installed.some((identity) => isSameApp(app, identity, query)));
  }
  if (matches.length > 1) {
    const lines = matches.map((app) => `  - ${describeApp(app)} aka computer.app({ pid: ${app.pid} })`);
    throw new StrictModeError(
      [`${matches.length} running apps match ${quote(query)}. Pick one:`, ...lines].join("\n"),
    );
  }
  return matches[0];
}

export async function findInstalledApp(call: DesktopCall, query: string): Promise<AppIdentity> {
  const matches = await call.read("identify", { query });
  const [only] = matches;
  if (!only) {
    throw new AppNotFoundError(`No installed app has the name, id or path ${stringLiteral(query)}.`);
  }
  if (matches.length > 1) {
    const lines = matches.map((app) => `  - ${describeApp(app)} at ${quote(app.path ?? "")}`);
    throw new StrictModeError(
      [`${matches.length} apps match ${quote(query)}. Give a path:`, ...lines].join("\n"),
    );
  }
  return only;
}

/** The one app, running or installed, that a name stands for. */
export async function findAppIdentity(
  call: DesktopCall,
  query: string,
): Promise<AppIdentity & { id: string }> {
  const running = await call.read("apps", {});
  const installed = await call.read("identify", { query });
  const matches = [...running.filter((app) => namesOf(app).includes(fold(query))), ...installed];
  const ids = [...new Set(matches.flatMap(({ id }) => id ?? []))];
  if (ids.length > 1) {
    throw new StrictModeError(
      `${ids.length} apps match ${quote(query)}. Give an id: ${ids.map(quote).join(", ")}.`,
    );
  }
  const app = matches.find(({ id }) => id !== undefined);
  if (app?.id === undefined) {
    throw new AppNotFoundError(`No app has the name or id ${quote(query)}. computer.apps() lists the ids.`);
  }
  return { ...app, id: app.id };
}

export async function notRunningError(call: DesktopCall, query: string): Promise<AppNotFoundError> {
  const running = await call.read("apps", {});
  const names = [...new Set(running.map((app) => quote(app.name)))].slice(0, MAX_LISTED_APPS);
  return new AppNotFoundError(
    `No running app matches ${query}. computer.open() starts one. Running now: ${names.join(", ") || "none"}.`,
  );
}

function namesOf({ name, id, path }: AppIdentity): string[] {
  // win32 reads both kinds of separator.
  const file = path === undefined ? undefined : win32.parse(path);
  return [name, id, path, file?.base, file?.name].flatMap((each) => (each ? [fold(each)] : []));
}

/** A path asks for that copy of the app, and not for another with the same id. */
function isSameApp(app: AppInfo, identity: AppIdentity, query: string): boolean {
  const field = /[\\/]/.test(query) || identity.id === undefined ? "path" : "id";
  const wanted = identity[field];
  return wanted !== undefined && fold(app[field] ?? "") === fold(wanted);
}

function fold(name: string): string {
  return comparableText(name).toLowerCase();
}

function describeApp({ name, id }: AppIdentity): string {
  return id === undefined ? quote(name) : `${quote(name)} (${quote(id)})`;
}
