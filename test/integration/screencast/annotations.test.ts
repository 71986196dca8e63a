import sharp from "sharp";
import { expect, test, vi } from "vitest";

import { drawLabel } from "../../../src/core/features/screencast/labels.js";
import { crop, lookAlike, openStudio, pictureOf } from "./studio.js";

vi.mock("../../../src/core/features/screencast/labels.js", { spy: true });

const LASTING = { duration: 600_000 };
const TOP = { x: 0, y: 0, width: 400, height: 100 };
const BOTTOM = { ...TOP, y: 200 };

const drawnTexts = () => drawLabel.mock.calls.flatMap(([lines]) => lines.map(({ text }) => text));

test("a chapter covers the frames until its time is up", async () => {
  const { window, both, nextPicture } = await openStudio();
  const plain = await pictureOf(window.screenshot());
  await window.screencast.start(both);
  window.screencast.showChapter("Shopping", { description: "For Friday", ...LASTING }).catch(() => undefined);
  const card = crop(await nextPicture(), { x: 140, y: 120, width: 120, height: 60 });
  expect(card.pixels.filter((value) => value < 50).length).toBeGreaterThan(card.pixels.length / 2);
  expect(card.pixels.filter((value) => value > 220).length).toBeGreaterThan(1_000);
  await window.screencast.showChapter("Done", { duration: 1 });
  expect(lookAlike(await nextPicture(), plain)).toBe(true);
});

test("an action shows at its position until actions are hidden", async () => {
  const { window, both, nextPicture } = await openStudio();
  await window.screencast.showActions({ position: "bottom", cursor: "none", ...LASTING });
  await window.screencast.start(both);
  await window.getByTestId("save").click();
  const plain = await pictureOf(window.screenshot());
  const marked = await nextPicture();
  expect(drawnTexts().at(-1)).toBe('click button "Save <b>&"');
  expect(lookAlike(crop(marked, TOP), crop(plain, TOP))).toBe(true);
  expect(lookAlike(crop(marked, BOTTOM), crop(plain, BOTTOM))).toBe(false);
  await window.screencast.hideActions();
  expect(lookAlike(await nextPicture(), plain)).toBe(true);
});

test("the pointer marks the control, or the point of raw input", async () => {
  const { window, both, nextPicture } = await openStudio();
  const plain = await pictureOf(window.screenshot());
  const hasPointer = (picture, { x, y }) => {
    const area = { x: Math.floor(x), y: Math.floor(y), width: 10, height: 10 };
    return !lookAlike(crop(picture, area), crop(plain, area));
  };
  await window.screencast.start({ ...both, quality: 100 });
  await window.screencast.showActions({ position: "bottom", ...LASTING });
  const box = await window.getByTestId("save").boundingBox();
  const places = [
    { x: box.x + box.width / 2, y: box.y + box.height / 2 },
    { x: 300, y: 180 },
  ];
  await window.getByTestId("save").click();
  const clicked = await nextPicture();
  await window.mouse.move(300, 180);
  const moved = await nextPicture();
  expect(places.map((place) => hasPointer(clicked, place))).toEqual([true, false]);
  expect(places.map((place) => hasPointer(moved, place))).toEqual([false, true]);
});

test("typed text and keys are never drawn, also where the app echoes them", async () => {
  const { notes, window, both, nextPicture } = await openStudio();
  await window.screencast.start(both);
  await window.screencast.showActions(LASTING);
  drawLabel.mockClear();
  notes.node("save").update({ name: "Save marmalade" });
  for (const act of [
    () => window.getByTestId("body").fill("marmalade"),
    () => window.keyboard.type("quince"),
    () => window.getByTestId("body").press("z"),
    () => window.getByTestId("save").click(),
  ]) {
    await act();
    await nextPicture();
  }
  expect([...new Set(drawnTexts())]).toEqual([
    'fill textbox "Body"',
    "keyboard.type",
    'press textbox "Body"',
    'click button "Save •••"',
  ]);
});

test("typed text is masked where a long name is cut in the middle of it", async () => {
  const { notes, window, both, nextPicture } = await openStudio();
  await window.screencast.start(both);
  await window.screencast.showActions(LASTING);
  await window.getByTestId("body").fill("marmalade");
  notes.node("save").update({ name: `${"x".repeat(73)}marmalade` });
  await window.getByTestId("save").click();
  await nextPicture();
  expect(drawnTexts().at(-1)).toBe(`click button "${"x".repeat(73)}•••"`);
});

test("markup is drawn as text, and a long text fits the frame", async () => {
  const room = { width: 900, height: 100 };
  const draw = (text) => drawLabel([{ text, fontSize: 20 }], room);
  expect((await draw("<b>a</b>")).width).toBeGreaterThan((await draw("aaaaa")).width);
  expect((await draw("&amp;")).width).toBeGreaterThan((await draw("&&")).width);
  const { width, height, pixels } = await draw("</span>\0\ud800\uffff&".repeat(40));
  expect(width).toBeLessThanOrEqual(room.width);
  expect(height).toBeLessThanOrEqual(room.height);
  expect((await sharp(pixels, { raw: { width, height, channels: 4 } }).stats()).isOpaque).toBe(true);
});

test("the longest chapter fits the smallest video", async () => {
  const { window, both, nextPicture } = await openStudio();
  await window.screencast.start({ ...both, size: { width: 64, height: 64 } });
  const plain = await nextPicture();
  const options = { description: "W\n".repeat(250), ...LASTING };
  window.screencast.showChapter("W".repeat(500), options).catch(() => undefined);
  expect(lookAlike(await nextPicture(), plain)).toBe(false);
  await window.screencast.stop();
});

test("text that can't be drawn is left out, and stop() says so", async () => {
  const { window, both, nextPicture } = await openStudio();
  await window.screencast.start(both);
  await window.screencast.showActions({ cursor: "none", ...LASTING });
  drawLabel.mockRejectedValueOnce(new Error("No font."));
  await window.getByTestId("save").click();
  expect(lookAlike(await nextPicture(), await pictureOf(window.screenshot()))).toBe(true);
  await expect(window.screencast.stop()).rejects.toThrow("could not be drawn. Error: No font.");
});
