import { EventEmitter, once } from "node:events";

import type { Invocation, Reply } from "../commands/command.js";
import type { Prompt } from "../session/prompt.js";
import type { Session } from "../session/session.js";

/**
 * A command that may outlast its tool call. When it needs the person the call returns, and a later one takes up the
 * same job, so nothing is ever run twice.
 */
export class Job {
  /** The ids of all its prompts. */
  readonly promptIds: string[] = [];
  /** Whether the client shows its prompts. That ends when it returns one without an answer. */
  canAsk: boolean;
  reply: Reply | undefined;
  /** The one that it is waiting on. */
  prompt: Prompt | undefined;

  readonly #changes = new EventEmitter();
  readonly #cancellation = new AbortController();

  constructor(session: Session, invocation: Invocation, canAsk: boolean) {
    this.canAsk = canAsk;
    void session
      .run(invocation, {
        canAsk,
        cwd: process.cwd(),
        signal: this.#cancellation.signal,
        report: () => undefined,
        onPrompt: (prompt, closed) => {
          this.#open(prompt, closed);
          if (!this.canAsk) {
            session.prompts.askByDialog(prompt.id);
          }
        },
      })
      .then((reply) => {
        this.reply = reply;
        this.#changes.emit("change");
      });
  }

  cancel(): void {
    this.#cancellation.abort();
  }

  /** Waits for its reply, for a prompt other than the known one, or for the signal. */
  async advance(signal: AbortSignal, knownId?: string): Promise<void> {
    while (!this.reply && (this.prompt?.id ?? knownId) === knownId && !signal.aborted) {
      await once(this.#changes, "change", { signal }).catch(() => undefined);
    }
  }

  #open(prompt: Prompt, closed: AbortSignal): void {
    this.prompt = prompt;
    this.promptIds.push(prompt.id);
    closed.addEventListener("abort", () => (this.prompt = this.prompt === prompt ? undefined : this.prompt));
    this.#changes.emit("change");
  }
}
