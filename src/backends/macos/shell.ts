import type { ShellSurface, WindowInfo } from "../../core/base/backend-data.js";
import { mainDisplayBounds } from "./displays.js";
import { NSApplicationActivationPolicyRegular } from "./ffi/areas/apps.js";
import { NSRunningApplication, pidsOf, withApplication } from "./processes.js";
import { SHELL_IDS } from "./shell-ids.js";
import { statusItemOwners } from "./status-items.js";
import { SURFACE_IDS } from "./surfaces.js";
import { frontPid, serverWindows } from "./window-server.js";

function isInDock(pid: number): boolean {
  return (
    withApplication(pid, NSRunningApplication["-activationPolicy"]) === NSApplicationActivationPolicyRegular
  );
}

/** An app that isn't in the Dock shows no menus. While it is in front, those of the app behind it stay. */
function menuBarOwner(): number[] {
  const front = frontPid();
  if (front === undefined) {
    return [];
  }
  const behind = (): number | undefined =>
    serverWindows().find(({ pid, layer }) => layer === 0 && isInDock(pid))?.pid;
  return [isInDock(front) ? front : (behind() ?? front)];
}

const OWNERS: Record<ShellSurface, () => number[] | Promise<number[]>> = {
  menuBar: menuBarOwner,
  statusItems: statusItemOwners,
  dock: () => pidsOf(SHELL_IDS.dock),
  notifications: () => pidsOf(SHELL_IDS.notifications),
  desktop: () => pidsOf(SHELL_IDS.finder),
};

/** One root for each process that draws a part of the surface. Its app driver finds the elements. */
export async function shellWindows(surface: ShellSurface): Promise<WindowInfo[]> {
  const pids = await OWNERS[surface]();
  const bounds = mainDisplayBounds();
  return pids.map((pid) => ({
    id: SURFACE_IDS[surface],
    pid,
    kind: "shell",
    title: "",
    bounds,
    onScreen: true,
  }));
}
