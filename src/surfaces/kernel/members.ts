import { type Reference, SYMBOL_MEMBERS } from "./messages.js";

/** TypeScript's `protected` leaves no trace at run time. */
const INTERNAL_MEMBERS: ReadonlySet<string> = new Set(["constructor", "derive", "target"]);

const NAMES_OF_SYMBOLS = new Map([...SYMBOL_MEMBERS].map(([name, symbol]) => [symbol, name]));

export type Members = Pick<Reference, "methods" | "properties">;

/** What code may use of an object: its methods, its getters and its parts, such as `keyboard`. Data fields stay behind. */
export function membersOf(object: object): Members {
  const methods = new Set<string>();
  const properties = new Set<string>();
  for (const holder of prototypeChain(object)) {
    for (const key of Reflect.ownKeys(holder)) {
      const name = typeof key === "string" ? key : NAMES_OF_SYMBOLS.get(key);
      const descriptor = Object.getOwnPropertyDescriptor(holder, key);
      if (name === undefined || INTERNAL_MEMBERS.has(name)) {
        continue;
      }
      if (typeof descriptor?.value === "function") {
        methods.add(name);
      } else if (descriptor?.get !== undefined || isInstance(descriptor?.value)) {
        properties.add(name);
      }
    }
  }
  return { methods: [...methods], properties: [...properties] };
}

/** Whether a copy of the object would lose what it does. */
export function hasBehavior(object: object): boolean {
  return isInstance(object) || Object.values(object).some((value) => typeof value === "function");
}

/** The object and its prototypes, short of `Object.prototype`. */
function prototypeChain(object: object | null): object[] {
  if (object === null || object === Object.prototype) {
    return [];
  }
  return [object, ...prototypeChain(Reflect.getPrototypeOf(object))];
}

function isInstance(value: unknown): boolean {
  return typeof value === "object" && !Array.isArray(value) && prototypeChain(value).length > 1;
}
