import { InvalidArgumentError } from "../../core/base/errors.js";
import { type Members, membersOf } from "./members.js";
import { type Reference, SYMBOL_MEMBERS } from "./messages.js";

interface Entry {
  object: object;
  members: Members;
  /** How often it was sent. The worker may forget a stub while another reference to it is on its way. */
  times: number;
}

/** The objects that one worker has stubs for. */
export class ObjectTable {
  readonly #ids = new WeakMap<object, number>();
  readonly #entries = new Map<number, Entry>();
  #lastId = 0;

  refer(object: object): Reference {
    this.#lastId += 1;
    const id = this.#ids.get(object) ?? this.#lastId;
    const entry = this.#entries.get(id) ?? { object, members: membersOf(object), times: 0 };
    entry.times += 1;
    this.#ids.set(object, id);
    this.#entries.set(id, entry);
    return { kind: "reference", id, className: classNameOf(object), ...entry.members };
  }

  get(id: number): object {
    return this.#entryOf(id).object;
  }

  /** Reads a member that the stub was told of, and no other. */
  read(id: number, member: string, kind: keyof Members): unknown {
    const { object, members } = this.#entryOf(id);
    if (!members[kind].includes(member)) {
      throw new InvalidArgumentError(`${member}: this object has no such member`);
    }
    return Reflect.get(object, SYMBOL_MEMBERS.get(member) ?? member);
  }

  forget(id: number, times: number): void {
    const entry = this.#entries.get(id);
    if (entry) {
      entry.times -= times;
      if (entry.times <= 0) {
        this.#entries.delete(id);
      }
    }
  }

  #entryOf(id: number): Entry {
    const entry = this.#entries.get(id);
    if (!entry) {
      throw new InvalidArgumentError("The kernel no longer has this object.");
    }
    return entry;
  }
}

/** The bundler puts an underscore before some names, and a generator's class has none. */
function classNameOf(object: object): string {
  return Symbol.asyncIterator in object ? "AsyncIterator" : object.constructor.name.replace(/^_/, "");
}
