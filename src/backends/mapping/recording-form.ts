import { InvalidArgumentError } from "../../core/base/errors.js";
import type { Point, Rect } from "../../core/base/geometry.js";
import { MAX_DEPTH, MAX_NODES } from "../../core/base/tree-node.js";

interface ValueOfKind {
  string: string;
  number: number;
  boolean: boolean;
  /** Any of the three above. */
  scalar: string | number | boolean;
  point: Point;
  size: { width: number; height: number };
  rect: Rect;
}

/** The kinds of value that native properties have. */
export type Kind = keyof ValueOfKind;

/** Native properties by name, with the kind of each. */
export type KindTable = Readonly<Record<string, Kind>>;

/** The values of such a table's properties. One that the element doesn't have is left out. */
export type ValuesOf<Table extends KindTable> = {
  -readonly [Name in keyof Table]?: ValueOfKind[Table[Name]];
};

const NUMBER_FIELDS = {
  point: ["x", "y"],
  size: ["width", "height"],
  rect: ["x", "y", "width", "height"],
} as const;

export function invalid(path: string, expected: string, found: unknown): InvalidArgumentError {
  return new InvalidArgumentError(
    `The recording's ${path} must be ${expected}, but it is ${describe(found)}.`,
  );
}

/** Names the type only, since a recorded value may be a password. */
function describe(found: unknown): string {
  if (found === undefined) {
    return "missing";
  }
  if (found === null) {
    return "null";
  }
  if (typeof found === "number") {
    return String(found);
  }
  if (typeof found === "object") {
    return Array.isArray(found) ? "an array" : "an object";
  }
  return `a ${typeof found}`;
}

export function objectAt(value: unknown, path: string): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw invalid(path, "an object", value);
  }
  return value as Record<string, unknown>;
}

/** An absent list is an empty one. */
export function arrayAt(value: unknown, path: string): unknown[] {
  const list = value ?? [];
  if (!Array.isArray(list)) {
    throw invalid(path, "an array", value);
  }
  return list;
}

/** Checks and copies the properties that the table lists. Others are ignored, and null counts as absent. */
export function valuesAt<Table extends KindTable>(
  value: unknown,
  path: string,
  table: Table,
): ValuesOf<Table> {
  const values: Record<string, unknown> = {};
  for (const [name, found] of Object.entries(objectAt(value, path))) {
    const kind = Object.hasOwn(table, name) ? table[name] : undefined;
    if (kind !== undefined && found !== null && found !== undefined) {
      values[name] = valueAt(found, `${path}.${name}`, kind);
    }
  }
  return values as ValuesOf<Table>;
}

function valueAt(found: unknown, path: string, kind: Kind): unknown {
  switch (kind) {
    case "string":
      if (typeof found !== "string") {
        throw invalid(path, "a string", found);
      }
      return found;
    case "number":
      if (!Number.isFinite(found)) {
        throw invalid(path, "a finite number", found);
      }
      return found;
    case "boolean":
      if (typeof found !== "boolean" && found !== 0 && found !== 1) {
        throw invalid(path, "true, false, 0 or 1", found);
      }
      return Boolean(found);
    case "scalar":
      // A value may also be an element or a range, which no node field holds.
      return ["string", "number", "boolean"].includes(typeof found) ? found : undefined;
    default: {
      const shape = objectAt(found, path);
      const fields: readonly string[] = NUMBER_FIELDS[kind];
      return Object.fromEntries(
        fields.map((field) => [field, valueAt(shape[field], `${path}.${field}`, "number")]),
      );
    }
  }
}

/**
 * Checks and copies a recorded tree, giving each node a handle. The limits are those of a live read, and they
 * also end a cycle.
 */
export function readRecordedTree<Native extends { children?: Native[] }>(
  root: unknown,
  readNode: (recorded: Record<string, unknown>, path: string, handle: string) => Native,
): Native {
  let count = 1;
  let minted = 0;
  const read = (value: unknown, path: string, depth: number): Native => {
    if (depth > MAX_DEPTH) {
      throw new InvalidArgumentError(
        `The recording's root has more than ${MAX_DEPTH} levels below it, or holds itself. Record a smaller part of the app.`,
      );
    }
    const recorded = objectAt(value, path);
    const children = arrayAt(recorded.children, `${path}.children`);
    count += children.length;
    if (count > MAX_NODES) {
      throw new InvalidArgumentError(
        `The recording's root has more than ${MAX_NODES} nodes. Record a smaller part of the app.`,
      );
    }
    minted += 1;
    const node = readNode(recorded, path, `recorded-${minted}`);
    node.children = Array.from(children, (child, index) =>
      read(child, `${path}.children[${index}]`, depth + 1),
    );
    return node;
  };
  return read(root, "root", 0);
}
