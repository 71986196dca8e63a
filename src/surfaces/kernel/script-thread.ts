import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";

import { builtFile } from "../../backends/host/built-file.js";
import { Bridge } from "./bridge.js";
import { withinGrace } from "./clock.js";
import { MAX_HEAP_MEGABYTES } from "./limits.js";
import type { Job, ToMain, ToWorker, WorkerSetup } from "./messages.js";
import type { Completion } from "./outcome.js";
import type { ScriptCall, Surroundings } from "./script-call.js";

export const OUT_OF_MEMORY = "the code used too much memory";

/** A job's listeners. */
export interface Watcher {
  /** The worker has started up and has been given the job. */
  onStart(): void;
  onDone(completion: Completion): void;
  /** `reason` completes "The kernel was reset: ". */
  onLost(reason: string): void;
}

/** One worker that runs code, as the main thread sees it. */
export class ScriptThread {
  readonly #worker: Worker;
  readonly #bridge: Bridge;
  readonly #port: MessagePort;
  readonly #replies: MessagePort;
  readonly #replied = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  #current: { call: ScriptCall; job: Job; watcher: Watcher } | undefined;
  #state: "starting" | "ready" | "ended" = "starting";
  #onPong: () => void = () => undefined;

  constructor(around: Surroundings) {
    const messages = new MessageChannel();
    const replies = new MessageChannel();
    this.#port = messages.port1;
    this.#replies = replies.port1;
    this.#bridge = new Bridge(around, (message) => this.#post(message));
    const workerData: WorkerSetup = {
      port: messages.port2,
      replies: replies.port2,
      replied: this.#replied,
      roots: this.#bridge.roots,
    };
    this.#worker = new Worker(builtFile("kernel-worker"), {
      workerData,
      transferList: [messages.port2, replies.port2],
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MEGABYTES },
      execArgv: [],
    });
    this.#port.on("message", (message: ToMain) => this.#receive(message));
    this.#worker.on("error", (error) => this.#lose(reasonOf(error)));
    this.#worker.on("exit", (code) => this.#lose(`the code ended its thread with the exit code ${code}`));
    // A call keeps the process alive by itself, and an idle kernel shouldn't.
    this.#port.unref();
    this.#worker.unref();
  }

  get hasEnded(): boolean {
    return this.#state === "ended";
  }

  run(call: ScriptCall, job: Job, watcher: Watcher): void {
    this.#current = { call, job, watcher };
    if (this.#state === "ready") {
      this.#startJob();
    }
  }

  /** Whether its event loop still turns. */
  async responds(): Promise<boolean> {
    if (this.#state === "ready") {
      const answered = new Promise<void>((resolve) => (this.#onPong = resolve));
      this.#post({ type: "ping" });
      if (!(await withinGrace(answered))) {
        return false;
      }
    }
    return !this.hasEnded;
  }

  async terminate(reason: string): Promise<void> {
    this.#lose(reason);
    // A thread in a blocking system call ends only after that. Its ports are closed, so it can do nothing more here.
    await withinGrace(this.#worker.terminate());
  }

  #startJob(): void {
    if (this.#current && !this.#current.call.hasEnded) {
      const { call, job, watcher } = this.#current;
      this.#bridge.begin(call);
      this.#post({ type: "run", call: call.id, job });
      watcher.onStart();
    }
  }

  #post(message: ToWorker): void {
    this.#port.postMessage(message);
  }

  #receive(message: ToMain): void {
    switch (message.type) {
      case "request":
        this.#replies.postMessage(this.#bridge.answer(message));
        Atomics.store(this.#replied, 0, 1);
        Atomics.notify(this.#replied, 0);
        return;
      case "ready":
        this.#state = "ready";
        {
          this.#startJob();
          return;
        }
      case "pong": {
        this.#onPong();
        return;
      }
      case "console":
        if (message.call === this.#current?.call.id) {
          this.#current.call.console.push(message.text);
        }
        return;
      case "done":
        if (message.call === this.#current?.call.id) {
          this.#current.watcher.onDone(message.completion);
        }
        return;
      case "returned": {
        this.#bridge.callbacks.returned(message.callback, message.settlement);
        return;
      }
      case "abort": {
        this.#bridge.codec.abort(message.signal);
        return;
      }
      case "forget": {
        this.#bridge.objects.forget(message.id, message.times);
        return;
      }
    }
  }

  #lose(reason: string): void {
    if (this.hasEnded) {
      return;
    }
    this.#state = "ended";
    // What it printed last may tell why it ended.
    for (let left = receiveMessageOnPort(this.#port); left; left = receiveMessageOnPort(this.#port)) {
      const message = left.message as ToMain;
      if (message.type === "console" || message.type === "done") {
        this.#receive(message);
      }
    }
    this.#port.close();
    this.#replies.close();
    this.#onPong();
    this.#current?.watcher.onLost(reason);
  }
}

function reasonOf(error: unknown): string {
  const { code, message } = Object(error) as Partial<NodeJS.ErrnoException>;
  return code === "ERR_WORKER_OUT_OF_MEMORY"
    ? OUT_OF_MEMORY
    : `its thread failed (${message ?? "no reason given"})`;
}
