import { statSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { z } from "zod";
import { StoppedError } from "../base/errors.js";
import { reasonOf } from "./file-errors.js";
import { FILE_MODE, StateFolder } from "./folder.js";
import { type FileFormat, readVersioned, writeVersioned } from "./versioned-file.js";

interface Stop {
  by: string;
  time: string;
}

const MAX_NAME_LENGTH = 4096;

const STOP: FileFormat<Stop> = {
  version: 1,
  schema: z.object({ by: z.string(), time: z.iso.datetime() }),
  maxBytes: 64 * 1024,
  remedy: "To end the stop, delete the file.",
};

/** The emergency stop, shared by every process that uses the folder. */
export class StopFlag {
  private readonly path: string;

  constructor(
    private readonly folder: Pick<StateFolder, "pathOf" | "prepare" | "attempt">,
    name = "stop.json",
  ) {
    this.path = folder.pathOf(name);
  }

  /** The stop for all who drive this user's desktop. It lies where no setting of a state folder can hide it. */
  static ofUser(): StopFlag {
    const home = new StateFolder(homedir());
    // The home folder exists, and its permissions are not ours to change.
    const folder = {
      pathOf: home.pathOf.bind(home),
      attempt: home.attempt.bind(home),
      prepare: () => undefined,
    };
    return new StopFlag(folder, ".axwright-stop.json");
  }

  /** The error to throw if the stop is on. Without a stop file it costs one `stat`. */
  check(): StoppedError | undefined {
    const stop = this.read();
    if (stop === undefined || stop instanceof StoppedError) {
      return stop;
    }
    return new StoppedError(
      `The emergency stop is on: ${JSON.stringify(stop.by)} set it at ${stop.time}. ` +
        "computer.clearEmergencyStop() ends it.",
    );
  }

  /** A stop that is already on stays as it is. */
  async set(by: string): Promise<void> {
    if (this.check()) {
      return;
    }
    await this.folder.attempt(async () => {
      this.folder.prepare();
      const time = new Date(Date.now()).toISOString();
      try {
        await writeVersioned(this.path, STOP, { by: by.slice(0, MAX_NAME_LENGTH), time });
      } catch {
        // A full disk still has room for an empty file, and that is a stop too.
        await writeFile(this.path, "", { flag: "a", mode: FILE_MODE });
      }
    });
  }

  async clear(): Promise<void> {
    const stop = this.read();
    if (stop instanceof StoppedError) {
      throw stop;
    }
    if (stop) {
      await this.folder.attempt(() => rm(this.path, { force: true }));
    }
  }

  private read(): Stop | StoppedError | undefined {
    try {
      return readVersioned(this.path, STOP);
    } catch (cause) {
      const emptySince = this.emptySince();
      if (emptySince) {
        return { by: "a caller on a full disk", time: emptySince.toISOString() };
      }
      return new StoppedError(`The emergency stop counts as on. ${reasonOf(cause)}`, { cause });
    }
  }

  private emptySince(): Date | undefined {
    try {
      const stats = statSync(this.path);
      return stats.isFile() && stats.size === 0 ? stats.mtime : undefined;
    } catch {
      return undefined;
    }
  }
}
