import { describe, expect, test } from "vitest";
import type { Bitmap } from "../../../src/core/base/backend-data.js";
import { centerOf, type Point } from "../../../src/core/base/geometry.js";
import { VirtualDesktop } from "../../../src/testing.js";
import { clickAt, DEADLINE, Seam } from "./seam.js";

const BUTTON = [{ role: "button", name: "Go", testId: "b" }];
const UNSUPPORTED = { delivery: "notSent", reason: "unsupported" };

describe("platforms", () => {
  test("on macOS, addressed input leaves the pointer and the front app alone", async () => {
    const seam = new Seam(BUTTON);
    const other = seam.desktop.addApp({ name: "Other", windows: [{ title: "Other" }] });
    await seam.change({ type: "syntheticForeground", active: true });
    await seam.click("b");
    expect([seam.presses(), seam.app.active]).toEqual([["b"], true]);
    expect(seam.desktop.frontmost()).toBe(other);
    expect(seam.desktop.pointer).toEqual({ x: 0, y: 0 });
    expect(await seam.change({ type: "maximize" })).toEqual(UNSUPPORTED);
  });

  test("on Windows, input is real and needs the foreground", async () => {
    const seam = new Seam(BUTTON, "windows");
    seam.desktop.addApp({ name: "Other", windows: [{ title: "Other" }] });
    const addressed = { route: "addressed" as const, target: await seam.address(), events: [] };
    expect(await seam.backend.input(addressed, DEADLINE)).toEqual(UNSUPPORTED);
    expect(await seam.change({ type: "syntheticForeground", active: true })).toEqual(UNSUPPORTED);
    await expect(seam.click("b")).rejects.toMatchObject({ code: "targetChanged", delivery: "notSent" });
    await seam.change({ type: "activate" });
    await seam.click("b");
    expect(seam.presses()).toEqual(["b"]);
    expect(seam.desktop.pointer.x).toBe(seam.app.window().bounds.x + 400);
  });

  test("on Windows, maximize fills the work area and unmaximize goes back", async () => {
    const seam = new Seam([], "windows");
    const before = seam.app.window().bounds;
    await seam.change({ type: "maximize" });
    expect(await seam.windows()).toMatchObject([{ maximized: true, bounds: { width: 1920, height: 1032 } }]);
    await seam.change({ type: "unmaximize" });
    expect(seam.app.window().bounds).toEqual(before);
  });

  test("the menu bar is a window on macOS and a node on Windows", async () => {
    const menuBar = [{ role: "menuitem", name: "File" }];
    const kinds = (await new Seam([], "macos", { menuBar }).windows()).map(({ kind }) => kind);
    expect(kinds).toEqual(["window", "menuBar"]);
    const tree = await new Seam(BUTTON, "windows", { menuBar }).tree();
    expect(tree.children?.map(({ role }) => role)).toEqual(["menubar", "button"]);
  });

  test("a global click brings the app under the pointer forward", async () => {
    const seam = new Seam(BUTTON);
    const bounds = { x: 1000, y: 100, width: 100, height: 100 };
    seam.desktop.addApp({ name: "Other", windows: [{ title: "Other", bounds }] });
    const { x, y } = seam.app.window().bounds;
    await seam.backend.input({ route: "real", events: clickAt({ x: x + 20, y: y + 10 }) }, DEADLINE);
    expect(seam.presses()).toEqual(["b"]);
    expect(seam.desktop.frontmost()).toBe(seam.app);
  });
});

