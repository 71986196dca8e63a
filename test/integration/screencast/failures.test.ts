import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";

import { Encoder } from "../../../src/core/features/screencast/encoder.js";
import { errors } from "../../../src/index.js";
import { builtEntry } from "../../unit/built-package.js";
import { counting, isRunning, openStudio, PATIENT, picturesOfFile, picturesOfStream } from "./studio.js";
import { probe, scratchFolder, wrapFfmpeg } from "./studio.js";

/** Waits until the recording has asked that many more times whether the encoder can take a frame. */
async function moreTicks(count) {
  const asked = vi.spyOn(Encoder.prototype, "isBusy", "get");
  await vi.waitUntil(() => asked.mock.calls.length >= count, PATIENT);
  asked.mockRestore();
}

test("an ffmpeg without the encoder fails the start, and leaves the file alone", async () => {
  wrapFfmpeg('exec "$real" "${@/libx265/libmissing}"');
  const { window, path } = await openStudio();
  writeFileSync(path, "old");
  await expect(window.screencast.start({ path, codec: "hevc" })).rejects.toMatchObject({
    code: "actionNotSupported",
    message: expect.stringMatching(/with libx265[^]*libmissing/),
  });
  expect(readFileSync(path, "utf8")).toBe("old");
});

test("an ffmpeg that dies before its first frame fails the start, and leaves the file alone", async () => {
  // The file's header comes through, and only a part of the first frame.
  wrapFfmpeg('"$real" "$@" | dd bs=1 count=900 status=none; exit 1');
  const { window, path } = await openStudio();
  writeFileSync(path, "old");
  await expect(window.screencast.start({ path })).rejects.toMatchObject({ code: "backendFailed" });
  expect(readFileSync(path, "utf8")).toBe("old");
});

test("a folder in the file's place fails the start, and nothing is left beside it", async () => {
  const { window, path } = await openStudio();
  mkdirSync(path);
  await expect(window.screencast.start({ path })).rejects.toThrow("EISDIR");
  expect(readdirSync(dirname(path))).toEqual(["video.mp4"]);
});

test("a file that can't be written fails the start, and ends ffmpeg", async () => {
  const ffmpegPid = wrapFfmpeg();
  const { window, path } = await openStudio();
  writeFileSync(path, "");
  await expect(window.screencast.start({ path: join(path, "inside.mp4") })).rejects.toThrow("EEXIST");
  await vi.waitUntil(() => !isRunning(ffmpegPid()), PATIENT);
});

test("stop() tells that ffmpeg died, and what was recorded plays", async () => {
  const ffmpegPid = wrapFfmpeg();
  const { window, path, frames, both } = await openStudio();
  await window.screencast.start(both);
  await vi.waitUntil(() => frames.length > 2, PATIENT);
  process.kill(ffmpegPid(), "SIGKILL");
  await expect(window.screencast.stop()).rejects.toMatchObject({
    code: "backendFailed",
    message: expect.stringContaining("SIGKILL"),
  });
  expect(picturesOfFile(path)).toHaveLength(frames.length);
  await window.screencast.stop();
});

test.for([
  ["a capture that failed once", new errors.BackendFailedError("The host crashed."), 1, "backendFailed"],
  ["an app that stays busy", new errors.AppUnresponsiveError("Busy."), Infinity, "appUnresponsive"],
  ["nothing of an app that was busy for a while", new errors.AppUnresponsiveError("Busy."), 2, undefined],
])("stop() finishes the file and reports %s", async ([, error, times, code]) => {
  let calls = 0;
  const overrides = (real) => ({
    capture: (...values) =>
      ++calls > 1 && calls <= 1 + times ? Promise.reject(error) : real.capture(...values),
  });
  const { window, path, frames, both } = await openStudio({ overrides });
  await window.screencast.start(both);
  await vi.waitUntil(() => calls > 6, PATIENT);
  expect(await window.screencast.stop().catch((thrown) => thrown.code)).toBe(code);
  expect(picturesOfFile(path)).toHaveLength(frames.length + 1);
});

test("an onFrame that throws is dropped, the file goes on, and stop() has the error", async () => {
  const captures = counting("capture");
  const { window, path } = await openStudio({ overrides: captures.overrides });
  const onFrame = vi.fn(() => Promise.reject(new Error("The socket closed.")));
  await window.screencast.start({ path, onFrame });
  await captures.more(6);
  await expect(window.screencast.stop()).rejects.toThrow("The socket closed.");
  expect(onFrame).toHaveBeenCalledOnce();
  expect(picturesOfFile(path).length).toBeGreaterThan(5);
});

