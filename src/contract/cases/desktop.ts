import assert from "node:assert/strict";
import type { Rect } from "../../core/base/geometry.js";
import type { ContractCase, Trial } from "../trial.js";

const CLIPBOARD_TEXT = "Zoë 保存 👍🏽";

function assertPngSize(png: Buffer, { width, height }: Rect): void {
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [Math.round(width), Math.round(height)]);
}

/** Checks that a picture of the status text stays the same until Apply changes that text. */
async function expectPictureOfStatus(trial: Trial, capture: (box: Rect) => Promise<Buffer>): Promise<void> {
  const box = await trial.boxOf(trial.window.getByText("Ready", { exact: true }));
  let before = await capture(box);
  const hasChanged = async (): Promise<boolean> => !(await capture(box)).equals(before);
  await trial.eventually(async () => {
    before = await capture(box);
    return hasChanged();
  }, false);
  await trial.drain();
  await trial.eventually(hasChanged, true);
}

export const DESKTOP_CASES: ContractCase[] = [
  {
    name: "a window's screenshot has its size and shows its present state",
    needs: ["capture"],
    async run(trial) {
      assertPngSize(await trial.window.screenshot(), await trial.window.bounds());
      await expectPictureOfStatus(trial, (clip) => trial.window.screenshot({ clip }));
    },
  },
  {
    name: "a screenshot of the screen shows the window where it is",
    needs: ["displayCapture", "displays"],
    async run(trial) {
      for (const display of await trial.computer.displays()) {
        assertPngSize(await display.screenshot(), display.bounds());
      }
      await trial.window.bringToFrontForUser();
      const { x, y } = await trial.window.bounds();
      await expectPictureOfStatus(trial, (box) =>
        trial.computer.screenshot({ clip: { ...box, x: x + box.x, y: y + box.y } }),
      );
    },
  },
  {
    name: "the app can paste what was written to the clipboard",
    needs: ["clipboard", "keyboard"],
    async run(trial) {
      await trial.computer.clipboard.write({ text: CLIPBOARD_TEXT });
      await trial.control("textbox", "Name").press("ControlOrMeta+v");
      await trial.expectLastReport("name", CLIPBOARD_TEXT);
    },
  },
  {
    name: "what the app copies can be read from the clipboard",
    needs: ["clipboard", "keyboard"],
    async run(trial) {
      await trial.computer.clipboard.write({ text: "earlier" });
      await trial.control("textbox", "Notes").selectText();
      await trial.control("textbox", "Notes").press("ControlOrMeta+c");
      await trial.eventually(async () => (await trial.computer.clipboard.read()).text, "first line");
    },
  },
];
