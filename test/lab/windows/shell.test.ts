import { connect } from "axwright";
import { expect, onTestFinished, test } from "vitest";
import type { BackendEvent, ShellSurface } from "../../../src/core/base/backend-data.js";
import { DEADLINE, drivers } from "./drivers.js";
import { startScenery, SW_HIDE, SW_SHOWNA, WS_VISIBLE, type Scenery } from "./scenery.js";
import { user32 } from "./win32.js";

const CORE_WINDOW = { className: "Windows.UI.Core.CoreWindow" };
const TOAST_HOST = "ShellExperienceHost.exe";
const SWP_SIZE_ONLY = 0x16;
const BS_AUTOCHECKBOX = 3;
const BM_GETCHECK = 0xf0;
const FRAME = [100, 100, 300, 100];
const PART = [200, 0, 100, 40];

const system = drivers.createSystemDriver(() => undefined);

/** Wine has a taskbar of its own, so only these processes count. */
async function handlesOf(shell: ShellSurface, ...apps: Scenery[]): Promise<number[]> {
  const windows = await system.shellWindows({ shell }, DEADLINE);
  return windows.filter(({ pid }) => apps.some((app) => app.pid === pid)).map(({ id }) => Number(id));
}

test("the dock is every taskbar, the main one first", async () => {
  const explorer = startScenery();
  const main = await explorer.open(FRAME, { className: "Shell_TrayWnd" });
  const second = await explorer.open(FRAME, { className: "Shell_SecondaryTrayWnd" });
  await explorer.open(FRAME);
  expect(await handlesOf("dock", explorer)).toEqual([main, second]);
});

test("the status items are Windows 10's tray, and its overflow while that is open", async () => {
  const explorer = startScenery();
  const parent = await explorer.open(FRAME, { className: "Shell_TrayWnd" });
  const tray = await explorer.open(PART, { className: "TrayNotifyWnd", parent });
  const overflow = await explorer.open(FRAME, { className: "NotifyIconOverflowWindow", style: 0 });
  expect(await handlesOf("statusItems", explorer)).toEqual([tray]);
  user32("ShowWindow", overflow, SW_SHOWNA);
  expect(await handlesOf("statusItems", explorer)).toEqual([overflow, tray]);
  expect(await system.shellWindows({ shell: "statusItems" }, DEADLINE)).toContainEqual({
    id: String(tray),
    pid: explorer.pid,
    kind: "shell",
    owner: String(parent),
    title: "",
    bounds: { x: 300, y: 100, width: 100, height: 40 },
    onScreen: true,
    foreground: false,
  });
});

test("the status items include Windows 11's islands", async () => {
  const explorer = startScenery();
  const parent = await explorer.open(FRAME, { className: "Shell_TrayWnd" });
  const className = "Windows.UI.Composition.DesktopWindowContentBridge";
  const island = await explorer.open(PART, { className, parent });
  await explorer.open(FRAME, { className: "NotifyIconOverflowWindow", style: 0 });
  const overflow = await explorer.open(FRAME, { className: "TopLevelWindowForOverflowXamlIsland" });
  expect(await handlesOf("statusItems", explorer)).toEqual([overflow, island]);
});

test.each(["Progman", "WorkerW"])("the desktop is the icon view in %s, not a folder's", async (host) => {
  const explorer = startScenery();
  async function openView(className: string): Promise<number> {
    const frame = await explorer.open(FRAME, { className });
    const parent = await explorer.open(PART, { className: "SHELLDLL_DefView", parent: frame });
    return explorer.open([0, 0, 50, 20], { className: "SysListView32", parent });
  }
  const icons = await openView(host);
  await openView("CabinetWClass");
  expect(await handlesOf("desktop", explorer)).toEqual([icons]);
});

test("the notifications are the shell's toasts, without its flyouts or other apps", async () => {
  const [host, other] = [startScenery(TOAST_HOST), startScenery()];
  const toast = await host.open(FRAME, CORE_WINDOW);
  const flyout = await host.open(FRAME, CORE_WINDOW);
  await host.open(FRAME, { ...CORE_WINDOW, style: 0 });
  await other.open(FRAME, CORE_WINDOW);
  user32("SetForegroundWindow", flyout);
  await expect.poll(() => handlesOf("notifications", host, other), DEADLINE).toEqual([toast]);
  user32("SetWindowTextW", toast, "New notification");
  user32("ShowWindow", flyout, SW_HIDE);
  user32("SetForegroundWindow", toast);
  await expect.poll(() => user32("GetForegroundWindow"), DEADLINE).toBe(toast);
  expect(await handlesOf("notifications", host, other)).toEqual([toast]);
});

test("reports a toast that appears or joins another, but none from before the watch", async () => {
  const events: BackendEvent[] = [];
  const watching = drivers.createSystemDriver((event) => events.push(event));
  onTestFinished(() => watching.close());
  const host = startScenery(TOAST_HOST);
  await host.open(FRAME, CORE_WINDOW);
  await watching.watch({ pids: [], notifications: true }, DEADLINE);
  const toast = await host.open(FRAME, CORE_WINDOW);
  const event = { type: "notification", pid: host.pid, window: String(toast) };
  await expect.poll(() => events, DEADLINE).toEqual([event]);
  user32("SetWindowPos", toast, 0, 0, 0, 300, 200, SWP_SIZE_ONLY);
  await expect.poll(() => events, DEADLINE).toEqual([event, event]);

  await watching.watch({ pids: [], notifications: false }, DEADLINE);
  await host.open(FRAME, CORE_WINDOW);
  await new Promise((resolve) => setTimeout(resolve, 600));
  expect(events).toHaveLength(2);
});

test("a script finds a button in the taskbar, and is told that there is no menu bar", async () => {
  const computer = await connect();
  onTestFinished(() => computer.close());
  const explorer = startScenery();
  const parent = await explorer.open(FRAME, { className: "Shell_TrayWnd" });
  user32("SetWindowTextW", await explorer.open(PART, { className: "Button", parent }), "Pinned");
  expect(await computer.shell.dock().getByRole("button", { name: "Pinned" }).count()).toBe(1);
  await expect(computer.shell.menuBar().count()).rejects.toMatchObject({ code: "actionNotSupported" });
});

test("the pointer reaches a control in the tray, which is only a part of the taskbar's window", async () => {
  const computer = await connect();
  onTestFinished(() => computer.close());
  const explorer = startScenery();
  const taskbar = await explorer.open(FRAME, { className: "Shell_TrayWnd" });
  const parent = await explorer.open(PART, { className: "TrayNotifyWnd", parent: taskbar });
  const style = WS_VISIBLE + BS_AUTOCHECKBOX;
  const icon = await explorer.open([0, 0, 80, 30], { className: "Button", parent, style });
  user32("SetWindowTextW", icon, "Mute");
  user32("SetForegroundWindow", await startScenery().open([600, 300, 100, 100]));
  await computer.shell
    .statusItems()
    .getByRole("checkbox", { name: "Mute" })
    .click({ position: { x: 5, y: 5 } });
  await expect.poll(() => user32("SendMessageW", icon, BM_GETCHECK, 0, 0), DEADLINE).toBe(1);
});
