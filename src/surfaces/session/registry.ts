// How sessions find one another in the state folder.

import { randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as z from "zod";

import { type Lock, tryLock } from "../../core/state/file-lock.js";
import { StateFolder } from "../../core/state/folder.js";
import { type FileFormat, readVersioned, writeVersioned } from "../../core/state/versioned-file.js";

const SESSIONS = "sessions";

/** Where a session listens. Only the folder's owner can read the token. */
export interface Registration {
  pid: number;
  address: string;
  token: string;
}

const FORMAT: FileFormat<Registration> = {
  version: 1,
  schema: z.object({ pid: z.int(), address: z.string(), token: z.string() }),
  maxBytes: 64 * 1024,
  remedy: "Delete it.",
};

/** A socket's path must be short, which the state folder's needn't be. `mkdtemp` makes its folder owner-only. */
function newAddress(): string {
  return process.platform === "win32"
    ? `\\\\.\\pipe\\axwright-${randomBytes(16).toString("hex")}`
    : join(mkdtempSync(join(tmpdir(), "axwright-")), "socket");
}

function removeAddress(address: string): void {
  if (/\/axwright-\w+\/socket$/.test(address) && existsSync(dirname(address))) {
    rmSync(address, { force: true });
    rmdirSync(dirname(address));
  }
}

export function isToken(given: unknown, token: string): boolean {
  const [one, other] = [Buffer.from(typeof given === "string" ? given : ""), Buffer.from(token)];
  return one.length === other.length && timingSafeEqual(one, other);
}

/** The place of one session. Whoever holds its lock is that session. */
export class Slot {
  readonly key: string;
  readonly #folder: StateFolder;

  constructor(stateDir: string, key: string) {
    this.#folder = new StateFolder(stateDir);
    this.key = key;
  }

  static ofCli({ stateDir, name }: { stateDir: string; name: string }): Slot {
    return new Slot(stateDir, `cli-${name}`);
  }

  static all(stateDir: string): Slot[] {
    const folder = new StateFolder(stateDir).pathOf(SESSIONS);
    const files = existsSync(folder) ? readdirSync(folder) : [];
    return files
      .filter((file) => file.endsWith(".json"))
      .map((file) => new Slot(stateDir, file.slice(0, -5)));
  }

  tryLock(): Promise<Lock | undefined> {
    return this.#folder.attempt(() => {
      this.#folder.prepare(SESSIONS);
      return tryLock(this.#pathOf("lock"));
    });
  }

  /** What a killed session has left behind doesn't count, since another user may have its pipe's name by now. */
  async read(): Promise<Registration | undefined> {
    if (!existsSync(this.#pathOf("json"))) {
      return undefined;
    }
    const lock = await this.tryLock();
    try {
      if (lock) {
        this.clear();
      }
      return readVersioned(this.#pathOf("json"), FORMAT);
    } finally {
      lock?.release();
    }
  }

  /** For the lock's holder. Others hear of the address only once `listen` has opened it. */
  register(listen: (registration: Registration) => Promise<void>): Promise<void> {
    return this.#folder.attempt(async () => {
      this.clear();
      const registration = {
        pid: process.pid,
        address: newAddress(),
        token: randomBytes(32).toString("hex"),
      };
      await listen(registration);
      await writeVersioned(this.#pathOf("json"), FORMAT, registration);
    });
  }

  /** For the lock's holder. */
  clear(): void {
    try {
      removeAddress(readVersioned(this.#pathOf("json"), FORMAT)?.address ?? "");
    } catch {
      // A leftover in the temporary folder must not keep the next session from starting.
    }
    rmSync(this.#pathOf("json"), { force: true });
  }

  #pathOf(extension: "json" | "lock"): string {
    return this.#folder.pathOf(SESSIONS, `${this.key}.${extension}`);
  }
}
