import koffi from "koffi";
import { BackendFailedError } from "../../../core/base/errors.js";
import * as screen from "../ffi/areas/screen.js";
import type { Pointer } from "../ffi/declarations.js";
import { encodeStruct, nativeType } from "../ffi/memory.js";
import type { Hwnd } from "../hwnd.js";
import { screenUser32 } from "./libraries.js";

export type Change = "appeared" | "vanished" | "moved";

const CHANGE_OF_EVENT = new Map<number, Change>([
  [screen.EVENT_OBJECT_SHOW, "appeared"],
  [screen.EVENT_OBJECT_UNCLOAKED, "appeared"],
  [screen.EVENT_SYSTEM_FOREGROUND, "appeared"],
  [screen.EVENT_OBJECT_HIDE, "vanished"],
  [screen.EVENT_OBJECT_CLOAKED, "vanished"],
  [screen.EVENT_OBJECT_LOCATIONCHANGE, "moved"],
]);

/**
 * Records what happens to any window while it lives. Comparing two lists would miss a window that came and went
 * between them. The system queues the events, so no app waits for this thread.
 */
export class ChangeLog implements Disposable {
  readonly #changes = new Map<Hwnd, Set<Change>>();
  readonly #callback: Pointer;
  readonly #hooks: (Pointer | null)[];

  constructor() {
    const onEvent = (_hook: Pointer, event: number, window: Hwnd | null, object: number): void => {
      const change = CHANGE_OF_EVENT.get(event);
      if (change !== undefined && window !== null && object === screen.OBJID_WINDOW) {
        this.add(window, change);
      }
    };
    this.#callback = koffi.register(onEvent, nativeType("WINEVENTPROC"));
    this.#hooks = [...CHANGE_OF_EVENT.keys()].map((event) =>
      screenUser32.SetWinEventHook(event, event, null, this.#callback, 0, 0, screen.WINEVENT_OUTOFCONTEXT),
    );
    if (this.#hooks.includes(null)) {
      this[Symbol.dispose]();
      throw new BackendFailedError("Windows refused to report window changes, which a screenshot relies on.");
    }
  }

  add(window: Hwnd, change: Change): void {
    this.#changes.set(window, (this.#changes.get(window) ?? new Set<Change>()).add(change));
  }

  read(): ReadonlyMap<Hwnd, ReadonlySet<Change>> {
    // Looking at the queue is what makes the system deliver the events.
    screenUser32.PeekMessageW(encodeStruct("MSG"), null, 0, 0, screen.PM_NOREMOVE);
    return this.#changes;
  }

  [Symbol.dispose](): void {
    for (const hook of this.#hooks.filter((each) => each !== null)) {
      screenUser32.UnhookWinEvent(hook);
    }
    // Nothing may be left in the queue for a callback that is gone.
    this.read();
    koffi.unregister(this.#callback);
  }
}
