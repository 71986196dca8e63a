// Turns a name, id or path into the apps that it stands for, and says how each is started.

import { win32 as path } from "node:path";
import type { AppIdentity } from "../../core/base/backend-data.js";
import { comparableText } from "../../core/base/text.js";
import { findExecutable, identityOf, isWithin, searchPath, windowsFolder } from "./executables.js";
import { familyOfModelId } from "./packages/names.js";
import { copiesOfAlias, familyBehindSystemFile } from "./packages/stand-ins.js";
import { startMenuEntries, type StartMenuEntry } from "./packages/start-menu.js";

export type StartMethod = { modelId: string } | { executable: string; arguments: string };

export interface InstalledApp {
  /** Has the id that the app will have once it runs, as far as that can be known. */
  identity: AppIdentity;
  start: StartMethod;
}

/** The shortcut of an app that Squirrel installed leads to its updater, and names the app in this way. */
const UPDATER_ARGUMENTS = /^--processStart[ =]"?([^"\\/]+?\.exe)/i;
const UPDATER_ID = "update.exe";

/** File Explorer's entry leads to a folder of the shell, and names no file. */
const EXPLORER_MODEL_ID = "Microsoft.Windows.Explorer";

function isSameName(first: string | undefined, second: string): boolean {
  return first !== undefined && comparableText(first).toLowerCase() === comparableText(second).toLowerCase();
}

/** Nothing for a document or a web page, and for an installer's placeholder, which holds only an icon. */
function appOfEntry({ name, modelId, target, arguments: args }: StartMenuEntry): InstalledApp | undefined {
  const family = familyOfModelId(modelId);
  if (family !== undefined) {
    return { identity: { name, id: family }, start: { modelId } };
  }
  if (modelId === EXPLORER_MODEL_ID) {
    const explorer = path.join(windowsFolder(), "explorer.exe");
    return { identity: { ...identityOf(explorer), name }, start: { executable: explorer, arguments: "" } };
  }
  const isProgram = /\.exe$/i.test(target) && !isWithin(target, path.join(windowsFolder(), "Installer"));
  const executable = isProgram ? searchPath(target) : "";
  if (executable === "") {
    return undefined;
  }
  const ownId = identityOf(executable).id;
  const updatedApp = ownId === UPDATER_ID ? UPDATER_ARGUMENTS.exec(args)?.[1] : undefined;
  const id = updatedApp?.toLowerCase() ?? ownId;
  return { identity: { name, id, path: executable }, start: { executable, arguments: args } };
}

async function findInStartMenu(query: string): Promise<InstalledApp[]> {
  const entries = await startMenuEntries();
  const named = entries.filter(({ name, modelId }) =>
    [name, modelId, familyOfModelId(modelId)].some((each) => isSameName(each, query)),
  );
  // A shortcut with arguments only borrows its executable, as "Command Prompt for Tools" borrows cmd.exe.
  const byFile = entries.filter(
    (entry) =>
      entry.arguments === "" &&
      [query, `${query}.exe`].some((file) => isSameName(path.basename(entry.target), file)),
  );
  const apps = (named.length > 0 ? named : byFile).flatMap((entry) => appOfEntry(entry) ?? []);
  // An installer may have made the same shortcut both for the person and for everyone.
  return [...new Map(apps.map((app) => [JSON.stringify(app.start).toLowerCase(), app])).values()];
}

async function appsOfExecutable(executable: string): Promise<InstalledApp[]> {
  const family = familyBehindSystemFile(executable);
  const [packaged] = family === undefined ? [] : await findInStartMenu(family);
  if (packaged !== undefined) {
    return [{ ...packaged, identity: { ...packaged.identity, path: executable } }];
  }
  const copies = copiesOfAlias(executable);
  return (copies.length > 0 ? copies : [executable]).map((file) => ({
    identity: identityOf(file),
    start: { executable: file, arguments: "" },
  }));
}

/** What the Run dialog would start comes first, and then what the Start menu lists. */
export async function findInstalledApps(query: string): Promise<InstalledApp[]> {
  const executable = findExecutable(query);
  if (executable !== undefined) {
    return appsOfExecutable(executable);
  }
  const isPath = path.isAbsolute(query);
  return isPath || comparableText(query) === "" ? [] : findInStartMenu(query);
}
