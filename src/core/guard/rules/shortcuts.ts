import type { Platform } from "../../base/backend-data.js";
import type { Rule } from "../../base/rule.js";

interface RefusedShortcut extends Partial<Record<Platform, readonly string[]>> {
  rule: Rule;
}

/** The smallest chords, in lower case. Further keys, such as the Option that skips a question, change nothing. */
const SHORTCUTS: readonly RefusedShortcut[] = [
  {
    rule: { id: "shortcut.lockScreen", covers: "a shortcut that locks the screen" },
    macos: ["control+meta+q"],
    windows: ["meta+l", "control+alt+delete"],
  },
  { rule: { id: "shortcut.logOut", covers: "a shortcut that logs out" }, macos: ["shift+meta+q"] },
  {
    rule: { id: "shortcut.emptyTrash", covers: "a shortcut that empties the Trash" },
    macos: ["shift+meta+backspace", "shift+meta+delete"],
  },
  {
    rule: { id: "shortcut.deleteForGood", covers: "a shortcut that deletes for good" },
    macos: ["alt+meta+backspace", "alt+meta+delete"],
    windows: ["shift+delete"],
  },
];

/** `keysDown` is every key that is down together, by the seam's names, in any order and case. */
export function refusedShortcut(keysDown: readonly string[], platform: Platform): Rule | undefined {
  const down = new Set(keysDown.map((key) => key.toLowerCase()));
  // Linux desktops take these shortcuts from Windows.
  const keyboard = platform === "macos" ? "macos" : "windows";
  if (keyboard === "windows" && down.has("numpaddecimal")) {
    // The keypad's decimal key doubles as Delete, depending on Num Lock and Shift.
    down.add("delete");
  }
  const isDown = (chord: string): boolean => chord.split("+").every((key) => down.has(key));
  return SHORTCUTS.find((shortcut) => shortcut[keyboard]?.some(isDown))?.rule;
}
