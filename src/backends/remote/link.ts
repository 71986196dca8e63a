import type { Platform } from "../../core/base/backend-data.js";
import {
  AxwrightError,
  BackendFailedError,
  InvalidArgumentError,
  TimeoutError,
} from "../../core/base/errors.js";
import { quote } from "../../core/base/text.js";
import { now, timerAt, waitUntil } from "../host/clock.js";
import { type CallName, CALLS, deliveryInDoubt } from "./calls.js";
import { CommandProcess, plainEnd, type RemoteCommand } from "./command-process.js";
import { platformOfGreeting } from "./handshake.js";
import { LineReader } from "./lines.js";
import {
  type ClientMessage,
  errorOf,
  farMessage,
  type FarMessage,
  GREETING_MARK,
  lineOf,
  MAX_MESSAGE_BYTES,
} from "./protocol.js";
import { Pulse } from "./pulse.js";

const SILENCE_LIMIT = 16_000;
const CLOSE_TIMEOUT = 8_000;
const MAX_NOISE_BYTES = 64 * 1024;

/** How long the far side's verdict on a call that ran out of time may take to arrive. */
const VERDICT_TIME = 1_000;

export interface LinkOptions extends RemoteCommand {
  /** This package's version, for the error about a mismatch. */
  version: () => string;
}

/** What the far side sends unasked. */
export type News = Extract<FarMessage, { type: "event" | "stop" | "policy" }>;

interface PendingCall {
  name: CallName;
  resolve(result: unknown): void;
  reject(error: AxwrightError): void;
}

/** The client's end of the protocol, for one run of the command. */
export class Link {
  /** Settles with the far side's greeting. */
  readonly opened: Promise<Platform>;

  readonly #options: LinkOptions;
  readonly #onNews: (news: News) => void;
  readonly #process: CommandProcess;
  readonly #lines = new LineReader(MAX_NOISE_BYTES);
  readonly #pending = new Map<number, PendingCall>();
  #opening!: { resolve(platform: Platform): void; reject(error: AxwrightError): void };
  /** It starts with the greeting. */
  #pulse: Pulse | undefined;
  #noise = "";
  #lastId = 0;
  #endMessage: string | undefined;
  #onEnd: (() => void) | undefined;

  constructor(options: LinkOptions, onNews: (news: News) => void) {
    this.#options = options;
    this.#onNews = onNews;
    this.#process = new CommandProcess(options, {
      onData: (chunk) => this.#receive(chunk),
      onEnd: (reason) => this.end(reason),
    });
    this.opened = new Promise((resolve, reject) => (this.#opening = { resolve, reject }));
  }

  get hasEnded(): boolean {
    return this.#endMessage !== undefined;
  }

  send(message: ClientMessage): void {
    const line = lineOf(message);
    if (line.length > MAX_MESSAGE_BYTES) {
      throw new InvalidArgumentError(
        `A message to the driven machine has at most ${MAX_MESSAGE_BYTES} bytes.`,
      );
    }
    this.#process.write(line);
  }

  /** Sends the call once. Its timer is what keeps the script alive meanwhile. */
  async call(name: CallName, request: object, expiresAt: number): Promise<unknown> {
    if (this.#endMessage !== undefined) {
      throw new BackendFailedError(this.#endMessage);
    }
    const sentAt = now();
    if (sentAt >= expiresAt) {
      throw new TimeoutError(`The time for ${name} ran out before it could be sent.`);
    }
    this.#lastId += 1;
    const id = this.#lastId;
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(id, { name, resolve, reject });
        timer = timerAt(expiresAt + VERDICT_TIME, () => {
          const message = `The driven machine did not answer ${name} in time.`;
          reject(new BackendFailedError(message, { delivery: deliveryInDoubt(name) }));
        });
        this.send({ type: "call", id, method: name, request, timeout: expiresAt - sentAt, sentAt });
      });
    } finally {
      clearTimeout(timer);
      this.#pending.delete(id);
    }
  }

  /** The far side hangs up once it has released the keys and leases. */
  async close(): Promise<void> {
    if (this.#pulse && !this.hasEnded) {
      this.send({ type: "close" });
      await waitUntil(now() + CLOSE_TIMEOUT, new Promise<void>((resolve) => (this.#onEnd = resolve)));
    }
    this.end("was closed");
  }

  /** `reason` continues the sentence "The command …". */
  end(reason: string): void {
    if (this.hasEnded) {
      return;
    }
    const message = this.#explain(reason);
    this.#endMessage = message;
    this.#pulse?.stop();
    this.#process.kill();
    this.#opening.reject(new BackendFailedError(message));
    for (const call of this.#pending.values()) {
      call.reject(new BackendFailedError(message, { delivery: deliveryInDoubt(call.name) }));
    }
    this.#onEnd?.();
  }

  /** It names the program alone, since an argument may be a secret. */
  #explain(reason: string): string {
    const cause = `the command ${quote(this.#options.command[0] ?? "")} ${reason}`;
    const summary = this.#pulse
      ? `The link to the driven machine was lost: ${cause}. The next call connects again.`
      : `The driven machine can't be reached: ${cause}.`;
    const noise = this.#pulse ? "" : plainEnd(this.#noise + this.#lines.rest);
    const output = this.#process.errorOutput || noise;
    return output === "" ? summary : `${summary}\nIts last output:\n${output}`;
  }

  #receive(chunk: Buffer): void {
    this.#pulse?.heard();
    const news: News[] = [];
    try {
      for (const line of this.#lines.read(chunk)) {
        if (this.#pulse) {
          news.push(...this.#take(farMessage.parse(JSON.parse(line))));
        } else {
          this.#awaitGreeting(line);
        }
      }
    } catch (error) {
      if (error instanceof AxwrightError) {
        this.#opening.reject(error);
      }
      this.end(this.#faultOf(error));
    }
    // Apart from the reading, so that a listener's failure isn't blamed on the far side.
    news.forEach(this.#onNews);
  }

  #faultOf(error: unknown): string {
    if (!(error instanceof RangeError)) {
      return "sent something that isn't axwright's protocol";
    }
    return this.#pulse
      ? `sent a message of more than ${MAX_MESSAGE_BYTES} bytes`
      : `printed more than ${MAX_NOISE_BYTES} bytes before axwright's first line`;
  }

  #awaitGreeting(line: string): void {
    if (!line.startsWith(GREETING_MARK)) {
      this.#noise += `${line}\n`;
      if (Buffer.byteLength(this.#noise) > MAX_NOISE_BYTES) {
        throw new RangeError("There is too much noise.");
      }
      return;
    }
    this.#opening.resolve(platformOfGreeting(line.slice(GREETING_MARK.length), this.#options.version));
    this.#lines.limit = MAX_MESSAGE_BYTES;
    const ping = (): void => this.send({ type: "ping", sentAt: now() });
    this.#pulse = new Pulse(SILENCE_LIMIT, ping, () => this.end(`was silent for ${SILENCE_LIMIT / 1000} s`));
    ping();
  }

  #take(message: FarMessage): News[] {
    if (message.type === "result") {
      const call = this.#pending.get(message.id);
      call?.resolve(CALLS[call.name].result.parse(message.result));
      this.#pending.delete(message.id);
    } else if (message.type === "failure") {
      this.#pending.get(message.id)?.reject(errorOf(message.failure));
    } else if (message.type !== "ping") {
      return [message];
    }
    return [];
  }
}
