import type { ScreencastFrame } from "../../api/screencast.js";

/** How long the end of a screencast waits for the callback, which may itself be waiting for that end. */
const LAST_FRAMES_WAIT = 2_000;

/** Gives frames to `onFrame` one at a time. None is left out, since each needs those before it to be decoded. */
export class FrameListener {
  failure: { error: unknown } | undefined;
  #onFrame: ((frame: ScreencastFrame) => unknown) | undefined;
  #delivered: Promise<void> = Promise.resolve();
  #waiting = 0;

  constructor(onFrame: ((frame: ScreencastFrame) => unknown) | undefined) {
    this.#onFrame = onFrame;
  }

  get isListening(): boolean {
    return this.#onFrame !== undefined;
  }

  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  deliver(frame: ScreencastFrame): void {
    this.#waiting += 1;
    this.#delivered = this.#delivered.then(() => this.#call(frame));
  }

  async finish(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const waited = new Promise((resolve) => (timer = setTimeout(resolve, LAST_FRAMES_WAIT)));
    await Promise.race([this.#delivered, waited]);
    clearTimeout(timer);
    this.#onFrame = undefined;
  }

  async #call(frame: ScreencastFrame): Promise<void> {
    try {
      await this.#onFrame?.call(undefined, frame);
    } catch (error) {
      this.failure = { error };
      this.#onFrame = undefined;
    }
    this.#waiting -= 1;
  }
}
