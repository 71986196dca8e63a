import { AsyncLocalStorage } from "node:async_hooks";

import type { TestContext } from "vitest";

import { targetOf } from "../../core/api/targets.js";
import { escapeUnprintable } from "../../core/base/text.js";
import { oversightOf } from "../../core/features/oversight.js";
import { MAX_NAME_LENGTH } from "../../core/guard/options.js";
import { type App, type Computer, connect, type ConnectOptions } from "../../index.js";
import { CallLog } from "./call-log.js";
import { keepEvidence, limits, messageOf } from "./evidence.js";
import { ResultsFolder, titleOf } from "./results-folder.js";

type Context = Pick<TestContext, "task" | "signal" | "annotate">;

/** Tells the fixture's own calls from those of a test that has timed out and still runs. */
const finishing = new AsyncLocalStorage<true>();

/** One try of one test, and its Computer. */
export class Attempt {
  readonly computer: Computer;

  readonly #context: Context;
  readonly #folder: ResultsFolder;
  readonly #apps = new Set<App>();
  readonly #log: CallLog;
  readonly #ending = new AbortController();
  /** Vitest keeps the errors of earlier tries in the same list. */
  readonly #earlierErrors: number;

  private constructor(context: Context, computer: Computer, folder: ResultsFolder) {
    const oversight = oversightOf(computer);
    this.computer = computer;
    this.#context = context;
    this.#folder = folder;
    this.#log = new CallLog(computer);
    this.#earlierErrors = context.task.result?.errors?.length ?? 0;
    oversight.onAttach((app) => this.#apps.add(app));
    oversight.endCallsWith(() => (finishing.getStore() ? undefined : this.#ending.signal));
    // A retry inherits the signal that a timeout has aborted, so only a new abort counts.
    context.signal.addEventListener("abort", this.#endCalls);
  }

  static async start(context: Context, options: ConnectOptions, resultsDir: string): Promise<Attempt> {
    const folder = new ResultsFolder(resultsDir, context.task);
    await folder.removeEarlierRun();
    const name = options.name ?? titleOf(context.task).slice(-MAX_NAME_LENGTH);
    const computer = await connect({ ...options, name });
    return new Attempt(context, computer, folder);
  }

  async finish(): Promise<void> {
    this.#context.signal.removeEventListener("abort", this.#endCalls);
    this.#endCalls();
    try {
      await finishing.run(true, async () => {
        await this.#keepIfFailed();
        await Promise.all([...this.#apps].filter(isOwn).map((app) => this.#end(app)));
      });
    } finally {
      await this.computer.close();
    }
  }

  readonly #endCalls = (): void => {
    if (!this.#ending.signal.aborted) {
      this.#log.noteUnfinishedCalls();
      this.#ending.abort(this.#context.signal.reason);
    }
  };

  async #keepIfFailed(): Promise<void> {
    const { task } = this.#context;
    const errors = task.result?.errors?.slice(this.#earlierErrors) ?? [];
    if (errors.length === 0 || task.fails) {
      return;
    }
    try {
      await keepEvidence(this.#folder, this.computer, [...this.#apps], this.#log.print(errors));
      await this.#tell(`Evidence of this failure is in ${this.#folder.path}`, "notice");
    } catch (error) {
      await this.#tell(`Evidence of this failure could not be kept: ${messageOf(error)}`, "warning");
    }
  }

  async #end(app: App): Promise<void> {
    try {
      await app.forceQuit(limits());
    } catch (error) {
      await this.#tell(
        `${app.name()} (pid ${app.pid()}) may still be running: ${messageOf(error)}`,
        "warning",
      );
    }
  }

  async #tell(text: string, type: "notice" | "warning"): Promise<void> {
    const message = escapeUnprintable(text);
    try {
      await annotateLate(this.#context, message, type);
    } catch {
      process.emitWarning(message, "AxwrightWarning");
    }
  }
}

function isOwn(app: App): boolean {
  return !app.isClosed() && targetOf(app).scope.app?.isOwn === true;
}

/** Vitest takes an annotation only while a test has no verdict, and a fixture learns of a failure only after that. */
function annotateLate({ task, annotate }: Context, message: string, type: string): Promise<unknown> {
  const { result = { state: "run" } } = task;
  const verdict = result.state;
  result.state = "run";
  try {
    return annotate(message, type);
  } finally {
    result.state = verdict;
  }
}
