import { createHash } from "node:crypto";
import { basename, dirname } from "node:path";

import { StoppedError } from "../../core/base/errors.js";
import { StateFolder } from "../../core/state/folder.js";
import { StopFlag } from "../../core/state/stop-flag.js";

const REMOTES = "remotes";

/**
 * The folder inside `folder` that belongs to one driven machine, unless `folder` is that already. A machine goes
 * by its command, since it could claim another's name, and with that its grants.
 */
export function remoteFolderIn(folder: StateFolder, command: readonly string[]): StateFolder {
  const hash = createHash("sha256").update(JSON.stringify(command)).digest("hex").slice(0, 16);
  return basename(folder.path) === hash ? folder : new StateFolder(folder.pathOf(REMOTES, hash));
}

/** Whoever stops everything on their machine also means the callers there that drive another. */
export function stopAround(folder: StateFolder, command: readonly string[]): StoppedError | undefined {
  const around = new StateFolder(dirname(dirname(folder.path)));
  const isInside = remoteFolderIn(around, command).path === folder.path;
  const stop = isInside ? new StopFlag(around).check() : undefined;
  // The error about a damaged file says itself what to do.
  return stop && stop.cause === undefined
    ? new StoppedError(
        "This machine's own emergency stop is on. `axwright stop --clear` without --remote ends it.",
      )
    : stop;
}
