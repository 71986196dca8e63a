import { setTimeout as sleep } from "node:timers/promises";

import type { Connection } from "../../api/connection.js";
import type { ScreencastFrame } from "../../api/screencast.js";
import { hasArea } from "../../base/geometry.js";
import type { Call } from "../../guard/call.js";
import type { Annotations } from "./annotations.js";
import { Camera } from "./camera.js";
import type { Encoding } from "./encoder.js";
import { FrameListener } from "./frame-listener.js";
import { Painter } from "./painter.js";
import { scaleToFit, type Size } from "./scene.js";
import type { Subject } from "./subjects.js";
import { Video } from "./video.js";

export const MIN_SIDE = 64;
export const MAX_SIDE = 4096;

/** For an app that has no window yet. */
const FALLBACK_SIZE: Size = { width: 1280, height: 720 };

const MAX_REST = 250;

export interface FilmingRequest extends Pick<Encoding, "codec" | "fps" | "quality"> {
  /** Absolute. */
  path?: string;
  size?: Size;
  onFrame?: (frame: ScreencastFrame) => unknown;
}

interface Parts {
  camera: Camera;
  painter: Painter;
  video: Video;
  size: Size;
}

/** One screencast from its start to its finished file. */
export class Filming {
  readonly path: string | undefined;
  hasEnded = false;

  readonly #subject: Subject;
  readonly #request: FilmingRequest;
  readonly #listener: FrameListener;
  readonly #stopping = new AbortController();
  #stoppedAt: number | undefined;
  #ended: Promise<{ error: unknown } | undefined> = Promise.resolve(undefined);

  constructor(subject: Subject, request: FilmingRequest) {
    this.path = request.path;
    this.#subject = subject;
    this.#request = request;
    this.#listener = new FrameListener(request.onFrame);
  }

  /** The first picture is taken in the caller's own call, which may ask the person. */
  async start(connection: Connection, call: Call, annotations: Annotations): Promise<void> {
    const opened = this.#open(connection, call, annotations);
    this.#ended = opened
      .then(
        (parts) => this.#run(parts),
        () => undefined,
      )
      .finally(() => (this.hasEnded = true));
    await opened;
  }

  /** Finishes the file, and gives what went wrong on the way. */
  stop(): Promise<{ error: unknown } | undefined> {
    this.#stoppedAt ??= performance.now();
    this.#stopping.abort();
    return this.#ended;
  }

  async #open(connection: Connection, call: Call, annotations: Annotations): Promise<Parts> {
    const { path, codec, fps, quality } = this.#request;
    const scene = await this.#subject.capture(call);
    const takenAt = performance.now();
    const camera = new Camera(connection, this.#subject, call);
    const area = scene?.area ?? this.#subject.area();
    const size = videoSize(this.#request.size ?? (hasArea(area) ? area : FALLBACK_SIZE));
    const painter = new Painter(size, annotations);
    annotations.forgetAction();
    const first = { pixels: await painter.paint(scene), takenAt, viewport: scene?.area ?? size };
    const container = /\.mov$/i.test(path ?? "") ? "mov" : "mp4";
    const video = new Video({ codec, container, size, fps, quality }, this.#listener, first);
    await video.open(call, path);
    return { camera, painter, video, size };
  }

  async #run(parts: Parts): Promise<{ error: unknown } | undefined> {
    const { camera, painter, video } = parts;
    const thrown = await this.#film(parts).catch((error: unknown) => error as Error);
    await video.finish(this.#stoppedAt ?? performance.now());
    await this.#listener.finish();
    const error = video.failure ?? thrown ?? camera.failure ?? painter.failure;
    return error ? { error } : this.#listener.failure;
  }

  async #film({ camera, painter, video, size }: Parts): Promise<undefined> {
    const { signal } = this.#stopping;
    const interval = 1000 / this.#request.fps;
    let rest = interval;
    while (await sleep(rest, true, { signal }).catch(() => false)) {
      if (video.failure || this.#subject.hasClosed()) {
        return undefined;
      }
      const startedAt = performance.now();
      // Frames are dropped by not being taken, so nothing queues and every encoded frame can be decoded.
      const shot = video.isBusy ? undefined : await camera.shoot(signal);
      const takenAt = performance.now();
      if (shot) {
        const scene = shot === "withheld" ? undefined : shot;
        video.add({ pixels: await painter.paint(scene), takenAt, viewport: scene?.area ?? size });
      }
      // Resting as long as the capture took leaves the app time for the script's own calls.
      rest = Math.max(startedAt + interval - performance.now(), Math.min(takenAt - startedAt, MAX_REST));
    }
    // A script stops right after its last action, which no frame has shown yet.
    const last = video.failure ? undefined : await camera.shootLast();
    if (last) {
      const takenAt = this.#stoppedAt ?? performance.now();
      video.add({ pixels: await painter.paint(last), takenAt, viewport: last.area });
    }
    return undefined;
  }
}

/** Both codecs need even sides. */
function videoSize(wanted: Size): Size {
  const scale = scaleToFit(wanted, { width: MAX_SIDE, height: MAX_SIDE });
  const fitted = (side: number): number => Math.max(MIN_SIDE, 2 * Math.ceil(Math.round(side * scale) / 2));
  return { width: fitted(wanted.width), height: fitted(wanted.height) };
}
