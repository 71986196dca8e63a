// The caller's side of a session's socket.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { homedir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

import { builtFile } from "../../backends/host/built-file.js";
import type { Approval } from "../../core/guard/options.js";
import type { Invocation, Reply } from "../commands/command.js";
import { Channel, type FromSession, type ToSession } from "./channel.js";
import type { Prompt } from "./prompt.js";
import { Slot } from "./registry.js";
import type { Settings } from "./settings.js";
import type { Overseen, OversightRequest } from "./status.js";

const START_TIMEOUT = 30_000;
const WELCOME_TIMEOUT = 10_000;
const RETRY_INTERVAL = 50;

export interface StartRequest {
  settings: Settings;
  /** The session ends after this many milliseconds without work. */
  idleLimit: number;
}

/** It has a reply only if the session couldn't start. */
export interface StartReport {
  reply?: Reply;
}

export interface Waiter {
  cwd: string;
  canAsk: boolean;
  report: (line: string) => void;
  /** Gives nothing if the person isn't asked here, or no longer is. */
  ask(prompt: Prompt, closed: AbortSignal): Promise<Approval | undefined>;
}

function lost(message: string, delivery: "notSent" | "unknown"): Reply {
  return { summary: "", failure: { code: "sessionLost", message, delivery } };
}

/** A connection to a running session. */
export class SessionClient {
  /** Those that were open when it connected. */
  readonly prompts: readonly Prompt[];
  readonly #channel: Channel<FromSession, ToSession>;

  private constructor(channel: Channel<FromSession, ToSession>, prompts: Prompt[]) {
    this.#channel = channel;
    this.prompts = prompts;
  }

  /** Gives nothing if the session doesn't run, or doesn't answer. */
  static async reach(slot: Slot): Promise<SessionClient | undefined> {
    const registration = await slot.read();
    if (!registration) {
      return undefined;
    }
    const socket = connect(registration.address);
    const channel = new Channel<FromSession, ToSession>(socket);
    const silence = setTimeout(() => socket.destroy(), WELCOME_TIMEOUT);
    channel.send({ type: "hello", token: registration.token });
    const welcome = await channel.receive();
    clearTimeout(silence);
    return welcome?.type === "welcome" ? new SessionClient(channel, welcome.prompts) : undefined;
  }

  async run(invocation: Invocation, waiter: Waiter): Promise<Reply> {
    const open = new Map<string, AbortController>();
    this.#channel.send({
      type: "run",
      invocation,
      cwd: waiter.cwd,
      pid: process.pid,
      canAsk: waiter.canAsk,
    });
    try {
      for (let message = await this.#channel.receive(); message; message = await this.#channel.receive()) {
        if (message.type === "reply") {
          return message.reply;
        } else if (message.type === "progress") {
          waiter.report(message.line);
        } else if (message.type === "promptClosed") {
          open.get(message.id)?.abort();
        } else if (message.type === "prompt") {
          const { id } = message.prompt;
          const closing = new AbortController();
          open.set(id, closing);
          void waiter
            .ask(message.prompt, closing.signal)
            .then((approval) => approval && this.#channel.send({ type: "answer", id, approval }));
        }
      }
      return lost("The session's process ended during the command.", "unknown");
    } finally {
      open.forEach((closing) => closing.abort());
      this.close();
    }
  }

  /** Gives false if the prompt is no longer open. */
  async answer(id: string, approval: Approval): Promise<boolean> {
    this.#channel.send({ type: "answer", id, approval });
    const message = await this.#channel.receive();
    return message?.type === "answered" && message.wasOpen;
  }

  async oversee(request: OversightRequest): Promise<Overseen> {
    this.#channel.send({ type: "oversee", request });
    const message = await this.#channel.receive();
    return message?.type === "overseen" ? message.result : { problem: "The session has ended." };
  }

  close(): void {
    this.#channel.close();
  }
}

async function startProcess(request: StartRequest): Promise<StartReport> {
  // Windows can't delete a folder that a process is in, so the session stays out of the caller's.
  const child = spawn(process.execPath, [builtFile("session")], {
    cwd: homedir(),
    detached: true,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    windowsHide: true,
  });
  const ended = once(child, "close").then(() => [
    { reply: lost("The session's process couldn't start.", "notSent") },
  ]);
  child.send(request);
  const [report] = (await Promise.race([once(child, "message"), ended])) as [StartReport];
  if (child.connected) {
    child.disconnect();
  }
  child.unref();
  return report;
}

/** Starts the session first if it doesn't run. */
export async function runInSession(
  request: StartRequest,
  invocation: Invocation,
  waiter: Waiter,
): Promise<Reply> {
  const slot = Slot.ofCli(request.settings);
  const deadline = performance.now() + START_TIMEOUT;
  while (performance.now() < deadline) {
    const client = await SessionClient.reach(slot);
    if (client) {
      return client.run(invocation, waiter);
    }
    const failure = (await slot.read()) ? undefined : (await startProcess(request)).reply;
    if (failure) {
      return failure;
    }
    await sleep(RETRY_INTERVAL);
  }
  return silenceOf(slot);
}

/** Gives nothing if the session doesn't run. */
export async function runIfRunning(
  settings: Settings,
  invocation: Invocation,
  waiter: Waiter,
): Promise<Reply | undefined> {
  const slot = Slot.ofCli(settings);
  const client = await SessionClient.reach(slot);
  if (client) {
    return client.run(invocation, waiter);
  }
  return (await slot.read()) && silenceOf(slot);
}

async function silenceOf(slot: Slot): Promise<Reply> {
  const pid = (await slot.read())?.pid ?? "unknown";
  return lost(`The session doesn't answer. End its process, whose pid is ${pid}.`, "notSent");
}
