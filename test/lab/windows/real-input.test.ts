import { connect, expect as expectOnScreen, type Computer } from "axwright";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { repeats } from "../../repeats.js";
import { FORM_PATH, launchForm } from "./contract-form.js";
import { DEADLINE, drivers } from "./drivers.js";
import { pointOnPad } from "./pad.js";
import { PATIENT, person } from "./person.js";
import { kernel32, user32 } from "./win32.js";

const BATCH_LENGTH = 16;
const CB_GETDROPPEDSTATE = 0x157;
const COLOUR_ID = 108;
const NAME_FIELD_ID = 101;
const SWP_NOSIZE = 1;
const WM_GETTEXT = 0xd;

/** Well past the idle time after which the foreground goes back. */
const LONG_PAUSE = 5000;

const ROUNDS = repeats({ usually: 2, inSoak: 20 });

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const foreground = () => String(user32("GetForegroundWindow"));

let computer: Computer;

beforeEach(async () => {
  const connected = await connect();
  onTestFinished(() => connected.close());
  computer = connected;
});

async function openForm() {
  const form = await launchForm(computer);
  onTestFinished(() => void process.kill(form.app.pid()));
  const window = await form.app.firstWindow();
  return { ...form, window, field: window.getByRole("textbox", { name: "Name" }) };
}

test(
  `1,000 mixed-script characters arrive intact, ${ROUNDS} times of ${ROUNDS}`,
  { timeout: 900_000 },
  async () => {
    // Without a report file, which would get the whole text again for each character.
    const app = await computer.launch(FORM_PATH);
    onTestFinished(() => void process.kill(app.pid()));
    const window = await app.firstWindow();
    const field = window.getByRole("textbox", { name: "Name" });
    const textInField = () => {
      const buffer = Buffer.alloc(16_384);
      const length = user32(
        "SendDlgItemMessageW",
        Number(window.id()),
        NAME_FIELD_ID,
        WM_GETTEXT,
        8192,
        buffer,
      );
      return buffer.toString("utf16le", 0, length * 2);
    };
    const alphabet = [..."aZ9 ßñ€жΩ買いか한שع😀𠮷", "e\u0301", "👩‍🔬"];
    for (let round = 0; round < ROUNDS; round += 1) {
      const text = Array.from(
        { length: 1000 },
        (_, index) => alphabet[(index + round) % alphabet.length],
      ).join("");
      await field.clear();
      await field.pressSequentially(text, { timeout: 120_000 });
      await expect.poll(textInField, PATIENT).toBe(text);
    }
  },
);

test("types nothing into a foreground window that has no keyboard focus", async () => {
  const { app, window, field, received } = await openForm();
  await field.press("End");
  const ours = kernel32("GetCurrentThreadId");
  const theirs = user32("GetWindowThreadProcessId", Number(window.id()), null);
  user32("AttachThreadInput", ours, theirs, 1);
  user32("SetFocus", 0);
  const driver = drivers.createAppDriver(app.pid(), () => undefined);
  const target = { pid: app.pid(), window: window.id() };
  try {
    expect(foreground()).toBe(window.id());
    expect(() =>
      driver.input({ route: "real", target, events: [{ type: "text", text: "a" }] }, DEADLINE),
    ).toThrow(expect.objectContaining({ code: "targetChanged", delivery: "notSent" }));
    const press = (key, modifiers = []) => {
      const events = ["keyDown", "keyUp"].map((type) => ({ type, key, modifiers }));
      return driver.input({ route: "real", target, events }, DEADLINE);
    };
    expect(() => press("a")).toThrow(expect.objectContaining({ code: "targetChanged", delivery: "notSent" }));
    expect(press("F7")).toEqual({ delivery: "sent" });
  } finally {
    user32("AttachThreadInput", ours, theirs, 0);
  }
  await field.pressSequentially("b");
  const typed = async () => (await received()).filter(({ event }) => event === "name");
  await expect.poll(typed, PATIENT).toEqual([{ event: "name", value: "b" }]);
});

