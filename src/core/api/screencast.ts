import type { WaitOptions } from "./options.js";

/** One encoded frame of a screencast. */
export interface ScreencastFrame {
  /** One H.264 or HEVC access unit, with start codes (Annex B). */
  data: Buffer;
  /** When it was captured, in milliseconds since the epoch. */
  timestamp: number;
  /** Whether a decoder can start here. Such a frame carries the parameter sets. */
  keyFrame: boolean;
  /** The width of what was captured, before it was fitted into the video. */
  viewportWidth: number;
  /** Its height. */
  viewportHeight: number;
}

/** Options of {@link Screencast.start}. It needs `path`, `onFrame` or both. */
export interface ScreencastOptions extends WaitOptions {
  /** An `.mp4` or `.mov` file, which is replaced. */
  path?: string;
  /** Gets each encoded frame. While its promise is pending, no new frame is captured. */
  onFrame?: (frame: ScreencastFrame) => unknown;
  /** `h264` by default. */
  codec?: "h264" | "hevc";
  /** The video's size, 64 to 4096 a side. By default that of what is recorded, at the start. */
  size?: {
    /** In pixels. */
    width: number;
    /** In pixels. */
    height: number;
  };
  /** The most frames a second, from 1 to 60. 10 by default. */
  fps?: number;
  /** From 0 to 100. 80 by default. */
  quality?: number;
}

/**
 * Records an app, a window or a display, through the `ffmpeg` on the PATH.
 *
 * @example
 * ```ts
 * await using recording = await app.screencast.start({ path: "run.mp4" });
 * await app.screencast.showActions();
 * ```
 */
export interface Screencast {
  /**
   * Starts to record. Disposing of the result does what {@link stop} does.
   *
   * @example
   * ```ts
   * await window.screencast.start({ path: "note.mp4" });
   * await window.getByRole("textbox").fill("oat milk");
   * await window.screencast.stop();
   * ```
   */
  start(options: ScreencastOptions): Promise<
    AsyncDisposable & {
      /** Stops the recording, for code without `await using`. */
      dispose(): Promise<void>;
    }
  >;

  /** Ends the recording, if there is one, and finishes the file. Then it throws what went wrong on the way. */
  stop(): Promise<void>;

  /** Draws a title over the blurred frames for `duration`, 2 s by default, and resolves after that. */
  showChapter(title: string, options?: { description?: string; duration?: number }): Promise<void>;

  /**
   * Draws each action's method and target into the frames, and never its text or keys. Disposing of the result does
   * what {@link hideActions} does.
   */
  showActions(options?: {
    /** Whether an arrow marks the target. `pointer` by default. */
    cursor?: "none" | "pointer";
    /** How long each action shows. 500 ms by default. */
    duration?: number;
    /** In pixels, from 6 to 200. 24 by default. */
    fontSize?: number;
    /** `top-right` by default. */
    position?: "top-left" | "top" | "top-right" | "bottom-left" | "bottom" | "bottom-right";
  }): Promise<
    AsyncDisposable & {
      /** Hides the actions, for code without `await using`. */
      dispose(): Promise<void>;
    }
  >;

  /** Ends what {@link showActions} began. */
  hideActions(): Promise<void>;
}
