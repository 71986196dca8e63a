import type { OverlayRequest } from "../../core/base/backend.js";
import type { Point } from "../../core/base/geometry.js";
import { Follower, type Marker } from "./follower.js";

/** What an Electron utility process has in place of its own `message` event. It ends with its parent. */
interface ParentPort {
  on(event: "message", listener: (event: { data: string }) => void): void;
}

/** Makes this process follow its parent's requests, and end with it. Those that came earlier have been queued. */
export function serveCursor<Anchor extends { origin: Point }>(marker: Marker<Anchor>): void {
  const follower = new Follower(marker);
  const receive = (text: string): void => follower.follow(JSON.parse(text) as OverlayRequest);
  const { parentPort } = process as { parentPort?: ParentPort };
  if (parentPort !== undefined) {
    parentPort.on("message", ({ data }) => receive(data));
  } else if (process.connected) {
    process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
    process.on("message", receive);
  }
}
