import type { Platform } from "../base/backend-data.js";
import type { InputEvent } from "../base/input-events.js";
import { type Chord, isModifier, isNamedKey, shortcutKeys } from "../base/keys.js";
import { refusal } from "../base/rule.js";
import { refusedShortcut } from "./rules/shortcuts.js";

/** What the named keys type. Shift and a digit or sign are read as on a US keyboard. */
// prettier-ignore
const TEXT_OF_KEY: Readonly<Record<string, string>> = {
  Space: " ", NumpadAdd: "+", NumpadSubtract: "-", NumpadMultiply: "*", NumpadDivide: "/", NumpadDecimal: ".",
};
const UNSHIFTED = "`1234567890-=[]\\;',./";
const SHIFTED = '~!@#$%^&*()_+{}|:"<>?';

/** These move the focus, the selection or the caret, and activate nothing. */
const NAVIGATION_KEY = /^(?:Arrow\w+|Tab|Home|End|PageUp|PageDown)$/;

/** The chords that events press. A character of text counts as its key, under the modifiers that are held. */
export function chordsOf(events: readonly InputEvent[], held: readonly string[]): Chord[] {
  return events.flatMap((event) => {
    if (event.type === "text") {
      const modifiers = held.filter(isModifier);
      return Array.from(event.text, (character) => ({
        modifiers,
        key: keyOf(character),
      }));
    }
    const key = event.type === "keyDown" && !isModifier(event.key) ? event.key : undefined;
    return key === undefined
      ? []
      : [{ modifiers: event.modifiers, key: key === "NumpadEnter" ? "Enter" : key }];
  });
}

export function firstChordOf(text: string): Chord | undefined {
  const [character] = text;
  return character === undefined ? undefined : { modifiers: [], key: keyOf(character) };
}

function keyOf(character: string): string {
  return { " ": "Space", "\t": "Tab", "\r": "Enter", "\n": "Enter" }[character] ?? character;
}

/** Throws if the keys, together with those that are held, make a refused shortcut at any moment. */
export function checkShortcuts(
  events: readonly InputEvent[],
  held: readonly string[],
  platform: Platform,
): void {
  const down = new Set(held);
  for (const event of events) {
    if (event.type === "keyUp") {
      down.delete(event.key);
    } else if (event.type === "keyDown") {
      checkKeysDown([...down.add(event.key)], platform);
    } else if (event.type === "text" && down.size > 0) {
      checkKeysDown([...down, ...Array.from(event.text)], platform);
    }
  }
}

export function checkKeysDown(keys: readonly string[], platform: Platform): void {
  const rule = refusedShortcut(keys, platform);
  if (rule) {
    throw refusal(rule.id, `These keys are ${rule.covers}, which only the person may press.`);
  }
}

/** Shift alone makes no shortcut of a key that edits text. */
export function isPlain({ modifiers }: Chord): boolean {
  return modifiers.every((modifier) => modifier === "Shift");
}

export function isNavigation(chord: Chord): boolean {
  return isPlain(chord) && NAVIGATION_KEY.test(chord.key);
}

/** Whether a field takes the chord for itself, so that no menu sees it. */
export function isEditing(chord: Chord): boolean {
  return (
    isPlain(chord) && (textOf(chord) !== undefined || chord.key === "Backspace" || chord.key === "Delete")
  );
}

export function isPaste({ modifiers, key }: Chord, platform: Platform): boolean {
  const primary = platform === "macos" ? "Meta" : "Control";
  return modifiers.includes(key === "Insert" ? "Shift" : primary) && /^(?:v|Insert)$/i.test(key);
}

/** The character that the chord types, if it types one. */
export function textOf(chord: Chord): string | undefined {
  const character = /^(?:Numpad(?=\d))?(.)$/su.exec(chord.key)?.[1] ?? TEXT_OF_KEY[chord.key];
  if (character === undefined || !isPlain(chord)) {
    return undefined;
  }
  const isShifted = chord.modifiers.length > 0 && character === chord.key;
  return isShifted ? (SHIFTED[UNSHIFTED.indexOf(character)] ?? character.toUpperCase()) : character;
}

/** Whether the chord is the one that a control reports as its shortcut. */
export function isShortcut(chord: Chord, shortcut: string | undefined, platform: Platform): boolean {
  const keys = shortcutKeys(shortcut, platform);
  const spell = (names: readonly string[]): string => {
    // Whether a sign such as "?" or a bare capital needs Shift depends on the keyboard layout.
    const ignoresShift = !isNamedKey(chord.key) && (isPlain(chord) || !/\p{L}/u.test(chord.key));
    const counted = names.filter((name) => name !== "Shift" || !ignoresShift);
    return counted
      .map((name) => name.toLowerCase())
      .sort()
      .join(" ");
  };
  return keys.length > 0 && spell(keys) === spell([...chord.modifiers, chord.key]);
}
