// Answers tool calls, with the person's approval in between where it is needed.

import {
  type CallToolResult,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type ServerContext,
} from "@modelcontextprotocol/server";

import { InvalidArgumentError } from "../../core/base/errors.js";
import type { Approval } from "../../core/guard/options.js";
import type { Invocation, Reply } from "../commands/command.js";
import { COMMANDS } from "../commands/table.js";
import type { Prompt } from "../session/prompt.js";
import type { Session } from "../session/session.js";
import { approveCommand } from "../session/settings.js";
import { Job } from "./job.js";
import { toolResultOf } from "./results.js";
import { WAIT_FOR_APPROVAL } from "./tools.js";

/** Less than the minute after which most clients give up on a call. */
const DEFAULT_WAIT = 45_000;
const MAX_KEPT_JOBS = 20;

const RESPONSE_KEY = "approval";

export type Answer = CallToolResult | InputRequiredResult;

/** The form's choices. Some clients accept a form by themselves, so none is a default, and the first is no answer. */
function choicesFor({ isGrant }: Prompt): Map<string, Approval | undefined> {
  const yeses: [string, Approval][] = isGrant
    ? [
        ["Allow for this session", "session"],
        ["Allow for up to seven days", "always"],
      ]
    : [["Allow once", "once"]];
  return new Map([["Ask me in a dialog", undefined], ...yeses, ["Deny", "deny"]]);
}

function elicitation(prompt: Prompt): InputRequiredResult {
  const answer = { type: "string" as const, title: "Your answer", enum: [...choicesFor(prompt).keys()] };
  const request = inputRequired.elicit({
    message: prompt.text,
    requestedSchema: { type: "object", properties: { answer } },
  });
  return inputRequired({ inputRequests: { [RESPONSE_KEY]: request }, requestState: prompt.id });
}

function waitingReply(id: string, summary: string): Reply {
  return { summary, next: { command: WAIT_FOR_APPROVAL.name, args: { id } } };
}

export class Calls {
  readonly #session: Session;
  /** Those that have asked the person, oldest first. */
  #jobs: Job[] = [];
  #turn: Promise<unknown> = Promise.resolve();

  constructor(session: Session) {
    this.#session = session;
  }

  async answer(invocation: Invocation, { mcpReq }: ServerContext, canAsk: boolean): Promise<Answer> {
    const askedId = mcpReq.requestState<string>();
    if (askedId !== undefined) {
      const job = this.#jobOf(askedId);
      const isAnswered = this.#passOn(job, askedId, inputResponse(mcpReq.inputResponses, RESPONSE_KEY));
      return isAnswered ? this.#follow(job, mcpReq.signal) : this.#standing(job);
    }
    if (invocation.command === WAIT_FOR_APPROVAL.name) {
      return this.#waitForApproval(invocation.args as { id: string; timeout?: number }, mcpReq.signal);
    }
    if (COMMANDS.get(invocation.command)?.isAside) {
      return this.#follow(new Job(this.#session, invocation, canAsk), mcpReq.signal);
    }
    // A call that came beside another learns only when that is answered whether it now waits for the person.
    const answer = this.#turn.then(() => this.#start(invocation, canAsk, mcpReq.signal));
    this.#turn = answer.catch(() => undefined);
    return answer;
  }

  async #start(invocation: Invocation, canAsk: boolean, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted();
    const blocking = this.#jobs.find((job) => job.prompt && !job.reply)?.prompt;
    if (blocking) {
      const summary = "Nothing was done, since an earlier call is still waiting for the person.";
      return { ...toolResultOf(waitingReply(blocking.id, summary)), isError: true };
    }
    return this.#follow(new Job(this.#session, invocation, canAsk), signal);
  }

  /** Gives false if the prompt stays open. A client may accept or decline without showing the person anything. */
  #passOn(job: Job, id: string, response: ReturnType<typeof inputResponse>): boolean {
    const { prompt } = job;
    if (prompt?.id !== id) {
      return true;
    }
    const choice =
      response.kind === "elicit" && response.action === "accept" ? response.content?.answer : undefined;
    const approval = typeof choice === "string" ? choicesFor(prompt).get(choice) : undefined;
    if (approval === undefined) {
      job.canAsk = false;
      this.#session.prompts.askByDialog(id);
    } else {
      this.#session.prompts.answer(id, approval);
    }
    return approval !== undefined;
  }

  async #follow(job: Job, signal: AbortSignal): Promise<Answer> {
    await job.advance(signal);
    if (signal.aborted) {
      job.cancel();
    }
    return this.#standing(job);
  }

  /** Giving up on this wait leaves the job alone. */
  async #waitForApproval(
    { id, timeout = DEFAULT_WAIT }: { id: string; timeout?: number },
    signal: AbortSignal,
  ): Promise<Answer> {
    const job = this.#jobOf(id);
    const expiry = new AbortController();
    const timer = timeout === 0 ? undefined : setTimeout(() => expiry.abort(), timeout);
    await job.advance(AbortSignal.any([signal, expiry.signal]), job.canAsk ? undefined : id);
    clearTimeout(timer);
    return this.#standing(job);
  }

  #standing(job: Job): Answer {
    const { reply, prompt, promptIds } = job;
    if (promptIds.length > 0 && !this.#jobs.includes(job)) {
      this.#jobs = [...this.#jobs, job].slice(-MAX_KEPT_JOBS);
    }
    if (reply) {
      return toolResultOf(reply);
    }
    if (!prompt) {
      return toolResultOf(
        waitingReply(promptIds.at(-1) ?? "", "The call is still under way. Don't repeat it."),
      );
    }
    const summary = `This needs the person's approval, and goes on by itself once they give it, so don't repeat it. Ask them to answer the dialog, or to run \`${approveCommand(this.#session.settings, prompt.id)}\` at a terminal.`;
    return job.canAsk ? elicitation(prompt) : toolResultOf(waitingReply(prompt.id, summary));
  }

  #jobOf(id: string): Job {
    const job = this.#jobs.find(({ promptIds }) => promptIds.includes(id));
    if (!job) {
      throw new InvalidArgumentError("id: no call of this session has asked for that approval");
    }
    return job;
  }
}
