import type { Expect } from "../../core/api/expect.js";

/** An `expect` in the shape of an object, for which the worker can have a stub. */
export class SharedExpect {
  readonly #expect: Expect;

  constructor(expect: Expect) {
    this.#expect = expect;
  }

  assertionsFor(subject: unknown, message?: string): unknown {
    return this.#expect(subject, message);
  }

  poll(...args: Parameters<Expect["poll"]>): ReturnType<Expect["poll"]> {
    return this.#expect.poll(...args);
  }

  configure(defaults: Parameters<Expect["configure"]>[0]): SharedExpect {
    return new SharedExpect(this.#expect.configure(defaults));
  }
}
