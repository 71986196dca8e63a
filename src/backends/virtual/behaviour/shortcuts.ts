import type { Modifier } from "../../../core/base/input-events.js";
import type { Control } from "../model/control.js";
import type { WindowModel } from "../model/window.js";
import { takesActions } from "./reachability.js";

const MODIFIER_ALIASES: Partial<Record<string, string>> = {
  ctrl: "control",
  cmd: "meta",
  command: "meta",
  option: "alt",
};

/** Spells a chord so that case, aliases and the order of modifiers don't matter. */
function canonical(parts: readonly string[], platform: "macos" | "windows"): string {
  const primary = platform === "macos" ? "meta" : "control";
  const names = parts.map((part) => part.toLowerCase());
  return names
    .map((name) => (name === "controlormeta" ? primary : (MODIFIER_ALIASES[name] ?? name)))
    .sort()
    .join(" ");
}

/** The control that a chord triggers, in the window or in its app's menu bar. */
export function controlWithShortcut(
  window: WindowModel,
  key: string,
  modifiers: Modifier[],
): Control | undefined {
  const { menuBar, world } = window.app;
  const chord = canonical([...modifiers, key], world.platform);
  // A menu bar inside a window answers only there.
  const roots = menuBar?.window.kind === "menuBar" ? [window.root, menuBar] : [window.root];
  return roots
    .flatMap((root) => root.findAll(({ shortcut }) => shortcut !== undefined))
    .filter(({ shortcut = "" }) => canonical(shortcut.split(/\+(?!$)/), world.platform) === chord)
    .find(takesActions);
}
