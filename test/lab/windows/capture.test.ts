import { connect } from "axwright";
import sharp from "sharp";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Bitmap } from "../../../src/core/base/backend-data.js";
import { DEADLINE, drivers } from "./drivers.js";
import { startScenery, SW_HIDE, SW_SHOWNA, WS_POPUP, WS_VISIBLE, type Scenery } from "./scenery.js";
import { kernel32, user32, win32 } from "./win32.js";

const LWA_ALPHA = 2;
const PROCESS_ALL_ACCESS = 0x1fffff;
const SPI_GETWORKAREA = 0x30;
const SS_WHITERECT = 6;
const SW_MINIMIZE = 6;
const SWP_MOVE_ONLY = 0x15;
const WS_EX_LAYERED = 0x80000;
const WS_EX_TOPMOST = 8;

const BLACK = "000000";
const OURS = "2060c0";
const SECRET = "ff0080";
const REGION = { x: 100, y: 100, width: 300, height: 200 };
const WHOLE = [100, 100, 300, 200];

const system = drivers.createSystemDriver(() => undefined);

function colourAt({ width, pixels }: Bitmap, x: number, y: number): string {
  const offset = (y * width + x) * 4;
  return Buffer.from(pixels.subarray(offset, offset + 3)).toString("hex");
}

/** How many pixels have each colour. One that isn't opaque keeps its alpha in the key. */
function census({ pixels }: Bitmap): Record<string, number> {
  const counts: Record<string, number> = {};
  const bytes = Buffer.from(pixels);
  for (let offset = 0; offset < bytes.length; offset += 4) {
    const colour = bytes.toString("hex", offset, offset + (bytes[offset + 3] === 255 ? 3 : 4));
    counts[colour] = (counts[colour] ?? 0) + 1;
  }
  return counts;
}

async function captureWindow({ pid }: { pid: number }, window: number, deadline = DEADLINE) {
  const driver = drivers.createAppDriver(pid, () => undefined);
  return driver.captureWindow({ pid, window: String(window) }, deadline);
}

async function captureWithout(...apps: Scenery[]) {
  return system.captureRegion({ region: REGION, exclude: apps.map(({ pid }) => pid) }, DEADLINE);
}

/** Shows that the colour really is on the screen, so that its absence from a screenshot means something. */
async function expectOnScreen(colour: string) {
  await expect.poll(async () => census(await captureWithout()), DEADLINE).toHaveProperty(colour);
}

function suspend({ pid }: Scenery): () => void {
  const handle = kernel32("OpenProcess", PROCESS_ALL_ACCESS, 0, pid);
  win32("ntdll.dll", "NtSuspendProcess", handle);
  return () => void win32("ntdll.dll", "NtResumeProcess", handle);
}

test("lists the lab's display", async () => {
  const bounds = { x: 0, y: 0, width: 1280, height: 800 };
  const workArea = Buffer.alloc(16);
  user32("SystemParametersInfoW", SPI_GETWORKAREA, 0, workArea, 0);
  expect(await system.displays({}, DEADLINE)).toEqual([
    {
      id: "\\\\.\\DISPLAY1",
      bounds,
      workArea: { ...bounds, height: workArea.readInt32LE(12) },
      scale: 1,
      main: true,
    },
  ]);
});

