import type { BackendEvent } from "../../core/base/backend-data.js";
import type { BackendMethod } from "../../core/base/backend.js";
import { toAxwrightError } from "../../core/base/error-codes.js";
import { type AxwrightError, BackendFailedError, TargetClosedError } from "../../core/base/errors.js";
import { now, TIMER_SLACK, timerAt, waitUntil } from "./clock.js";
import type { Transport, TransportListener } from "./host-process.js";
import {
  type ClientMessage,
  deliveryWithoutVerdict,
  encode,
  type HostMessage,
  MAX_REPLY_MARGIN,
  pack,
  unpack,
} from "./protocol.js";
import { routeOf } from "./routing.js";

const HEARTBEAT_INTERVAL = 500;
/** How long a host may stay silent before it counts as frozen. */
const SILENCE_LIMITS = { starting: 30_000, inSystemCall: 10_000, otherwise: 3000 };
const CLOSE_TIMEOUT = 5000;

export interface ConnectionListener {
  onEvent(event: BackendEvent): void;
  /** The host is gone. Every call has been failed, and none will be accepted. */
  onEnd(): void;
}

interface PendingCall {
  method: BackendMethod;
  onMainThread: boolean;
  expiresAt: number;
  /** The host's verdict on a call that ran out of time, kept until the deadline. */
  overrun?: AxwrightError;
  resolve(result: unknown): void;
  reject(error: AxwrightError): void;
}

/** The client's end of the protocol, for the life of one host. */
export class HostConnection {
  readonly #transport: Transport;
  readonly #listener: ConnectionListener;
  readonly #pending = new Map<number, PendingCall>();
  readonly #heartbeat: NodeJS.Timeout;
  /** The question that the host has yet to answer: `start` at first, later a ping. */
  #probe: Promise<boolean> | undefined;
  #resolveProbe: ((answered: boolean) => void) | undefined;
  /** Summed from heartbeats, not read from a clock, so that time in which this process stood still doesn't count. */
  #silence = 0;
  #lastId = 0;
  #started = false;
  #onClosed: (() => void) | undefined;
  #endMessage: string | undefined;

