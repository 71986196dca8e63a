import * as z from "zod";

import type { AxwrightError } from "../base/errors.js";
import { checked } from "../base/validation.js";
import type { Call } from "../guard/call.js";
import type { Runner } from "./connection.js";
import * as schemas from "./schemas.js";
import { runCall } from "./targets.js";

type Listener = (...values: unknown[]) => unknown;

interface Subscription {
  name: string;
  listener: Listener;
  once: boolean;
}

export interface EventSourceOptions {
  names: readonly [string, ...string[]];
  runner: Runner;
  /** Throws if the caller may not wait for these events. */
  admit?: (call: Call) => Promise<void>;
  /** Gives an error once no more events can come. */
  closedError?: () => AxwrightError | undefined;
  /** Starts whatever produces the events when the first listener comes. It returns the function that stops that. */
  start?: () => () => void;
}

/** The listeners of one object, and the waits for its events. */
export class EventHub {
  readonly #source: EventSourceOptions;
  readonly #waits = new Set<() => void>();
  #subscriptions: Subscription[] = [];
  #stop: (() => void) | undefined;

  constructor(source: EventSourceOptions) {
    this.#source = source;
  }

  add(name: unknown, listener: unknown, once: boolean): void {
    const subscription = {
      name: this.#checkedName(name),
      listener: checked(schemas.callback, listener, "listener") as Listener,
      once,
    };
    this.#subscriptions = [...this.#subscriptions, subscription];
    this.#stop ??= this.#source.start?.();
  }

  remove(name: unknown, listener: unknown): void {
    const wanted = this.#checkedName(name);
    this.#drop(this.#subscriptions.findLast((each) => each.name === wanted && each.listener === listener));
  }

  /** Tells whether anyone listened. */
  emit(name: string, ...values: unknown[]): boolean {
    const subscriptions = this.#subscriptions.filter((each) => each.name === name);
    for (const subscription of subscriptions) {
      if (subscription.once) {
        this.#drop(subscription);
      }
      try {
        subscription.listener(...values);
      } catch (error) {
        // The failure is the listener's own, and must not break off the action that caused the event.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
    return subscriptions.length > 0;
  }

  /** Fails the waits that are still open, once the object has closed. */
  endWaits(): void {
    for (const checkClosed of [...this.#waits]) {
      checkClosed();
    }
  }

  /** Listens from the moment of the call, so an action that follows it can't be too quick. */
  waitFor(name: unknown, optionsOrPredicate: unknown): Promise<unknown> {
    const options =
      typeof optionsOrPredicate === "function" ? { predicate: optionsOrPredicate } : optionsOrPredicate;
    return runCall(
      this.#source.runner,
      "waitForEvent",
      schemas.event,
      options,
      async (call, { predicate }) => {
        const values: unknown[] = [];
        let wake = (): void => undefined;
        const listener = (value: unknown): void => {
          values.push(value);
          wake();
        };
        const wakeOnClose = (): void => wake();
        this.add(name, listener, false);
        this.#waits.add(wakeOnClose);
        call.log(`waiting for the event "${String(name)}"`);
        try {
          await this.#source.admit?.(call);
          while (true) {
            while (values.length > 0) {
              const value = values.shift();
              if (!predicate || (await call.race(Promise.resolve((predicate as Listener)(value))))) {
                return value;
              }
            }
            const closed = this.#source.closedError?.();
            if (closed) {
              throw closed;
            }
            await call.race(new Promise<void>((resolve) => (wake = resolve)));
          }
        } finally {
          this.remove(name, listener);
          this.#waits.delete(wakeOnClose);
        }
      },
    );
  }

  #checkedName(name: unknown): string {
    return checked(z.enum(this.#source.names), name, "event");
  }

  #drop(subscription: Subscription | undefined): void {
    this.#subscriptions = this.#subscriptions.filter((each) => each !== subscription);
    if (this.#subscriptions.length === 0) {
      this.#stop?.();
      this.#stop = undefined;
    }
  }
}
