import { InvalidArgumentError } from "../../../core/base/errors.js";
import type { Method } from "../boundary.js";
import { Codec, type Resolve } from "../codec.js";
import { membersOf } from "../members.js";
import type { Encoded, Settlement, ToWorker } from "../messages.js";
import { origin } from "./origin.js";
import { ask, post } from "./port.js";
import { Stubs } from "./stubs.js";

/** The worker's half of the way to the main thread's objects. */
class Link {
  readonly stubs = new Stubs(
    (target, member, args) => this.#forward(target, member, args),
    (id, times) => post({ type: "forget", id, times }),
  );
  readonly codec = new Codec({
    refer: (value) => this.#refer(value),
    entriesOf,
    sendAbort: (signal) => post({ type: "abort", signal }),
  });

  readonly #functions: Method[] = [];
  readonly #functionIds = new Map<unknown, number>();
  readonly #promises = new Map<number, (settlement: Settlement) => void>();

  decode(encoded: Encoded): unknown {
    return this.codec.decode(encoded, this.#resolve);
  }

  settle(promise: number, settlement: Settlement): void {
    this.#promises.get(promise)?.(settlement);
    this.#promises.delete(promise);
  }

  /** Runs a function that the code gave to the main thread. */
  invoke({ call, callback, function: id, args }: Extract<ToWorker, { type: "invoke" }>): void {
    const run = (): unknown => this.#functions[id]?.(...args.map((value) => this.decode(value)));
    origin.run({ call, callback }, () => {
      if (callback === undefined) {
        // A listener's failure becomes an unhandled rejection, and so a line of its call's console.
        void Promise.resolve().then(run);
      } else {
        void this.codec.settle(run).then((settlement) => post({ type: "returned", callback, settlement }));
      }
    });
  }

  #forward(target: number, member: string, values?: unknown[]): unknown {
    const { call, callback } = origin.getStore() ?? {};
    const args = values?.map((value) => this.codec.encode(value));
    const reply = ask({ type: "request", call, callback, target, member, args });
    if ("never" in reply) {
      return new Promise(() => undefined);
    }
    return "promise" in reply ? this.#await(reply.promise) : this.codec.unwrap(reply, this.#resolve);
  }

  async #await(promise: number): Promise<unknown> {
    const settlement = await new Promise<Settlement>((resolve) => this.#promises.set(promise, resolve));
    return this.codec.unwrap(settlement, this.#resolve);
  }

  #refer(value: object): Encoded | undefined {
    if (value instanceof Promise) {
      throw new InvalidArgumentError("A promise was given in place of a value. Await it first.");
    }
    if (typeof value === "function") {
      const id = this.#functionIds.get(value) ?? this.#functions.push(value as Method) - 1;
      this.#functionIds.set(value, id);
      return { kind: "function", id };
    }
    const id = this.stubs.idOf(value);
    return id === undefined ? undefined : { kind: "stub", id };
  }

  readonly #resolve: Resolve = (encoded) =>
    encoded.kind === "reference" ? this.stubs.stubFor(encoded) : undefined;
}

/** Methods go along, bound to the object, since a planner may be an instance of a class. */
function entriesOf(value: object): [string, unknown][] {
  const methods = membersOf(value).methods.flatMap((name): [string, unknown][] => {
    const method: unknown = Reflect.get(value, name);
    return typeof method === "function" ? [[name, method.bind(value)]] : [];
  });
  return [...Object.entries(value).filter(([, field]) => typeof field !== "function"), ...methods];
}

export const link = new Link();
