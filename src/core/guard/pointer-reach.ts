import { containsPoint, type Point } from "../base/geometry.js";
import type { MouseButton } from "../base/input-events.js";
import { readWindow } from "../desktop/reading.js";
import { Control, shownPart } from "../desktop/view.js";
import type { WindowState } from "../desktop/window-state.js";
import { isCommand, isTextEntry } from "./activation.js";
import type { Call } from "./call.js";
import { activatesWith } from "./native-actions.js";
import type { Reach } from "./sensitive.js";

/** What pressing `button` at a point of the window may activate. */
export async function reachOfPointer(
  call: Call,
  window: WindowState,
  point: Point,
  button: MouseButton,
): Promise<Reach> {
  const view = await readWindow(call, window);
  if (!view) {
    return { controls: [] };
  }
  const root = view.rootOf(window);
  const handles = await call.read("hitTest", { ...window.address, point });
  const known = handles.flatMap((handle) => view.tree.byHandle(handle) ?? []);
  const hit = known[0] ? new Control(view, known[0]) : root;
  // A hit test may stop at a container, or not answer at all, so whatever lies at the point inside it counts too.
  const inside = view.tree
    .descendants(hit.node)
    .filter(({ bounds }) => bounds && containsPoint(bounds, point))
    .map((node) => hit.at(node))
    .filter((control) => isShownAt(control, point));
  const isExact = hit.node.handle === handles[0] && (isCommand(hit.node) || isTextEntry(hit.node));
  return {
    controls: [hit, ...inside].filter((control) => activatesWith(button, control)),
    unsureIn: view.truncated && !isExact && button !== "right" ? root : undefined,
  };
}

function isShownAt(control: Control, point: Point): boolean {
  const shown = control.visible ? shownPart(control) : undefined;
  return shown !== undefined && containsPoint(shown, point);
}