  constructor(
    open: (listener: TransportListener) => Transport,
    driver: string,
    listener: ConnectionListener,
  ) {
    this.#listener = listener;
    this.#transport = open({
      onMessage: (text) => this.#receive(JSON.parse(text) as HostMessage),
      onEnd: (reason, stderr) => this.#end(reason, stderr),
    });
    void this.#ask({ type: "start", driver });
    this.#heartbeat = setInterval(() => this.#beat(), HEARTBEAT_INTERVAL).unref();
  }

  /** Whether the host ever got as far as loading its driver. */
  get started(): boolean {
    return this.#started;
  }

  /** Why the host is gone, once it is. */
  get endMessage(): string | undefined {
    return this.#endMessage;
  }

  /** Resolves to true when the host next shows that it is listening, or to false when it is gone. */
  answers(): Promise<boolean> {
    if (this.#endMessage !== undefined) {
      return Promise.resolve(false);
    }
    return this.#probe ?? this.#ask({ type: "ping" });
  }

  /** Sends the call once, and settles by `expiresAt`. Its timer is what keeps the script alive meanwhile. */
  async call(method: BackendMethod, request: unknown, expiresAt: number): Promise<unknown> {
    if (this.#endMessage !== undefined) {
      throw new BackendFailedError(this.#endMessage);
    }
    this.#lastId += 1;
    const id = this.#lastId;
    const onMainThread = routeOf(method, request).pid === undefined;
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        const call: PendingCall = { method, onMainThread, expiresAt, resolve, reject };
        this.#pending.set(id, call);
        timer = timerAt(expiresAt + TIMER_SLACK, () => reject(call.overrun ?? unanswered(method)));
        this.send({ type: "call", id, method, request: pack(request), expiresAt });
      });
    } finally {
      clearTimeout(timer);
      this.#pending.delete(id);
    }
  }

  send(message: ClientMessage): void {
    if (this.#endMessage === undefined) {
      this.#transport.send(encode(message));
    }
  }

  /** Lets the host release what is held and close its drivers, and kills it if it takes too long. */
  async close(): Promise<void> {
    const closed = new Promise<void>((resolve) => (this.#onClosed = resolve));
    this.send({ type: "close" });
    if (this.#started && this.#endMessage === undefined) {
      await waitUntil(now() + CLOSE_TIMEOUT, closed);
    }
    this.#end("was closed");
  }

  #ask(question: ClientMessage): Promise<boolean> {
    this.#probe = new Promise((resolve) => (this.#resolveProbe = resolve));
    this.send(question);
    return this.#probe;
  }

  #settleProbe(answered: boolean): void {
    this.#resolveProbe?.(answered);
    this.#probe = undefined;
  }

  #receive(message: HostMessage): void {
    if (this.#endMessage !== undefined) {
      return;
    }
    this.#silence = 0;
    switch (message.type) {
      case "ready":
      case "pong":
        this.#started = true;
        this.#settleProbe(true);
        break;
      case "result":
        this.#take(message.id)?.resolve(unpack(message.result));
        break;
      case "error":
        this.#fail(message.id, toAxwrightError(message.error, "unknown"));
        break;
      case "event":
        this.#listener.onEvent(message.event);
        break;
      case "failed":
        this.#end(message.reason);
        break;
    }
  }

  #fail(id: number, error: AxwrightError): void {
    const call = this.#pending.get(id);
    const outOfTime = error.code === "appUnresponsive" || error.code === "timeout";
    // The host gives up ahead of the deadline. Passing that on at once would turn the last poll of an ordinary wait
    // into an unresponsive app.
    if (call !== undefined && outOfTime && call.expiresAt - now() <= MAX_REPLY_MARGIN + TIMER_SLACK) {
      call.overrun = error;
    } else {
      this.#take(id)?.reject(error);
    }
  }

  #take(id: number): PendingCall | undefined {
    const call = this.#pending.get(id);
    this.#pending.delete(id);
    return call;
  }

  #beat(): void {
    if (this.#probe === undefined) {
      void this.answers();
      return;
    }
    this.#silence += HEARTBEAT_INTERVAL;
    if (this.#silence >= this.#silenceLimit()) {
      this.#end(`was stopped because it did not answer for ${this.#silence / 1000} s`);
    }
  }

  #silenceLimit(): number {
    if (!this.#started) {
      return SILENCE_LIMITS.starting;
    }
    // A system driver may block the main thread, so a call to it that still has time left excuses the silence.
    const inSystemCall = [...this.#pending.values()].some((call) => call.onMainThread);
    return inSystemCall ? SILENCE_LIMITS.inSystemCall : SILENCE_LIMITS.otherwise;
  }

  #end(reason: string, stderr = ""): void {
    if (this.#endMessage !== undefined) {
      return;
    }
    const output = stderr === "" ? "" : `\nIts last output:\n${stderr}`;
    this.#endMessage = `The host process ${reason}. The next call starts a new one.${output}`;
    clearInterval(this.#heartbeat);
    this.#transport.kill();
    for (const call of this.#pending.values()) {
      const details = { delivery: deliveryWithoutVerdict(call.method) };
      call.reject(
        this.#onClosed === undefined
          ? new BackendFailedError(this.#endMessage, details)
          : new TargetClosedError(`The backend was closed during ${call.method}.`, details),
      );
    }
    this.#settleProbe(false);
    this.#onClosed?.();
    this.#listener.onEnd();
  }
}

function unanswered(method: BackendMethod): AxwrightError {
  const message = `The host process did not answer ${method} in time. It is replaced if it stays silent.`;
  return new BackendFailedError(message, { delivery: deliveryWithoutVerdict(method) });
}
