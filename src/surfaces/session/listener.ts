import { once } from "node:events";
import { createServer, type Server, type Socket } from "node:net";

import type { Lock } from "../../core/state/file-lock.js";
import { Channel, type FromSession, type ToSession } from "./channel.js";
import { Monitor } from "./monitor.js";
import { isToken, type Slot } from "./registry.js";
import type { Caller, Session } from "./session.js";

const HELLO_TIMEOUT = 10_000;
const MAX_HELLO_BYTES = 1_024;

type Link = Channel<ToSession, FromSession>;

/** Lets other processes of the same user reach a session, to run commands, answer its prompts and watch it. */
export class Listener {
  readonly #session: Session;
  readonly #monitor: Monitor;
  readonly #slot: Slot;
  readonly #lock: Lock;
  readonly #server: Server = createServer();
  readonly #links = new Set<Link>();

  /** It takes over the slot's lock. */
  constructor(session: Session, slot: Slot, lock: Lock) {
    this.#session = session;
    this.#monitor = new Monitor(session);
    this.#slot = slot;
    this.#lock = lock;
  }

  get hasCallers(): boolean {
    return this.#links.size > 0;
  }

  open(): Promise<void> {
    return this.#slot.register(async ({ address, token }) => {
      this.#server.on("connection", (socket) => void this.#serve(socket, token));
      await once(this.#server.listen(address), "listening");
    });
  }

  /** From here on, the next command starts a new session. Callers that are connected still get their replies. */
  withdraw(): void {
    if (this.#server.listening) {
      this.#server.close();
      this.#slot.clear();
      this.#lock.release();
    }
  }

  async #serve(socket: Socket, token: string): Promise<void> {
    const link: Link = new Channel(socket);
    const silence = setTimeout(() => socket.destroy(), HELLO_TIMEOUT);
    const limitHello = (): void => {
      if (socket.bytesRead > MAX_HELLO_BYTES) {
        socket.destroy();
      }
    };
    socket.on("data", limitHello);
    const hello = await link.receive();
    socket.off("data", limitHello);
    clearTimeout(silence);
    if (hello?.type !== "hello" || !isToken(hello.token, token) || !this.#server.listening) {
      link.close();
      return;
    }
    const { prompts } = this.#session;
    const gone = new AbortController();
    this.#links.add(link);
    link.send({ type: "welcome", prompts: prompts.all });
    for (let message = await link.receive(); message; message = await link.receive()) {
      if (message.type === "answer") {
        link.send({ type: "answered", wasOpen: prompts.answer(message.id, message.approval) });
      } else if (message.type === "oversee") {
        link.send({ type: "overseen", result: await this.#monitor.answer(message.request) });
      } else if (message.type === "run") {
        void this.#run(link, message, gone.signal);
      }
    }
    gone.abort();
    link.close();
    this.#links.delete(link);
  }

  async #run(
    link: Link,
    { invocation, cwd, pid, canAsk }: ToSession & { type: "run" },
    signal: AbortSignal,
  ): Promise<void> {
    const caller: Caller = {
      cwd,
      pid,
      canAsk,
      signal,
      report: (line) => link.send({ type: "progress", line }),
      onPrompt(prompt, closed) {
        link.send({ type: "prompt", prompt });
        closed.addEventListener("abort", () => link.send({ type: "promptClosed", id: prompt.id }));
      },
    };
    link.send({ type: "reply", reply: await this.#session.run(invocation, caller) });
  }
}
