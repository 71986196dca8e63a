import type { InputEvent } from "../core/base/input-events.js";

/** Apps lose text that arrives in one long burst. */
export const GRAPHEMES_PER_BATCH = 16;

const graphemes = new Intl.Segmenter();

function splitText(text: string, length: number): InputEvent[][] {
  const segments = Array.from(graphemes.segment(text), ({ segment }) => segment);
  const batches: InputEvent[][] = [];
  for (let start = 0; start < segments.length; start += length) {
    batches.push([{ type: "text", text: segments.slice(start, start + length).join("") }]);
  }
  return batches;
}

export function isRelease(event: InputEvent): boolean {
  return event.type === "keyUp" || event.type === "pointerUp";
}

/**
 * Groups events into what is sent in one go. A batch ends only where nothing that it pressed is still down, so
 * stopping between two batches leaves no key held, even when a chord opens a dialog.
 */
export function intoBatches(
  events: readonly InputEvent[],
  graphemesPerBatch = GRAPHEMES_PER_BATCH,
): InputEvent[][] {
  const batches: InputEvent[][] = [];
  const held = new Set<string>();
  let open: InputEvent[] = [];
  for (const event of events) {
    if (event.type === "text" && held.size === 0) {
      batches.push(...splitText(event.text, graphemesPerBatch));
      continue;
    }
    open.push(event);
    const pressed = "key" in event ? event.key : "button" in event ? event.button : undefined;
    if (pressed !== undefined && isRelease(event)) {
      held.delete(pressed);
    } else if (pressed !== undefined) {
      held.add(pressed);
    }
    if (held.size === 0) {
      batches.push(open);
      open = [];
    }
  }
  return open.length === 0 ? batches : [...batches, open];
}
