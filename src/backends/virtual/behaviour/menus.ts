import { type Point, rebase, SCREEN_ORIGIN } from "../../../core/base/geometry.js";
import type { AppModel } from "../model/app.js";
import type { Control } from "../model/control.js";
import { menuFrame } from "../model/placement.js";
import { isPopupContent, opensPopup } from "../model/roles.js";
import { takesInput } from "./reachability.js";

function setOpen(opener: Control, expanded: boolean): void {
  if (opener.expanded !== expanded) {
    opener.highlighted = undefined;
    opener.change({ expanded });
    opener.notify("menu");
    if (opener.window.isMenu) {
      opener.window.app.windowsChanged();
    }
  }
}

/** What is open in the app, outermost first: the roots of pop-up menus, and the controls that opened the rest. */
export function openMenusOf(app: AppModel): Control[] {
  return app.windows
    .toReversed()
    .flatMap((window) => [...(window.kind === "menu" ? [window.root] : []), ...window.layout().openers]);
}

/** The item that Enter would choose. */
export function highlightedItemOf(app: AppModel): Control | undefined {
  const item = openMenusOf(app).at(-1)?.highlighted;
  return item !== undefined && takesInput(item) ? item : undefined;
}

export function closeMenu(menu: Control): void {
  if (menu.parent === undefined) {
    menu.window.close();
    return;
  }
  for (const opener of menu.findAll(opensPopup).reverse()) {
    setOpen(opener, false);
  }
}

/** Closes the app's menus and drop-downs, other than those that lead to `spared`. */
export function closeMenus(app: AppModel, spared?: Control): void {
  const lineage = spared?.lineage() ?? [];
  for (const menu of openMenusOf(app).reverse()) {
    if (!lineage.includes(menu)) {
      closeMenu(menu);
    }
  }
}

/** Opens the control's menu or drop-down, and the menus that lead to it. */
export function openPopup(opener: Control): void {
  closeMenus(opener.window.app, opener);
  for (const control of opener.lineage().reverse().filter(opensPopup)) {
    setOpen(control, true);
  }
}

export function isInMenu(control: Control): boolean {
  return control.window.kind === "menu" || control.closest(isPopupContent) !== undefined;
}

/** Opens the context menu of the control or of an ancestor, at a point of the window. Returns whether there is one. */
export function openContextMenu(control: Control, point: Point): boolean {
  const children = control.closest(({ contextMenu }) => contextMenu !== undefined)?.contextMenu;
  if (children === undefined) {
    return false;
  }
  const owner = control.window;
  closeMenus(owner.app);
  const frame = menuFrame(rebase(point, owner.bounds, SCREEN_ORIGIN));
  owner.app.open({ title: "", children }, { kind: "menu", owner, frame });
  return true;
}
