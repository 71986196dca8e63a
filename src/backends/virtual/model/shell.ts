import type { ShellSurface } from "../../../core/base/backend-data.js";
import type { Rect } from "../../../core/base/geometry.js";
import type { NodeSpec, NotificationSpec } from "../specs.js";
import type { Control } from "./control.js";
import { LINE_HEIGHT } from "./layout.js";
import type { WindowModel } from "./window.js";
import type { World } from "./world.js";

const CORNER_WIDTH = 360;
const DOCK_HEIGHT = 48;

const ROLE_OF_SURFACE: Readonly<Record<ShellSurface, string>> = {
  menuBar: "menubar",
  statusItems: "toolbar",
  dock: "toolbar",
  notifications: "group",
  desktop: "group",
};

function frameOf(world: World, surface: ShellSurface): Rect {
  const { bounds, workArea } = world.mainDisplay;
  const width = Math.max(0, bounds.width - CORNER_WIDTH);
  const corner = { x: bounds.x + width, width: CORNER_WIDTH };
  const top = { y: bounds.y, height: LINE_HEIGHT };
  const bottom = { y: bounds.y + bounds.height - DOCK_HEIGHT, height: DOCK_HEIGHT };
  const frames: Record<ShellSurface, Rect> = {
    menuBar: { x: bounds.x, width, ...top },
    statusItems: { ...corner, ...(world.platform === "macos" ? top : bottom) },
    dock: { x: bounds.x, width, ...bottom },
    notifications: { ...corner, y: workArea.y, height: LINE_HEIGHT },
    desktop: workArea,
  };
  return frames[surface];
}

/** The window of a part of the shell, opened on first use. */
export function shellWindow(world: World, surface: ShellSurface): WindowModel {
  let window = world.shellWindows.get(surface);
  if (window === undefined || window.closed) {
    const root = { role: ROLE_OF_SURFACE[surface] };
    window = world.shell.open({ title: surface }, { kind: "shell", frame: frameOf(world, surface), root });
    world.shellWindows.set(surface, window);
  }
  return window;
}

/** Unless a test sets one, the system's menu bar is that of the app in front. */
export function windowsOfSurface(world: World, surface: ShellSurface): WindowModel[] {
  const window = world.shellWindows.get(surface);
  if (window !== undefined) {
    return world.shell.windows.filter((other) => other.belongsTo(window));
  }
  return surface === "menuBar" ? (world.front?.windows.filter(({ kind }) => kind === "menuBar") ?? []) : [];
}

export function showBanner(world: World, { title, body, children = [] }: NotificationSpec): Control {
  const lines = body === undefined ? [title] : [title, body];
  const texts = lines.map((name): NodeSpec => ({ role: "text", name }));
  const list = shellWindow(world, "notifications").root;
  const control = list.adopt({ role: "group", name: title, children: [...texts, ...children] });
  list.notify("structure");
  world.emit({ type: "banner", control });
  return control;
}
