import { inspect } from "node:util";

import { InvalidArgumentError } from "../../../core/base/errors.js";
import { type Reference, SYMBOL_MEMBERS } from "../messages.js";

/** Calls a method of the real object or, without `args`, reads a property of it. */
type Forward = (target: number, member: string, args?: unknown[]) => unknown;

interface Entry {
  id: number;
  stub: WeakRef<object>;
  /** How often the main thread has sent the reference. */
  times: number;
}

/** The stand-ins for the main thread's objects. One object has one stub. */
export class Stubs {
  readonly #forward: Forward;
  readonly #ids = new WeakMap<object, number>();
  readonly #entries = new Map<number, Entry>();
  readonly #prototypes = new Map<string, object>();
  readonly #collected: FinalizationRegistry<Entry>;

  constructor(forward: Forward, forget: (id: number, times: number) => void) {
    this.#forward = forward;
    this.#collected = new FinalizationRegistry((entry) => {
      if (this.#entries.get(entry.id) === entry) {
        this.#entries.delete(entry.id);
      }
      forget(entry.id, entry.times);
    });
  }

  idOf(value: unknown): number | undefined {
    return this.#ids.get(value as object);
  }

  stubFor(reference: Reference): object {
    const { id } = reference;
    const known = this.#entries.get(id);
    const alive = known?.stub.deref();
    if (known && alive) {
      known.times += 1;
      return alive;
    }
    const stub = Object.create(this.#prototypeFor(reference)) as object;
    const entry = { id, stub: new WeakRef(stub), times: 1 };
    this.#ids.set(stub, id);
    this.#entries.set(id, entry);
    this.#collected.register(stub, entry);
    return stub;
  }

  #prototypeFor(reference: Reference): object {
    const shape = [reference.className, ...reference.methods, ...reference.properties].join();
    const prototype = this.#prototypes.get(shape) ?? this.#createPrototype(reference);
    this.#prototypes.set(shape, prototype);
    return prototype;
  }

  #createPrototype({ className, methods, properties }: Reference): object {
    const forward = (stub: unknown, member: string, args?: unknown[]): unknown => {
      const id = this.idOf(stub);
      if (id === undefined) {
        throw new InvalidArgumentError(`${member}: expected to be called on its ${className}`);
      }
      return this.#forward(id, member, args);
    };
    const prototype: Record<PropertyKey, unknown> = {
      [inspect.custom](): string {
        const description = methods.includes("toString") ? ` ${forward(this, "toString", []) as string}` : "";
        return `[${className}${description}]`;
      },
    };
    for (const name of methods) {
      prototype[SYMBOL_MEMBERS.get(name) ?? name] = function (this: unknown, ...args: unknown[]): unknown {
        return forward(this, name, args);
      };
    }
    for (const name of properties) {
      Object.defineProperty(prototype, name, {
        get(this: unknown): unknown {
          return forward(this, name);
        },
      });
    }
    return prototype;
  }
}
