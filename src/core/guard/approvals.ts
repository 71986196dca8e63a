import { randomUUID } from "node:crypto";

import type { AppIdentity } from "../base/backend-data.js";
import { ConfirmRefusedError } from "../base/errors.js";
import { normalizeText } from "../base/text.js";
import type { Call } from "./call.js";
import type { Approval, ApprovalRequest, GuardOptions } from "./options.js";

const DEFAULT_APPROVAL_TIMEOUT = 2 * 60_000;

const EXPIRED = Symbol("expired");
const OVERTAKEN = Symbol("overtaken");

export interface Question extends Pick<ApprovalRequest, "kind" | "rule" | "windowTitle" | "target" | "text"> {
  subject?: AppIdentity;
  /** What needs approval, as the start of a sentence. */
  what: string;
  /** How to do without approval, as the end of a sentence. */
  otherwise?: string;
  /** Takes the place of `approvalTimeout`. */
  timeout?: number;
  /** Counts as a yes that came another way. */
  until?: Promise<void>;
}

/** Puts questions to the person, by way of the `approve` option. Anything but a clear yes is a no. */
export class Approvals {
  readonly #approve: GuardOptions["approve"];
  readonly #timeout: number;
  readonly #caller: string;

  constructor({ approve, approvalTimeout }: GuardOptions, caller: string) {
    this.#approve = approve;
    this.#timeout = approvalTimeout ?? DEFAULT_APPROVAL_TIMEOUT;
    this.#caller = caller;
  }

  get canAsk(): boolean {
    return this.#approve !== undefined;
  }

  async ask(call: Call, question: Question): Promise<Exclude<Approval, "deny">> {
    if (!this.canAsk || call.kind === "upkeep") {
      const otherwise = question.otherwise === undefined ? "" : `, or ${question.otherwise}`;
      throw refused(question, `needs the person's approval. Give connect() an approve function${otherwise}.`);
    }
    call.throwIfAborted();
    call.rule = question.rule;
    call.waits += 1;
    const answer = await call.offTheClock(() => this.#prompt(call, question));
    if (answer === "once" || answer === "session" || answer === "always") {
      return answer;
    }
    if (answer === EXPIRED) {
      throw refused(question, "needs the person's approval, and the request expired unanswered.");
    }
    throw refused(
      question,
      answer === "deny"
        ? "was denied by the person. Don't look for another way to do it."
        : 'counts as denied, since approve() answered none of "once", "session", "always" and "deny".',
    );
  }

  /** Asks about something on the desktop. Nobody is asked while that can't be used. */
  async askAboutDesktop(call: Call, question: Question): Promise<Exclude<Approval, "deny">> {
    await call.checkDesktop();
    call.guard.devices.stepAside(call);
    const answer = await this.ask(call, question);
    await call.checkDesktop();
    return answer;
  }

  async #prompt(call: Call, question: Question): Promise<unknown> {
    const { kind, rule, windowTitle, target, text, subject, timeout = this.#timeout } = question;
    const prompt = new AbortController();
    const request: ApprovalRequest = {
      id: randomUUID(),
      kind,
      caller: this.#caller,
      app: subject?.id,
      appName: subject && normalizeText(subject.name),
      windowTitle,
      action: call.action,
      target,
      rule,
      text,
      expiresAt: new Date(Date.now() + timeout),
      signal: prompt.signal,
    };
    let timer: NodeJS.Timeout | undefined;
    const expired = new Promise((resolve) => {
      timer = setTimeout(resolve, timeout, EXPIRED);
    });
    const answered = new Promise((resolve) => resolve(this.#approve?.(request))).catch((cause: unknown) => {
      throw refused(question, "counts as denied, since approve() threw.", cause);
    });
    const overtaken = question.until ? [question.until.then(() => OVERTAKEN)] : [];
    let answer: unknown = EXPIRED;
    try {
      answer = await call.race(Promise.race([answered, expired, ...overtaken]));
      return answer === OVERTAKEN ? "once" : answer;
    } finally {
      clearTimeout(timer);
      if (answer === EXPIRED || answer === OVERTAKEN) {
        prompt.abort();
      }
    }
  }
}

function refused({ what, rule }: Question, ending: string, cause?: unknown): ConfirmRefusedError {
  return new ConfirmRefusedError(`${what} ${ending} (rule ${rule})`, { rule, cause });
}