describe("a window", () => {
  test("that draws itself on request is captured whole while it is covered", async () => {
    // Wine's PrintWindow works only within a process.
    const style = WS_POPUP + WS_VISIBLE + SS_WHITERECT;
    const window = user32("CreateWindowExW", 0, "Static", "", style, ...WHOLE, 0, 0, 0, 0);
    onTestFinished(() => void user32("DestroyWindow", window));
    await startScenery().open(WHOLE, { colour: SECRET, extendedStyle: WS_EX_TOPMOST });
    await expectOnScreen(SECRET);
    expect(census(await captureWindow(process, window))).toEqual({ ffffff: 300 * 200 });
  });

  test("that prints black comes from the screen, the right way up", async () => {
    const app = startScenery();
    const parent = await app.open(WHOLE, { colour: OURS });
    await app.open([10, 20, 30, 40], { colour: "10e020", parent });
    await expectOnScreen("10e020");
    const bitmap = await captureWindow(app, parent);
    expect(bitmap).toMatchObject({ width: 300, height: 200 });
    expect(census(bitmap)).toEqual({ [OURS]: 300 * 200 - 1200, "10e020": 1200 });
    expect([colourAt(bitmap, 10, 20), colourAt(bitmap, 39, 59)]).toEqual(["10e020", "10e020"]);
  });

  test("is blanked where another app covers it, but not where its own popup does", async () => {
    const app = startScenery();
    const window = await app.open(WHOLE, { colour: OURS });
    await app.open([110, 110, 20, 20], { colour: "10e020" });
    await startScenery().open([350, 250, 100, 100], { colour: SECRET });
    await expectOnScreen(SECRET);
    const bitmap = await captureWindow(app, window);
    expect(census(bitmap)).toEqual({ [OURS]: 300 * 200 - 2900, [BLACK]: 2500, "10e020": 400 });
    expect(colourAt(bitmap, 250, 150)).toBe(BLACK);
  });

  test("shows nothing of an app behind its holes", async () => {
    const app = startScenery();
    await startScenery().open(WHOLE, { colour: SECRET });
    const window = await app.open(WHOLE, { colour: OURS });
    user32("SetWindowRgn", window, win32("gdi32.dll", "CreateEllipticRgn", 0, 0, 300, 200), 1);
    await expectOnScreen(SECRET);
    await expect(captureWindow(app, window)).rejects.toMatchObject({ code: "actionNotSupported" });
  });

  test("is black where it lies beyond the screen's corner", async () => {
    const app = startScenery();
    const window = await app.open([-50, -20, 200, 150], { colour: OURS });
    await expectOnScreen(OURS);
    const bitmap = await captureWindow(app, window);
    expect(census(bitmap)).toEqual({ [OURS]: 150 * 130, [BLACK]: 200 * 150 - 150 * 130 });
    expect(colourAt(bitmap, 50, 20)).toBe(OURS);
  });

  test("of a hung app comes from the screen", async () => {
    const app = startScenery();
    const window = await app.open(WHOLE, { colour: OURS });
    await expectOnScreen(OURS);
    const resume = suspend(app);
    expect(census(await captureWindow(app, window).finally(resume))).toEqual({ [OURS]: 300 * 200 });
  });

  test("that is covered, minimized or closed gives an error that says so", async () => {
    const app = startScenery();
    const window = await app.open(WHOLE, { colour: OURS });
    await startScenery().open(WHOLE, { colour: SECRET });
    await expect(captureWindow(app, window)).rejects.toThrow(/covered/);
    user32("ShowWindow", window, SW_MINIMIZE);
    await expect(captureWindow(app, window)).rejects.toThrow(/minimized/);
    user32("ShowWindow", window, SW_HIDE);
    await expect(captureWindow(app, window)).rejects.toMatchObject({ code: "targetClosed" });
  });

  test("shows nothing of an app that appears during the capture", async () => {
    const [app, other] = [startScenery(), startScenery()];
    const window = await app.open(WHOLE, { colour: OURS });
    const intruder = await other.open([150, 150, 50, 50], { colour: SECRET, style: 0 });
    await expectOnScreen(OURS);
    const capturing = captureWindow(app, window);
    user32("ShowWindow", intruder, SW_SHOWNA);
    expect(census(await capturing)).toEqual({ [OURS]: 300 * 200 - 2500, [BLACK]: 2500 });
    await expectOnScreen(SECRET);
  });
});