describe("apps", () => {
  test("each launch starts from the spec, and reports its output and exit", async () => {
    const seam = new Seam([{ role: "checkbox", testId: "c" }], "macos", {
      onLaunch: (app, { args, env }) => app.print(`${args.join()} ${env.MODE}`),
    });
    await seam.perform("c");
    const [identity] = await seam.backend.identify({ query: "/applications/notes.app" }, DEADLINE);
    const request = { mode: "spawn" as const, app: identity!, args: ["-x"], env: { MODE: "test" } };
    const { pid } = await seam.backend.launch(request, DEADLINE);
    const second = seam.desktop.apps()[1]!;
    expect([second.pid, second.node("c").checked]).toEqual([pid, false]);
    second.crash(3);
    expect(seam.events).toEqual([
      { type: "output", pid, text: "-x test" },
      { type: "exit", pid, exitCode: 3 },
    ]);
    await expect(seam.backend.windows({ pid }, DEADLINE)).rejects.toMatchObject({ code: "targetClosed" });
  });

  test("macOS opens an installed app once, in the background", async () => {
    const seam = new Seam([]);
    seam.desktop.install({ name: "Mail", windows: [] });
    const request = { mode: "open" as const, app: { name: "Mail" } };
    expect(await seam.backend.launch(request, DEADLINE)).toEqual(
      await seam.backend.launch(request, DEADLINE),
    );
    expect(seam.desktop.frontmost()).toBe(seam.app);
  });

  test("a window that won't close keeps its app from quitting, unless by force", async () => {
    const seam = new Seam([], "macos", { windows: [{ title: "Main", onClose: () => false }] });
    await seam.change({ type: "close" });
    await seam.backend.quit({ pid: seam.app.pid, force: false }, DEADLINE);
    expect([seam.app.running, seam.app.window().closed]).toEqual([true, false]);
    await seam.backend.quit({ pid: seam.app.pid, force: true }, DEADLINE);
    expect(seam.app.running).toBe(false);
  });

  test("the log of what an app received keeps the newest 10,000 entries", async () => {
    const seam = new Seam([]);
    await seam.input(Array.from({ length: 10_005 }, (_, index) => ({ type: "text", text: String(index) })));
    expect([seam.app.received.length, seam.app.received[0]?.text]).toEqual([10_000, "5"]);
  });
});

describe("faults", () => {
  test("a hung app fails at the deadline while another answers, and a resumed one answers", async () => {
    const seam = new Seam(BUTTON);
    const other = seam.desktop.addApp({ name: "Other", windows: [{ title: "Other" }] });
    const request = { ...(await seam.find("b")), action: { type: "press" as const } };
    seam.app.hang();
    const waiting = seam.windows();
    await expect(seam.backend.perform(request, { timeout: 5 })).rejects.toMatchObject({
      code: "appUnresponsive",
    });
    expect(await seam.backend.windows({ pid: other.pid }, DEADLINE)).toHaveLength(1);
    seam.app.resume();
    expect([(await waiting).length, seam.presses()]).toEqual([1, []]);
  });

  test.each([
    ["the app crashes", (seam: Seam) => seam.app.crash()],
    ["the backend closes", (seam: Seam) => seam.backend.close()],
  ])("a call that waits for a hung app ends when %s", async (_, end) => {
    const seam = new Seam([]);
    seam.app.hang();
    const waiting = seam.windows();
    void end(seam);
    await expect(waiting).rejects.toMatchObject({ code: "targetClosed" });
  });

  test("an action is not started once latency has used up its deadline", async () => {
    const seam = new Seam(BUTTON);
    const request = { ...(await seam.find("b")), action: { type: "press" as const } };
    seam.desktop.setLatency(60_000);
    await expect(seam.backend.perform(request, { timeout: 5 })).rejects.toMatchObject({
      delivery: "notSent",
    });
    expect(seam.presses()).toEqual([]);
  });

  test.each([
    ["locked", "sessionLocked"],
    ["secureDesktop", "secureDesktop"],
    ["disconnected", "sessionDisconnected"],
  ] as const)("a %s session rejects with %s", async (state, code) => {
    const seam = new Seam([]);
    seam.desktop.setSession(state);
    await expect(seam.windows()).rejects.toMatchObject({ code });
    expect((await seam.backend.status({}, DEADLINE)).session.state).toBe(state);
  });

  test("a denied permission names its settings pane", async () => {
    const seam = new Seam([]);
    seam.desktop.setPermissions({ screenRecording: false });
    await expect(seam.backend.capture(await seam.address(), DEADLINE)).rejects.toThrow("> Screen Recording");
    seam.desktop.setPermissions({ accessibility: false });
    await expect(seam.windows()).rejects.toThrow("> Accessibility");
  });

  test("an elevated app takes no action", async () => {
    const seam = new Seam(BUTTON, "windows", { elevated: true });
    await expect(seam.perform("b")).rejects.toMatchObject({ code: "targetElevated" });
    expect(seam.app.received).toEqual([]);
  });
});

