import { type InputEvent, MODIFIERS } from "../../../core/base/input-events.js";

/**
 * Without a keyboard focus, Windows hands keys to the window as menu commands. Alt chords and function keys mean
 * the same either way. A modifier alone, as around a click, goes to no control.
 */
export function focusNeedOf(batch: readonly InputEvent[]): "required" | "preferred" | "none" {
  const presses = batch.filter(
    (event) =>
      event.type === "text" || (event.type === "keyDown" && !MODIFIERS.some((name) => name === event.key)),
  );
  if (presses.length === 0) {
    return "none";
  }
  const worksWithoutFocus = (event: InputEvent): boolean =>
    event.type === "keyDown" && (event.modifiers.includes("Alt") || /^F\d+$/.test(event.key));
  return presses.every(worksWithoutFocus) ? "preferred" : "required";
}

/** Whether the batch only moves or releases a button that went down before it. */
export function continuesDrag(batch: readonly InputEvent[]): boolean {
  const aimsAnew = batch.some((event) => event.type === "pointerDown" || event.type === "wheel");
  const drags = batch.some(
    (event) => event.type === "pointerUp" || (event.type === "pointerMove" && event.buttons.length > 0),
  );
  return drags && !aimsAnew;
}