describe("a region", () => {
  test("is blanked only where an excluded app really shows", async () => {
    const [app, secret] = [startScenery(), startScenery()];
    await secret.open(WHOLE, { colour: SECRET });
    await app.open([150, 150, 100, 100], { colour: OURS });
    await secret.open([190, 190, 10, 10], { colour: SECRET });
    await expectOnScreen(OURS);
    // The outline and the corners go too.
    const kept = 98 * 98 - 4 * 7 * 7 - 100;
    expect(census(await captureWithout(secret))).toEqual({ [OURS]: kept, [BLACK]: 300 * 200 - kept });
  });

  test.each([128, 255])("doesn't count a layered window of alpha %i as cover", async (alpha) => {
    const [app, secret] = [startScenery(), startScenery()];
    await secret.open(WHOLE, { colour: SECRET });
    const glass = await app.open([150, 150, 100, 100], { colour: OURS, extendedStyle: WS_EX_LAYERED });
    user32("SetLayeredWindowAttributes", glass, 0, alpha, LWA_ALPHA);
    expect(census(await captureWithout(secret))).toEqual({ [BLACK]: 300 * 200 });
  });

  test("blanks a frame that hosts an excluded app", async () => {
    const [host, secret] = [startScenery(), startScenery()];
    const parent = await host.open(WHOLE, { colour: OURS });
    await expectOnScreen(OURS);
    const guest = await secret.open([0, 30, 300, 170], { colour: SECRET, parent });
    // Wine copies the frame's own pixels to the screen when it gets round to it, and so may cover the guest's.
    const repainted = () => (user32("InvalidateRect", guest, 0, 1), captureWithout());
    await expect.poll(async () => census(await repainted()), DEADLINE).toHaveProperty(SECRET);
    expect(census(await captureWithout(secret))).toEqual({ [BLACK]: 300 * 200 });
  });

  test("waits for no app, not even a hung one", async () => {
    const secret = startScenery();
    await secret.open(WHOLE, { colour: SECRET });
    await expectOnScreen(SECRET);
    const resume = suspend(secret);
    expect(census(await captureWithout(secret).finally(resume))).toEqual({ [BLACK]: 300 * 200 });
  });

  test("is blanked where an excluded window has moved to during the capture", async () => {
    const [app, secret] = [startScenery(), startScenery()];
    await app.open(WHOLE, { colour: OURS });
    const window = await secret.open([600, 100, 50, 50], { colour: SECRET });
    const capturing = captureWithout(secret);
    user32("SetWindowPos", window, 0, 200, 200, 0, 0, SWP_MOVE_ONLY);
    expect(census(await capturing)).toEqual({ [OURS]: 300 * 200 - 2500, [BLACK]: 2500 });
    await expectOnScreen(SECRET);
  });

  test("is taken again when an excluded window came and went between two looks", async () => {
    const secret = startScenery();
    const window = await secret.open([150, 150, 50, 50], { colour: SECRET, style: 0 });
    // There is time for one attempt only, so a second one shows as a timeout.
    const capturing = system.captureRegion({ region: REGION, exclude: [secret.pid] }, { timeout: 490 });
    user32("ShowWindow", window, SW_SHOWNA);
    user32("ShowWindow", window, SW_HIDE);
    await expect(capturing).rejects.toMatchObject({ code: "timeout" });
  });

  test("never shows an excluded window that keeps flashing up", async () => {
    const [app, secret] = [startScenery(), startScenery()];
    await app.open(WHOLE, { colour: OURS });
    await secret.flash(await secret.open([150, 150, 50, 50], { colour: SECRET, style: 0 }), 900);
    await expectOnScreen(SECRET);
    for (let round = 0; round < 10; round++) {
      expect(census(await captureWithout(secret))).not.toHaveProperty(SECRET);
    }
  });

  test("can start at negative coordinates", async () => {
    await startScenery().open([0, 0, 150, 150], { colour: OURS });
    await expectOnScreen(OURS);
    const region = { x: -30, y: -10, width: 50, height: 40 };
    const bitmap = await system.captureRegion({ region, exclude: [] }, DEADLINE);
    expect(census(bitmap)).toEqual({ [OURS]: 20 * 30, [BLACK]: 50 * 40 - 20 * 30 });
    expect(colourAt(bitmap, 30, 10)).toBe(OURS);
  });

  test.each([
    { width: 32_768, height: 1 },
    { width: 10_000, height: 5_001 },
    { width: 0 },
    { x: 2 ** 32 },
    { x: 0.5 },
  ])("is refused with %j", async (change) => {
    const capturing = system.captureRegion({ region: { ...REGION, ...change }, exclude: [] }, DEADLINE);
    await expect(capturing).rejects.toMatchObject({ code: "invalidArgument" });
  });

  test("leaves out an app that the guard protects", async () => {
    const computer = await connect();
    onTestFinished(() => computer.close());
    await startScenery("KeePass.exe").open(WHOLE, { colour: SECRET });
    await expectOnScreen(SECRET);
    const pixels = await sharp(await computer.screenshot({ clip: REGION }))
      .raw()
      .toBuffer();
    expect(census({ ...REGION, pixels })).toEqual({ [BLACK]: 300 * 200 });
  });
});
