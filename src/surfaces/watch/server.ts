// The panel's HTTP side: who may ask, and what a request may hold.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import * as z from "zod";

import { InvalidArgumentError } from "../../core/base/errors.js";
import { reasonOf } from "../../core/state/file-errors.js";
import { isToken } from "../session/registry.js";
import type { PanelRequest } from "./messages.js";
import type { Panel } from "./panel.js";

const MAX_BODY_BYTES = 100_000;

const FILES: ReadonlyMap<string, [file: string, type: string]> = new Map([
  ["", ["index.html", "text/html"]],
  ["page.css", ["page.css", "text/css"]],
  ["main.js", ["main.js", "text/javascript"]],
]);

/** In a frame the page would lose the title that protects it, and a referrer would give away its token. */
const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

const session = z.string();

const panelRequest: z.ZodType<PanelRequest> = z.union([
  z.object({ type: z.enum(["state", "emergencyStop", "clearStop", "cancelGoal"]) }),
  z.object({
    type: z.literal("oversee"),
    session,
    request: z.union([
      z.object({ wish: z.enum(["frame", "pause", "resume", "stop", "focus"]) }),
      z.object({ wish: z.literal("inspect"), x: z.number(), y: z.number() }),
    ]),
  }),
  z.object({
    type: z.literal("answer"),
    session,
    id: z.string(),
    answer: z.enum(["once", "session", "always", "deny"]),
  }),
  z.object({ type: z.literal("runGoal"), goal: z.string(), app: z.string().optional() }),
  z.object({ type: z.literal("resumeGoal"), inputs: z.record(z.string(), z.string()) }),
]);

interface Response {
  status: number;
  type: string;
  body: string | Buffer;
}

function refused(status: number, body: string): Response {
  return { status, type: "text/plain", body };
}

/** A site that has pointed its own name at 127.0.0.1 fails by its Host, and any other by its Origin. */
function isOwnPage({ headers: { host, origin }, method, socket }: IncomingMessage): boolean {
  const hosts = ["127.0.0.1", "localhost"].map(
    (name) => new URL(`http://${name}:${socket.localPort ?? 0}`).host,
  );
  return (
    hosts.includes(host ?? "") &&
    (origin === undefined ? method === "GET" : origin === `http://${host ?? ""}`)
  );
}

async function respond(request: IncomingMessage, token: string, panel: Panel): Promise<Response> {
  const [, given, name = ""] = /^\/([^/]*)\/([^?]*)/.exec(request.url ?? "") ?? [];
  if (!isOwnPage(request) || !isToken(given, token)) {
    return refused(403, "Open the address that `axwright watch` has printed.");
  }
  const [file, type] = (request.method === "GET" && FILES.get(name)) || [];
  if (file !== undefined && type !== undefined) {
    return { status: 200, type, body: await readFile(join(__dirname, "watch-page", file)) };
  }
  if (request.method !== "POST" || name !== "api") {
    return refused(404, "There is no such page.");
  }
  if (!(Number(request.headers["content-length"]) <= MAX_BODY_BYTES)) {
    return refused(413, `A request has a stated length of at most ${MAX_BODY_BYTES} bytes.`);
  }
  const { data } = panelRequest.safeParse(await json(request).catch(() => undefined));
  return data
    ? { status: 200, type: "application/json", body: JSON.stringify(await panel.answer(data)) }
    : refused(400, "The panel knows no such request.");
}

export async function servePanel(panel: Panel, port: number): Promise<{ url: string; close: () => void }> {
  const token = randomBytes(24).toString("base64url");
  const server = createServer((request, response) => {
    void respond(request, token, panel)
      .catch((error: unknown) => refused(500, reasonOf(error)))
      .then(({ status, type, body }) => {
        response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` }).end(body);
      });
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: unknown) => {
    throw new InvalidArgumentError(`--port: it can't be used: ${reasonOf(error)}`);
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`,
    close: () => server.close().closeAllConnections(),
  };
}
