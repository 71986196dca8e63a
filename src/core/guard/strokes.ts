import { InvalidArgumentError } from "../base/errors.js";
import type { Point } from "../base/geometry.js";
import { type InputEvent, MODIFIERS, type MouseButton } from "../base/input-events.js";
import { type Chord, underModifiers } from "../base/keys.js";

/** Typing is checked, and can be stopped, after this many characters. */
const CHUNK_LENGTH = 32;

/** Segmenting slows down with the length of its input, so it gets a piece that is sure to hold one chunk. */
const SEGMENTED_LENGTH = 4_096;

/** An input event without the parts that follow from what is held and where the pointer is. */
export type Stroke =
  | { type: "pointerMove"; point: Point }
  | { type: "pointerDown" | "pointerUp"; button: MouseButton; clickCount: number }
  | { type: "wheel"; deltaX: number; deltaY: number }
  | { type: "keyDown" | "keyUp"; key: string }
  | { type: "text"; text: string };

/** What is down, in the order in which it went down, and where the pointer was last sent. */
export interface Held {
  keys: readonly string[];
  buttons: readonly MouseButton[];
  point?: Point;
}

export function isRelease(stroke: Stroke): boolean {
  return stroke.type === "keyUp" || stroke.type === "pointerUp";
}

/** Whether the stroke only lets go of something that is down, which nothing may prevent. */
export function letsGo(held: Held, stroke: Stroke): boolean {
  const after = afterStroke(held, stroke);
  return after.keys.length + after.buttons.length < held.keys.length + held.buttons.length;
}

export function toEvents(before: Held, strokes: readonly Stroke[]): { events: InputEvent[]; after: Held } {
  let held = before;
  const events = strokes.map((stroke): InputEvent => {
    held = afterStroke(held, stroke);
    const modifiers = MODIFIERS.filter((modifier) => held.keys.includes(modifier));
    switch (stroke.type) {
      case "text":
        return stroke;
      case "keyDown":
      case "keyUp":
        return { type: stroke.type, key: underModifiers(stroke.key, modifiers), modifiers };
      case "pointerMove":
        return { ...stroke, buttons: [...held.buttons], modifiers };
      default:
        if (!held.point) {
          throw new InvalidArgumentError("The pointer has no position yet. Call mouse.move() first.");
        }
        return { ...stroke, point: held.point, modifiers };
    }
  });
  return { events, after: held };
}

/** What may be down after strokes of which an unknown part arrived. */
export function possiblyHeld(before: Held, strokes: readonly Stroke[]): Held {
  return strokes.filter((stroke) => !isRelease(stroke)).reduce(afterStroke, before);
}

function afterStroke(held: Held, stroke: Stroke): Held {
  switch (stroke.type) {
    case "pointerMove":
      return { ...held, point: stroke.point };
    case "pointerDown":
      return { ...held, buttons: [...new Set([...held.buttons, stroke.button])] };
    case "pointerUp":
      return { ...held, buttons: held.buttons.filter((button) => button !== stroke.button) };
    case "keyDown":
      return { ...held, keys: [...new Set([...held.keys, stroke.key])] };
    case "keyUp":
      return { ...held, keys: held.keys.filter((key) => key.toLowerCase() !== stroke.key.toLowerCase()) };
    default:
      return held;
  }
}

export function keysDown(keys: readonly string[]): Stroke[] {
  return keys.map((key) => ({ type: "keyDown", key }));
}

export function keysUp(keys: readonly string[]): Stroke[] {
  return keys.toReversed().map((key) => ({ type: "keyUp", key }));
}

export function releaseStrokes({ keys, buttons }: Held): Stroke[] {
  const buttonsUp = buttons
    .toReversed()
    .map((button): Stroke => ({ type: "pointerUp", button, clickCount: 1 }));
  return [...buttonsUp, ...keysUp(keys)];
}

/** The keys that a chord has to press. A modifier that is held already stays down afterwards. */
export function keysOfChord({ modifiers, key }: Chord, held: Held): string[] {
  return [...modifiers.filter((modifier) => !held.keys.includes(modifier)), key];
}

/** Cuts text into chunks of whole graphemes. A line break or tab is a chunk of its own, given as `\n` or `\t`. */
export function* chunksOf(text: string): Generator<string[]> {
  const segmenter = new Intl.Segmenter();
  for (const run of text.split(/(\r\n|[\r\n\t])/)) {
    if (/^[\r\n\t]/.test(run)) {
      yield [run === "\t" ? run : "\n"];
      continue;
    }
    for (let start = 0; start < run.length;) {
      const chunk: string[] = [];
      for (const { segment } of segmenter.segment(run.slice(start, start + SEGMENTED_LENGTH))) {
        chunk.push(segment);
        start += segment.length;
        if (chunk.length === CHUNK_LENGTH) {
          break;
        }
      }
      yield chunk;
    }
  }
}
