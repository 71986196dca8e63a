import { createHash } from "node:crypto";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";

import type { TestContext } from "vitest";

import { FILE_MODE } from "../../core/state/folder.js";

type Task = TestContext["task"];

/** Keeps a path within the limits of every file system, also where a letter takes four bytes. */
const MAX_NAME_LENGTH = 50;
const HASH_LENGTH = 8;

/** How often each test has been started in this run, by retries and repeats. */
const attempts = new WeakMap<Task, number>();

/** The test's name, after those of its suites. */
export function titleOf(task: Task): string {
  const names = [task.name];
  for (let suite = task.suite; suite; suite = suite.suite) {
    names.unshift(suite.name);
  }
  return names.join(" > ").trim() || task.file.name;
}

/** Only letters, digits and hyphens. */
export function safeName(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return Array.from(words.join("-")).slice(0, MAX_NAME_LENGTH).join("");
}

/** Where one try of a test keeps its files. It exists only once something is written. */
export class ResultsFolder {
  readonly path: string;
  readonly #attempt: number;

  constructor(resultsDir: string, task: Task) {
    const [stem] = basename(task.file.name).split(".");
    // The id tells apart tests of one name, also across files and projects.
    const hash = createHash("sha256").update(task.id).digest("hex").slice(0, HASH_LENGTH);
    const name = safeName(`${stem} ${titleOf(task)}`);
    this.#attempt = (attempts.get(task) ?? 0) + 1;
    attempts.set(task, this.#attempt);
    this.path = resolve(resultsDir, `${name}-${hash}`, `attempt-${this.#attempt}`);
  }

  /** Old evidence would pass for this run's. A folder that can't be changed is reported once it is needed. */
  async removeEarlierRun(): Promise<void> {
    if (this.#attempt === 1) {
      await rm(dirname(this.path), { recursive: true, force: true }).catch(() => undefined);
    }
  }

  /** What was on the screen is for its owner alone. */
  async write(file: string, content: string | Buffer): Promise<void> {
    const path = join(this.path, file);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content, { mode: FILE_MODE });
  }
}
