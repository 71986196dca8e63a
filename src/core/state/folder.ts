import { chmodSync, mkdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { AxwrightError } from "../base/errors.js";
import { refusal } from "../base/rule.js";
import { reasonOf } from "./file-errors.js";

export const FILE_MODE = 0o600;
const FOLDER_MODE = 0o700;

/** The folder through which processes coordinate. Nothing touches the disk until something is stored. */
export class StateFolder {
  readonly path: string;

  constructor(path?: string) {
    this.path = resolve(path ?? (process.env.AXWRIGHT_HOME || envPaths("axwright", { suffix: "" }).data));
  }

  /** The path of something in the folder, which need not exist. */
  pathOf(...names: string[]): string {
    return join(this.path, ...names);
  }

  /** Makes the folder, and a subfolder, exist owner-only. Call it before each write: it may have been deleted. */
  prepare(subfolder?: string): void {
    makePrivate(this.path);
    if (subfolder !== undefined) {
      makePrivate(this.pathOf(subfolder));
    }
  }

  /** Runs work on the folder, and turns a failure of the file system into `state.unusable`. */
  async attempt<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (cause) {
      if (cause instanceof AxwrightError) {
        throw cause;
      }
      const message =
        `The state folder ${this.path} can't be used: ${reasonOf(cause)}. ` +
        "Repair it, or choose another with the stateDir option or AXWRIGHT_HOME.";
      throw Object.assign(refusal("state.unusable", message), { cause });
    }
  }
}

function makePrivate(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) {
    mkdirSync(path, { recursive: true, mode: FOLDER_MODE });
    return;
  }
  // Windows has no getuid; there the folder's ACL keeps it private.
  if (stats.uid === process.getuid?.() && (stats.mode & 0o077) !== 0) {
    chmodSync(path, stats.mode & FOLDER_MODE);
  }
}
