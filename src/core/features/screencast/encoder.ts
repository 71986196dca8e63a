import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { dirname } from "node:path";

import { ActionNotSupportedError, type AxwrightError, BackendFailedError } from "../../base/errors.js";
import type { Codec } from "./access-units.js";
import { type Fragment, fragmentsOf } from "./fragments.js";
import { frameHeader, streamHeader } from "./matroska.js";
import type { Size } from "./scene.js";

const MAX_COMPLAINT_LENGTH = 1_000;
const KEY_FRAME_SECONDS = 2;

/** The rate factors that quality 0 and quality 100 stand for. */
const RATE_FACTORS = { worst: 51, best: 16 };

const ENCODERS = {
  h264: { name: "libx264", options: [] },
  // Apple's players take HEVC only under this tag.
  hevc: { name: "libx265", options: ["-tag:v", "hvc1", "-x265-params", "log-level=error:open-gop=0"] },
} as const;

export interface Encoding {
  codec: Codec;
  container: "mp4" | "mov";
  size: Size;
  fps: number;
  quality: number;
}

/** One ffmpeg process. It gets only pipes, so it sees no path or text, and ends when this process does. */
export class Encoder {
  readonly #encoding: Encoding;
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #ended: Promise<number | string | null>;
  #spawnError: Error | undefined;
  #complaint = "";

  constructor(encoding: Encoding) {
    this.#encoding = encoding;
    this.#process = spawnFfmpeg(encoding);
    this.#process.on("error", (error) => (this.#spawnError = error));
    this.#ended = new Promise((resolve) =>
      this.#process.on("close", (code, signal) => resolve(signal ?? code)),
    );
    this.#process.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#complaint = (this.#complaint + text).slice(-MAX_COMPLAINT_LENGTH);
    });
    // A broken pipe means that ffmpeg has ended, and its exit says why.
    this.#process.stdin.on("error", () => undefined);
    this.#process.stdin.write(streamHeader(encoding.size, encoding.fps));
  }

  /** Whether ffmpeg has yet to take the last frame. */
  get isBusy(): boolean {
    return this.#process.stdin.writableLength > 0;
  }

  /** `time` is in whole milliseconds, and must rise. */
  write(pixels: Uint8Array, time: number): void {
    this.#process.stdin.write(frameHeader(time, pixels.length));
    this.#process.stdin.write(pixels);
  }

  end(): void {
    this.#process.stdin.end();
  }

  kill(): void {
    this.#process.kill("SIGKILL");
    this.#process.stdin.destroy();
    this.#process.stdout.destroy();
    this.#process.stderr.destroy();
  }

  /** The header, then one fragment for each frame. It throws if ffmpeg ends before {@link end}, or fails. */
  async *fragments(): AsyncGenerator<Fragment> {
    let hasBegun = false;
    for await (const fragment of fragmentsOf(this.#process.stdout)) {
      hasBegun = true;
      yield fragment;
    }
    const exit = await this.#ended;
    if (!hasBegun) {
      throw this.#startError();
    }
    if (exit !== 0 || !this.#process.stdin.writableEnded) {
      throw new BackendFailedError(`ffmpeg ended the screencast with ${String(exit)}.${this.#lastWords()}`);
    }
  }

  #startError(): AxwrightError {
    const { codec } = this.#encoding;
    if (this.#spawnError) {
      return cannotRunError(codec, this.#spawnError);
    }
    return new ActionNotSupportedError(
      `ffmpeg could not start to encode. ${needsOf(codec)}${this.#lastWords()}`,
    );
  }

  #lastWords(): string {
    const complaint = this.#complaint.trim();
    return complaint && ` It said:\n${complaint}`;
  }
}

function spawnFfmpeg(encoding: Encoding): ChildProcessWithoutNullStreams {
  try {
    return spawn("ffmpeg", argumentsFor(encoding), {
      // Windows would prefer an ffmpeg.exe that lies in the working folder.
      cwd: dirname(process.execPath),
      // Control+C must reach only the script, which may want to finish the file.
      detached: true,
      windowsHide: true,
    });
  } catch (error) {
    // Node reports only the commonest failures by an event.
    throw cannotRunError(encoding.codec, error as Error);
  }
}

function cannotRunError(codec: Codec, cause: Error): AxwrightError {
  return new ActionNotSupportedError(`ffmpeg could not be run (${cause.message}). ${needsOf(codec)}`);
}

function needsOf(codec: Codec): string {
  return `A screencast needs ffmpeg 5.1 or later on the PATH, with ${ENCODERS[codec].name}.`;
}

function argumentsFor({ codec, container, fps, quality }: Encoding): string[] {
  const { worst, best } = RATE_FACTORS;
  const rateFactor = Math.round(worst - ((worst - best) * quality) / 100);
  return [
    ["-hide_banner", "-loglevel", "error"],
    // The header says all there is to know, so ffmpeg need not collect frames first.
    ["-probesize", "32", "-analyzeduration", "0", "-fpsprobesize", "0", "-f", "matroska", "-i", "pipe:0"],
    // Each frame comes out once, in order and with its own time.
    ["-fps_mode", "passthrough", "-enc_time_base", "1:1000"],
    ["-c:v", ENCODERS[codec].name, ...ENCODERS[codec].options],
    ["-preset", "veryfast", "-tune", "zerolatency", "-crf", String(rateFactor)],
    ["-g", String(Math.ceil(fps * KEY_FRAME_SECONDS))],
    ["-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv420p"],
    ["-movflags", "empty_moov+frag_every_frame+default_base_moof+skip_trailer", "-flush_packets", "1"],
    ["-f", container, "pipe:1"],
  ].flat();
}
