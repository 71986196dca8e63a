import { expect } from "../../core/api/expect.js";
import type { Timeouts } from "../../core/base/timeouts.js";
import { invoke, lendTimeout, type Method } from "./boundary.js";
import { Callbacks } from "./callbacks.js";
import { Codec, type Resolve } from "./codec.js";
import { hasBehavior } from "./members.js";
import type { Encoded, Request, RequestResult, ToWorker } from "./messages.js";
import { ObjectTable } from "./object-table.js";
import { ScriptCall, type Surroundings } from "./script-call.js";
import { SharedExpect } from "./shared-expect.js";

/** Does in the main thread what one worker's stubs ask for. */
export class Bridge {
  readonly objects = new ObjectTable();
  readonly codec: Codec;
  readonly callbacks: Callbacks;
  readonly roots: Encoded;

  readonly #post: (message: ToWorker) => void;
  readonly #defaultTimeouts = new Map<Timeouts, number>();
  /** Stands for every call but the current one. */
  readonly #over: ScriptCall;
  #current: ScriptCall;
  #lastPromise = 0;

  constructor(around: Surroundings, post: (message: ToWorker) => void) {
    this.#post = post;
    this.#over = ScriptCall.over(around);
    this.#current = this.#over;
    this.codec = new Codec({
      refer: (value) => (hasBehavior(value) ? this.objects.refer(value) : undefined),
      entriesOf: Object.entries,
      sendAbort: (signal) => post({ type: "abort", signal }),
    });
    this.callbacks = new Callbacks(this.codec, post, (settlement, call) =>
      this.codec.unwrap(settlement, this.#resolverFor(call)),
    );
    this.roots = this.codec.encode({ computer: around.computer, expect: new SharedExpect(expect) });
  }

  begin(call: ScriptCall): void {
    this.#current = call;
    for (const [timeouts, timeout] of this.#defaultTimeouts) {
      lendTimeout(call, timeouts, timeout);
    }
  }

  /** It never throws, since the worker is blocked until it has a reply. */
  answer(request: Request): RequestResult {
    const isLive = request.call === this.#current.id && !this.#current.hasEnded;
    const call = isLive ? this.#current : this.#over;
    const context = isLive ? this.callbacks.contextOf(request.callback) : undefined;
    const perform = (): RequestResult => this.#perform(request, call);
    try {
      return context ? context(perform) : call.run(perform);
    } catch (error) {
      return { error: this.codec.encode(error) };
    }
  }

  #perform({ target, member, args }: Request, call: ScriptCall): RequestResult {
    if (!args) {
      return { value: this.codec.encode(this.objects.read(target, member, "properties")) };
    }
    call.checkRoom();
    const result = invoke({
      call,
      target: this.objects.get(target),
      method: this.objects.read(target, member, "methods") as Method,
      args: args.map((value) => this.codec.decode(value, this.#resolverFor(call))),
      asListener: (callback) => this.callbacks.asListener(callback),
      defaultTimeouts: this.#defaultTimeouts,
    });
    if (!(result instanceof Promise)) {
      return { value: this.codec.encode(result) };
    }
    if (call.hasEnded) {
      // It was cancelled at its start. Telling the code so would make a loop that retries spin.
      result.catch(() => undefined);
      return { never: true };
    }
    this.#lastPromise += 1;
    call.track(this.#forward(this.#lastPromise, result, member === "screenshot" ? call : undefined));
    return { promise: this.#lastPromise };
  }

  async #forward(promise: number, result: Promise<unknown>, keeper: ScriptCall | undefined): Promise<void> {
    const settlement = await this.codec.settle(async () => {
      const value = await result;
      await keeper?.keepScreenshot(value as Uint8Array);
      return value;
    });
    this.#post({ type: "settled", promise, settlement });
  }

  #resolverFor(call: ScriptCall): Resolve {
    return ({ kind, id }) =>
      kind === "function" ? this.callbacks.standInFor(id, call) : this.objects.get(id);
  }
}
