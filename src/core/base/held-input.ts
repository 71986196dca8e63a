import type { Delivery, WindowInfo } from "./backend-data.js";
import type { InputRequest, WindowAddress } from "./backend.js";
import type { Point } from "./geometry.js";
import { type InputEvent, MODIFIERS, type MouseButton } from "./input-events.js";

/** Where input goes. */
type Destination = Omit<InputRequest, "events">;

type Press = { destination: Destination } & ({ key: string } | { button: MouseButton; point: Point });

/** Knows which keys and buttons may be down, and what releases them. In doubt it counts one as down. */
export class HeldInput {
  /** In the order of pressing. */
  readonly #down = new Map<string, Press>();
  readonly #inFlight = new Set<InputRequest>();
  readonly #windowsByPid = new Map<number, WindowInfo[]>();

  /** Window positions let a real button be released even when its window is no longer in front or its app hangs. */
  noteWindows(pid: number, windows: WindowInfo[]): void {
    this.#windowsByPid.set(pid, windows);
  }

  forgetApp(pid: number): void {
    this.#windowsByPid.delete(pid);
    for (const [name, press] of this.#down) {
      if (press.destination.target?.pid === pid) {
        this.#down.delete(name);
      }
    }
  }

  begin(request: InputRequest): void {
    this.#inFlight.add(request);
  }

  /** `unknown` stands for any request that may have stopped part of the way. */
  finish(request: InputRequest, delivery: Delivery): void {
    this.#inFlight.delete(request);
    if (delivery !== "notSent") {
      this.#apply(this.#down, request, delivery === "sent");
    }
  }

  clear(): void {
    this.#down.clear();
  }

  /** The requests that release everything, the latest press first. */
  releases(): InputRequest[] {
    const down = new Map(this.#down);
    for (const request of this.#inFlight) {
      this.#apply(down, request, false);
    }
    const presses = [...down.values()];
    const requests = new Map<string, InputRequest>();
    for (let press = presses.pop(); press !== undefined; press = presses.pop()) {
      const name = JSON.stringify(press.destination);
      const request = requests.get(name) ?? { ...press.destination, events: [] };
      request.events.push(releaseOf(press, presses));
      requests.set(name, request);
    }
    return [...requests.values()];
  }

  #apply(down: Map<string, Press>, { route, target, events }: InputRequest, complete: boolean): void {
    const device = deviceOf({ route, target });
    for (const event of events) {
      if (event.type === "keyDown") {
        const destination = route === "real" ? { route } : { route, target };
        down.set(`${device} key ${event.key}`, { destination, key: event.key });
      } else if (event.type === "keyUp" && complete) {
        down.delete(`${device} key ${event.key}`);
      } else if (event.type === "pointerUp" && complete) {
        down.delete(`${device} button ${event.button}`);
      } else if (event.type === "pointerDown" || event.type === "pointerMove") {
        // A button goes up where the pointer last was, so that the release doesn't drag any further.
        const buttons =
          event.type === "pointerMove"
            ? event.buttons.filter((button) => down.has(`${device} button ${button}`))
            : [event.button];
        for (const button of buttons) {
          down.set(`${device} button ${button}`, { ...this.#locate(route, target, event.point), button });
        }
      }
    }
  }

  #locate(
    route: InputRequest["route"],
    target: WindowAddress | undefined,
    point: Point,
  ): { destination: Destination; point: Point } {
    const window = target && this.#windowsByPid.get(target.pid)?.find(({ id }) => id === target.window);
    if (route === "real" && window !== undefined) {
      return {
        destination: { route },
        point: { x: window.bounds.x + point.x, y: window.bounds.y + point.y },
      };
    }
    return { destination: { route, target }, point };
  }
}

/** Real input shares the system's one keyboard and mouse, while addressed input has a state in each app. */
function deviceOf({ route, target }: Destination): string {
  return route === "real" ? "system" : `app ${String(target?.pid)}`;
}

function releaseOf(press: Press, stillDown: Press[]): InputEvent {
  const device = deviceOf(press.destination);
  const modifiers = MODIFIERS.filter((modifier) =>
    stillDown.some(
      (other) => "key" in other && other.key === modifier && deviceOf(other.destination) === device,
    ),
  );
  return "key" in press
    ? { type: "keyUp", key: press.key, modifiers }
    : { type: "pointerUp", button: press.button, point: press.point, clickCount: 1, modifiers };
}
