import { recordWindow } from "../../../src/core/features/tree-recording.js";
import { VirtualDesktop } from "../../../src/testing.js";
import { connectTo } from "../api/desktop.js";

export async function open(recording) {
  const desktop = new VirtualDesktop({ platform: recording.platform });
  desktop.addRecording(recording);
  const app = await (await connectTo(desktop)).app(recording.app);
  return app.window({ title: recording.window.title, exact: true });
}

/** Records the window, and opens the recording by way of its JSON. */
export async function replay(window, options?) {
  const json = JSON.stringify(await recordWindow(window, options));
  return { json, copy: await open(JSON.parse(json)) };
}

export const snapshotOf = (window) => window.ariaSnapshot({ refs: false });