describe("events", () => {
  test("changes are reported at once, and only for watched apps", async () => {
    const seam = new Seam([{ role: "checkbox", testId: "c" }]);
    seam.app.node("c").update({ checked: true });
    expect(seam.events).toEqual([]);
    const { handle } = await seam.find("c");
    await seam.watch();
    seam.app.node("c").update({ checked: false });
    seam.app.window().openSheet({ title: "Sure?" });
    seam.app.announce("Saved");
    seam.app.userInput("escape");
    seam.app.quit();
    expect(seam.events).toMatchObject([
      { type: "accessibility", name: "value", handle },
      { type: "windows", windows: [{ title: "Sure?", modal: true, foreground: true }, { title: "Main" }] },
      { type: "accessibility", name: "announcement", text: "Saved" },
      { type: "userInput", input: "escape" },
      { type: "exit", exitCode: 0 },
    ]);
  });

  test("a notification can be read from its event, and from the shell", async () => {
    const seam = new Seam([]);
    await seam.watch();
    seam.desktop.notify({ title: "Mail", body: "One new message" });
    const event = seam.events[0] as { pid: number; window: string; handle: string };
    expect((await seam.backend.readTree(event, DEADLINE)).root?.children?.[1]?.name).toBe("One new message");
    expect(await seam.backend.windows({ shell: "notifications" }, DEADLINE)).toMatchObject([
      { id: event.window },
    ]);
  });
});

describe("capture", () => {
  function pixel({ width, pixels }: Bitmap, { x, y }: Point): number[] {
    const start = (Math.floor(y) * width + Math.floor(x)) * 4;
    return [...pixels.subarray(start, start + 4)];
  }

  test("a control has a colour of its own, which follows its state", async () => {
    const seam = new Seam([{ role: "checkbox", testId: "c" }]);
    const centre = centerOf((await seam.read("c")).bounds!);
    const capture = async (): Promise<Bitmap> => seam.backend.capture(await seam.address(), DEADLINE);
    const first = await capture();
    expect([first.width, first.height]).toEqual([800, 600]);
    expect(pixel(first, centre)).not.toEqual(pixel(first, { x: 400, y: 300 }));
    expect(Buffer.compare((await capture()).pixels, first.pixels)).toBe(0);
    await seam.perform("c");
    expect(pixel(await capture(), centre)).not.toEqual(pixel(first, centre));
  });

  test("an excluded app is blanked out of a region", async () => {
    const seam = new Seam(BUTTON);
    const region = { ...centerOf(seam.app.window().bounds), width: 1, height: 1 };
    const capture = async (exclude: number[]): Promise<number[]> => [
      ...(await seam.backend.capture({ region, exclude }, DEADLINE)).pixels,
    ];
    expect(await capture([])).not.toEqual([0, 0, 0, 255]);
    expect(await capture([seam.app.pid])).toEqual([0, 0, 0, 255]);
  });

  test("a huge region is refused", async () => {
    const request = { region: { x: 0, y: 0, width: 1e6, height: 1e6 }, exclude: [] };
    await expect(new VirtualDesktop().backend().capture(request, DEADLINE)).rejects.toThrow(
      "40000000 pixels",
    );
  });
});