test("a drag's points count from where the window lay when the button went down", async () => {
  const { window, received } = await openForm();
  const handle = Number(window.id());
  const frame = Buffer.alloc(16);
  user32("GetWindowRect", handle, frame);
  const [left, top] = [frame.readInt32LE(0), frame.readInt32LE(4)];
  const pad = pointOnPad(handle);
  const [x, y] = [pad.x - left, pad.y - top];
  await window.mouse.move(x, y);
  await window.mouse.down();
  await expect.poll(received, PATIENT).toContainEqual({ event: "down", value: "left 50 50" });
  user32("SetWindowPos", handle, 0, left + 30, top, 0, 0, SWP_NOSIZE);
  await window.mouse.move(x + 10, y);
  await window.mouse.up();
  // The pointer has gone 10 pixels to the right, and the pad 30.
  await expect.poll(received, PATIENT).toContainEqual({ event: "up", value: "left 30 50" });
  await window.mouse.move(x + 5, y);
  await expect.poll(received, PATIENT).toContainEqual({ event: "move", value: "55 50" });
});

test("stops typing when another window takes the foreground", async () => {
  const other = await openForm();
  const target = await openForm();
  const typedInto = async ({ received }) =>
    (await received()).findLast(({ event }) => event === "name")?.value ?? "";
  const text = "0123456789".repeat(1000);
  const typing = target.field.pressSequentially(text, { timeout: 0 }).catch((error) => error);
  await expect.poll(() => typedInto(target), PATIENT).toMatch(/^.{64}/);
  user32("SetForegroundWindow", Number(other.window.id()));
  expect(await typing).toMatchObject({ code: "targetChanged", delivery: "sent" });
  await other.field.press("F5");
  await expect.poll(other.received, PATIENT).toContainEqual({ event: "key", value: "F5" });
  // Nothing can stop a batch between its check and its sending.
  expect((await typedInto(other)).length).toBeLessThanOrEqual(BATCH_LENGTH);
  expect((await typedInto(target)).length).toBeLessThan(text.length);
});

describe("the window that was in front", () => {
  async function typeBehindAnother() {
    const target = await openForm();
    const previous = await openForm();
    await previous.window.bringToFrontForUser();
    await previous.field.focus();
    await previous.app.release();
    await target.field.pressSequentially("ours");
    await expect.poll(target.received, PATIENT).toContainEqual({ event: "name", value: "ours" });
    return { target, previous };
  }

  test("gets the person's keys again after an idle time", async () => {
    const { previous } = await typeBehindAnother();
    await expect.poll(foreground, PATIENT).toBe(previous.window.id());
    await person("key x");
    await expect.poll(previous.received, PATIENT).toContainEqual({ event: "name", value: "x" });
  });

  test.for(["release", "stop", "close"] as const)("comes back with %s()", async (method) => {
    const { previous } = await typeBehindAnother();
    await computer[method]();
    await expect.poll(foreground, PATIENT).toBe(previous.window.id());
  });

  test("comes back with close() also if the host has never met its app", async () => {
    const { target, previous } = await typeBehindAnother();
    await computer.close();
    const stranger = await connect();
    const app = await stranger.app({ pid: target.app.pid() });
    await app.getByRole("textbox", { name: "Name" }).press("F5");
    await stranger.close();
    await expect.poll(target.received, PATIENT).toContainEqual({ event: "key", value: "F5" });
    await expect.poll(foreground, PATIENT).toBe(previous.window.id());
  });

  test("waits while a drop-down is open", async () => {
    const { target, previous } = await typeBehindAnother();
    await target.window.getByRole("combobox").press("F4");
    await sleep(LONG_PAUSE);
    expect(
      user32("SendDlgItemMessageW", Number(target.window.id()), COLOUR_ID, CB_GETDROPPEDSTATE, 0, 0),
    ).toBe(1);
    await target.window.keyboard.press("ArrowDown");
    await target.window.keyboard.press("Enter");
    await expect.poll(target.received, PATIENT).toContainEqual({ event: "colour", value: "Green" });
    await expect.poll(foreground, PATIENT).toBe(previous.window.id());
  });

  test("comes back from a dialog that the input opened, which can still be answered by keys", async () => {
    const { target, previous } = await typeBehindAnother();
    await target.window.getByRole("button", { name: "Ask" }).press("Space");
    const no = target.app.getByRole("dialog").getByRole("button", { name: "No" });
    await expectOnScreen(no).toBeVisible();
    await expect.poll(foreground, PATIENT).toBe(previous.window.id());
    await no.press("Space");
    await expect.poll(target.received, PATIENT).toContainEqual({ event: "answer", value: "No" });
  });

  test("stays behind after a takeover", async () => {
    const { target } = await typeBehindAnother();
    // A held key keeps the idle time from running out before the person gets there.
    await target.window.keyboard.down("F7");
    const paused = new Promise((resolve) => computer.on("paused", resolve));
    await person("key x");
    await paused;
    await computer.close();
    expect(foreground()).toBe(target.window.id());
  });
});
