import { resolve } from "node:path";

import * as z from "zod";

import type { Connection, Runner } from "../../api/connection.js";
import * as schemas from "../../api/schemas.js";
import type { Screencast as PublicScreencast, ScreencastOptions } from "../../api/screencast.js";
import { runCall } from "../../api/targets.js";
import { checked, checkedOptions } from "../../base/validation.js";
import type { ActionStyle } from "./annotations.js";
import { MAX_SIDE, MIN_SIDE } from "./filming.js";
import type { Screencasts } from "./screencasts.js";
import type { Subject } from "./subjects.js";

const MAX_FPS = 60;
const MAX_CHAPTER_LENGTH = 500;

const side = z.int().min(MIN_SIDE).max(MAX_SIDE);
const startOptions = schemas.wait
  .extend({
    path: z
      .string()
      .regex(/\.(mp4|mov)$/i, { error: "expected a file name that ends in .mp4 or .mov" })
      .optional(),
    onFrame: schemas.callback.optional(),
    codec: z.enum(["h264", "hevc"]).default("h264"),
    size: z.strictObject({ width: side, height: side }).optional(),
    fps: z.number().min(1).max(MAX_FPS).default(10),
    quality: z.number().min(0).max(100).default(80),
  })
  .refine(({ path, onFrame }) => path !== undefined || onFrame !== undefined, {
    error: "expected a path, an onFrame or both",
  });

const chapterText = z.string().max(MAX_CHAPTER_LENGTH);
const chapterTitle = chapterText.regex(/[\p{L}\p{N}\p{P}\p{S}]/u, { error: "expected some text" });
const chapterOptions = z.strictObject({
  description: chapterText.optional(),
  duration: schemas.duration.default(2_000),
});

const actionStyle = z.strictObject({
  cursor: z.enum(["none", "pointer"]).default("pointer"),
  duration: schemas.duration.default(500),
  fontSize: z.int().min(6).max(200).default(24),
  position: z
    .enum(["top-left", "top", "top-right", "bottom-left", "bottom", "bottom-right"])
    .default("top-right"),
});

type Disposer = AsyncDisposable & { dispose(): Promise<void> };

export class Screencast implements PublicScreencast {
  readonly #connection: Connection;
  readonly #screencasts: Screencasts;
  readonly #runner: Runner;
  readonly #subject: Subject;

  constructor(connection: Connection, screencasts: Screencasts, subject: Subject, runner: Runner) {
    this.#screencasts = screencasts;
    this.#connection = connection;
    this.#runner = runner;
    this.#subject = subject;
  }

  start(options: ScreencastOptions): Promise<Disposer> {
    const screencasts = this.#screencasts;
    return runCall(this.#runner, this.#titleOf("start"), startOptions, options, async (call, valid) => {
      const path = valid.path && resolve(valid.path);
      const request = { ...valid, path, onFrame: options.onFrame };
      const filming = await screencasts.start(call, this.#subject, request);
      return disposable(() => screencasts.stop(this.#subject, filming));
    });
  }

  stop(): Promise<void> {
    return this.#screencasts.stop(this.#subject);
  }

  async showChapter(title: string, options?: { description?: string; duration?: number }): Promise<void> {
    const { description, duration } = checkedOptions(chapterOptions, options);
    const chapter = { title: checked(chapterTitle, title, "title"), description };
    const annotations = this.#screencasts.annotationsOf(this.#subject);
    const runner = this.#connection.runnerOf("control");
    await runner.run(this.#titleOf("showChapter"), { timeout: 0 }, async (call) => {
      annotations.chapter = chapter;
      try {
        await call.sleep(duration);
      } finally {
        if (annotations.chapter === chapter) {
          annotations.chapter = undefined;
        }
      }
    });
  }

  async showActions(options?: Partial<ActionStyle>): Promise<Disposer> {
    await this.#setActionStyle(checkedOptions(actionStyle, options));
    return disposable(() => this.hideActions());
  }

  hideActions(): Promise<void> {
    return this.#setActionStyle(undefined);
  }

  #setActionStyle(style: ActionStyle | undefined): Promise<void> {
    this.#screencasts.annotationsOf(this.#subject).showActions(style);
    return Promise.resolve();
  }

  #titleOf(method: string): string {
    return `${this.#subject.kind}.screencast.${method}`;
  }
}

function disposable(dispose: () => Promise<void>): Disposer {
  return { dispose, [Symbol.asyncDispose]: dispose };
}
