import type { Emitter } from "./emitter.js";
import type { WaitOptions } from "./options.js";
import type { ResumeOptions, Task, TaskRequest } from "./task-types.js";

/** The events of {@link Tasks}. */
export interface TaskEvents {
  /** A task of the state folder has changed. Of another process's changes, only the latest in 100 ms is reported. */
  progress: [task: Task];
}

/**
 * Runs bounded lists of steps, which outlast a crash and ask instead of guessing.
 *
 * @example
 * ```ts
 * computer.tasks.on("progress", (task) => console.log(task.id, task.status));
 * await computer.tasks.run({ app: "Notes", steps: [{ menu: "File > New" }, { type: "oat milk" }] });
 * ```
 */
export interface Tasks extends Emitter<TaskEvents> {
  /**
   * Runs a task until it settles. It rejects only if the task can't start: how it went is in its `status`.
   *
   * @example
   * ```ts
   * const task = await computer.tasks.run({ app: "Notes", goal: 'type "oat milk" and click "Save"' });
   * ```
   */
  run(task: TaskRequest): Promise<Task>;

  /**
   * Goes on from a fresh look at the app, until the task settles again. It doesn't end a pause of the Computer.
   *
   * @example
   * ```ts
   * const task = await computer.tasks.run({ app: "Notes", steps: [{ type: "{{item}}" }] });
   * if (task.status === "needsInput") {
   *   await computer.tasks.resume(task.id, { inputs: { item: "oat milk" } });
   * }
   * ```
   */
  resume(id: string, options?: ResumeOptions): Promise<Task>;

  /** Stops the task's future steps, in whichever process runs it. What was done stays done. */
  cancel(id: string): Promise<Task>;

  /** A task of this state folder, as it stands. */
  get(id: string): Promise<Task>;

  /** The tasks that this state folder keeps, oldest first. */
  list(): Promise<Task[]>;

  /** Waits until the task has settled. By default there is no timeout, since the task has its own. */
  wait(id: string, options?: WaitOptions): Promise<Task>;
}