test("onFrame can stop the recording", async () => {
  const { window, path } = await openStudio();
  await new Promise((resolve) => {
    void window.screencast.start({ path, onFrame: () => window.screencast.stop().then(resolve) });
  });
  expect(probe(path).codec_name).toBe("h264");
});

test.for(["encoder", "onFrame"])(
  "nothing piles up behind a stalled %s, and the video keeps time",
  async (slow) => {
    const ffmpegPid = wrapFfmpeg();
    const captures = counting("capture");
    const { window, path, frames, both } = await openStudio({ overrides: captures.overrides });
    let stall;
    let goOn = () => process.kill(ffmpegPid(), "SIGCONT");
    await window.screencast.start({ ...both, onFrame: (frame) => frames.push(frame) && stall });
    if (slow === "encoder") {
      process.kill(ffmpegPid(), "SIGSTOP");
    } else {
      stall = new Promise((resolve) => (goOn = resolve));
    }
    const before = captures.calls;
    await moreTicks(50);
    const taken = captures.calls - before;
    const stoppedAt = Date.now();
    const stopped = window.screencast.stop();
    goOn();
    await stopped;
    // Only what ffmpeg's own queues hold.
    expect(taken).toBeLessThan(25);
    expect(probe(path).seconds).toBeCloseTo((stoppedAt - frames[0].timestamp) / 1000, 0);
    expect(picturesOfStream(frames)).toHaveLength(frames.length);
  },
);

/** Runs the lines in a script of its own, which has `app` and `window`. `limits` is a shell command that goes first. */
function runRecorder(folder, lines, limits = ":") {
  const script = `
    import { connect } from ${JSON.stringify(pathToFileURL(builtEntry("index")))};
    import { VirtualDesktop } from ${JSON.stringify(pathToFileURL(builtEntry("testing")))};
    const desktop = new VirtualDesktop();
    desktop.addApp({ name: "Notes", id: "com.example.notes", windows: [{ title: "Shopping" }] });
    const computer = await connect({ backend: desktop.backend(), stateDir: ${JSON.stringify(scratchFolder())} });
    const app = await computer.app("Notes");
    const window = await app.firstWindow();
    ${lines}
  `;
  const node = [process.execPath, "--input-type=module", "--eval", script];
  const recorder = spawn("bash", ["-c", `${limits}; exec "$@"`, "bash", ...node], { cwd: folder });
  onTestFinished(() => void recorder.kill("SIGKILL"));
  return recorder;
}

test("a recorder that is killed leaves a file that plays, and no ffmpeg", async () => {
  const ffmpegPid = wrapFfmpeg();
  const folder = scratchFolder();
  const path = join(folder, "video.mp4");
  const recorder = runRecorder(
    folder,
    `let count = 0;
    await app.screencast.start({ path: "video.mp4", onFrame: () => ++count === 5 && console.log("five") });`,
  );
  await once(recorder.stdout, "data");
  recorder.kill("SIGKILL");
  await vi.waitUntil(() => !isRunning(ffmpegPid()), PATIENT);
  expect(picturesOfFile(path).length).toBeGreaterThanOrEqual(5);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("the file plays if the recorder is killed as soon as it has started", async () => {
  const folder = scratchFolder();
  const lines = `await window.screencast.start({ path: "video.mp4" }); process.kill(process.pid, "SIGKILL");`;
  await once(runRecorder(folder, lines), "exit");
  expect(picturesOfFile(join(folder, "video.mp4")).length).toBeGreaterThan(0);
});

test("a disk without room for the first frame fails the start, and leaves the file alone", async () => {
  const folder = scratchFolder();
  const path = join(folder, "video.mp4");
  writeFileSync(path, "old");
  const lines = `console.log(await window.screencast.start({ path: "video.mp4" }).catch(({ code }) => code));`;
  // No file may pass 1 KiB, which holds the header alone.
  const [output] = await once(runRecorder(folder, lines, "ulimit -f 1").stdout, "data");
  expect(String(output).trim()).toBe("EFBIG");
  expect(readFileSync(path, "utf8")).toBe("old");
  expect(readdirSync(folder)).toEqual(["video.mp4"]);
});
