import { rm } from "node:fs/promises";
import { z } from "zod";
import { StoppedError } from "../base/errors.js";
import { reasonOf } from "./file-errors.js";
import type { StateFolder } from "./folder.js";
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

  constructor(private readonly folder: StateFolder) {
    this.path = folder.pathOf("stop.json");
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
    await this.folder.attempt(() => {
      this.folder.prepare();
      const time = new Date(Date.now()).toISOString();
      return writeVersioned(this.path, STOP, { by: by.slice(0, MAX_NAME_LENGTH), time });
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
      return new StoppedError(`The emergency stop counts as on. ${reasonOf(cause)}`, { cause });
    }
  }
}
