// What a session and its callers say to each other, as lines of JSON.

import type { Socket } from "node:net";
import { createInterface } from "node:readline";

import type { Approval } from "../../core/guard/options.js";
import type { Invocation, Reply } from "../commands/command.js";
import type { Overseen, OversightRequest, Prompt } from "./status.js";

/** A caller sends nothing but `hello` before it has heard `welcome`, so until then it can safely try again. */
export type ToSession =
  | { type: "hello"; token: string }
  | { type: "run"; invocation: Invocation; cwd: string; pid: number; canAsk: boolean }
  | { type: "answer"; id: string; approval: Approval }
  | { type: "oversee"; request: OversightRequest };

export type FromSession =
  | { type: "welcome"; prompts: Prompt[] }
  | { type: "progress"; line: string }
  | { type: "prompt"; prompt: Prompt }
  | { type: "promptClosed"; id: string }
  | { type: "answered"; wasOpen: boolean }
  | { type: "overseen"; result: Overseen }
  | { type: "reply"; reply: Reply };

export class Channel<Incoming, Outgoing> {
  readonly #socket: Socket;
  readonly #lines: AsyncIterator<string, undefined>;

  constructor(socket: Socket) {
    const reader = createInterface({ input: socket });
    this.#socket = socket;
    this.#lines = reader[Symbol.asyncIterator]();
    // A failure closes the socket too, and that is how both sides hear of it.
    reader.on("error", () => undefined);
    socket.on("error", () => undefined).on("close", () => reader.close());
  }

  send(message: Outgoing): void {
    // readline may take these two for line breaks.
    const line = JSON.stringify(message).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
    this.#socket.write(`${line}\n`);
  }

  /** Gives nothing once the other side has gone, or has sent something else than JSON. */
  async receive(): Promise<Incoming | undefined> {
    try {
      const { value } = await this.#lines.next();
      return value === undefined ? undefined : (JSON.parse(value) as Incoming);
    } catch {
      return undefined;
    }
  }

  close(): void {
    this.#socket.destroySoon();
  }
}
