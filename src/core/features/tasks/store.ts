import { randomBytes } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";

import { InvalidArgumentError, RefusedError } from "../../base/errors.js";
import { refusal } from "../../base/rule.js";
import { quote } from "../../base/text.js";
import { type Lock, tryLock, withLock } from "../../state/file-lock.js";
import type { StateFolder } from "../../state/folder.js";
import { readVersioned, writeVersioned } from "../../state/versioned-file.js";
import { type Draft, isFinished, RECORD_FORMAT, settleRunningStep, type TaskRecord } from "./stored-task.js";

const TASKS = "tasks";
const RETENTION = 7 * 24 * 60 * 60_000;

/** A record lies in one of these, so the lock files, which are never deleted, stay few. */
const SLOTS = Array.from({ length: 64 }, (_, slot) => String(slot).padStart(2, "0"));

/** What a write leaves behind when its process is killed halfway. */
const UNFINISHED_WRITE = /^\d\d\.json\.\d+$/;

/** A record, with the lock that tells other processes that it is running. */
export interface Claim {
  record: TaskRecord;
  lock: Lock;
}

/** The tasks of a state folder. Every change is made under one lock, and replaces one file atomically. */
export class TaskStore {
  readonly #folder: StateFolder;

  constructor(folder: StateFolder) {
    this.#folder = folder;
  }

  /** Oldest first. A record that is damaged, or from a newer release, hides no other. */
  async list(): Promise<TaskRecord[]> {
    const records: TaskRecord[] = [];
    for (const slot of SLOTS) {
      const record = this.#readUnlessDamaged(slot);
      if (record && record !== "damaged" && !hasExpired(record)) {
        records.push(await this.#noticingCrash(record));
      }
    }
    return records.sort((first, second) => first.createdAt - second.createdAt);
  }

  get(id: string): Promise<TaskRecord> {
    return this.#folder.attempt(() => this.#noticingCrash(this.#find(id)));
  }

  create(draft: Draft): Promise<Claim> {
    return this.#locked(async () => {
      for (const slot of this.#prune()) {
        const lock = await tryLock(this.#pathOf(slot, "lock"));
        if (lock) {
          const id = `${slot}-${randomBytes(5).toString("hex")}`;
          return this.#start({ ...draft, id, revision: 0, createdAt: Date.now(), updatedAt: 0 }, lock);
        }
      }
      throw refusal("tasks.full", `All ${SLOTS.length} tasks are unfinished. Resume or cancel one first.`);
    });
  }

  /** `prepare` changes the record for the run, or throws to leave it as it is. */
  claim(id: string, prepare: (record: TaskRecord) => void): Promise<Claim> {
    return this.#locked(async () => {
      const record = this.#find(id);
      const lock = await tryLock(this.#pathOf(slotOf(id), "lock"));
      if (!lock) {
        throw new InvalidArgumentError(`id: the task ${id} is still running. Wait for it first.`);
      }
      try {
        interrupt(record);
        prepare(record);
      } catch (error) {
        lock.release();
        throw error;
      }
      return this.#start(record, lock);
    });
  }

  /** For the holder of the claim. If the task was cancelled meanwhile it stays so, and the record says that. */
  save(record: TaskRecord, release?: Lock): Promise<void> {
    return this.#locked(async () => {
      const stored = this.#find(record.id);
      if (stored.state.status === "cancelled") {
        record.state = stored.state;
      }
      record.revision = stored.revision;
      await this.#write(record);
      // Under the store's lock, so that whoever sees the task settled can claim it.
      release?.release();
    });
  }

  /** A task that has finished stays as it is, unless it could still be resumed. */
  cancel(id: string): Promise<TaskRecord> {
    return this.#locked(async () => {
      const record = this.#find(id);
      if (!isFinished(record) || record.state.resumable === true) {
        settleRunningStep(record);
        record.state = { status: "cancelled" };
        await this.#write(record);
      }
      return record;
    });
  }

  /** Takes no lock, so it can be asked often. */
  isCancelled(id: string): boolean {
    const record = this.#readUnlessDamaged(slotOf(id));
    return record !== "damaged" && record?.state.status === "cancelled";
  }

  async #start(record: TaskRecord, lock: Lock): Promise<Claim> {
    try {
      record.state = { status: "running" };
      await this.#write(record);
      return { record, lock };
    } catch (error) {
      lock.release();
      throw error;
    }
  }

  /** A task that is stored as running, and whose lock is free, has lost its process. */
  async #noticingCrash(seen: TaskRecord): Promise<TaskRecord> {
    if (seen.state.status !== "running") {
      return seen;
    }
    return this.#locked(async () => {
      const record = this.#find(seen.id);
      const lock = await tryLock(this.#pathOf(slotOf(record.id), "lock"));
      lock?.release();
      if (lock && interrupt(record)) {
        await this.#write(record);
      }
      return record;
    });
  }

  /** Gives the slots that a new task may take: the empty ones, then those whose tasks finished longest ago. */
  #prune(): string[] {
    for (const name of readdirSync(this.#folder.pathOf(TASKS)).filter((each) =>
      UNFINISHED_WRITE.test(each),
    )) {
      rmSync(this.#folder.pathOf(TASKS, name), { force: true });
    }
    const usable = SLOTS.flatMap((slot) => {
      const record = this.#readUnlessDamaged(slot);
      if (record === "damaged" || (record && !isFinished(record))) {
        return [];
      }
      if (record && hasExpired(record)) {
        rmSync(this.#pathOf(slot, "json"), { force: true });
      }
      return [{ slot, lastUsed: record?.updatedAt ?? 0 }];
    });
    return usable.sort((first, second) => first.lastUsed - second.lastUsed).map(({ slot }) => slot);
  }

  #find(id: string): TaskRecord {
    const record = SLOTS.includes(slotOf(id))
      ? readVersioned(this.#pathOf(slotOf(id), "json"), RECORD_FORMAT)
      : undefined;
    if (record?.id !== id || hasExpired(record)) {
      throw new InvalidArgumentError(
        `id: there is no task ${quote(id)}. tasks.list() gives those that are kept.`,
      );
    }
    return record;
  }

  #readUnlessDamaged(slot: string): TaskRecord | "damaged" | undefined {
    try {
      return readVersioned(this.#pathOf(slot, "json"), RECORD_FORMAT);
    } catch (error) {
      if (error instanceof RefusedError) {
        return "damaged";
      }
      throw error;
    }
  }

  #write(record: TaskRecord): Promise<void> {
    record.revision += 1;
    record.updatedAt = Date.now();
    return writeVersioned(this.#pathOf(slotOf(record.id), "json"), RECORD_FORMAT, record);
  }

  #locked<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#folder.attempt(() => {
      this.#folder.prepare(TASKS);
      return withLock(this.#folder.pathOf(TASKS, "store.lock"), work);
    });
  }

  #pathOf(slot: string, extension: "json" | "lock"): string {
    return this.#folder.pathOf(TASKS, `${slot}.${extension}`);
  }
}

function slotOf(id: string): string {
  return id.slice(0, 2);
}

function hasExpired(record: TaskRecord): boolean {
  return isFinished(record) && Date.now() - record.updatedAt > RETENTION;
}

/** Gives false unless the record was running. */
function interrupt(record: TaskRecord): boolean {
  if (record.state.status !== "running") {
    return false;
  }
  settleRunningStep(record);
  record.state = { status: "interrupted" };
  return true;
}
