import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";

import { openKernel } from "../../unit/kernel/setup.js";
import { PATIENT, picturesOfFile } from "./studio.js";

test("a recording continues across js calls, without the onFrame of the call that started it", async () => {
  const { cwd, resultOf } = await openKernel();
  const path = join(cwd, "video.mp4");
  const first = await resultOf(`
    const frames = [];
    const recording = await window.screencast.start({
      path: ${JSON.stringify(path)},
      onFrame: async (frame) => {
        frames.push(frame);
        // The call ends while this one is under way.
        await sleep(frames.length === 3 ? 600_000 : 0);
      },
    });
    await window.screencast.showActions();
    while (frames.length < 3) await sleep(20);
    [frames[0].keyFrame, frames[0].data.readUInt32BE(0)];
  `);
  expect(first).toEqual([true, 1]);

  for (let round = 0; round < 5; round += 1) {
    const { size } = statSync(path);
    await resultOf(`await body.fill("round ${round}")`);
    await vi.waitUntil(() => statSync(path).size > size, PATIENT);
  }
  expect(await resultOf("await recording.dispose(); frames.length")).toBe(3);
  expect(picturesOfFile(path).length).toBeGreaterThan(7);
});
