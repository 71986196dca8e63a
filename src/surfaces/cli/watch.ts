import * as z from "zod";

import { localCommand, withComputer } from "./local-command.js";
import { printLine } from "./printing.js";
import { requireTerminal } from "./terminal.js";

export const watch = localCommand({
  name: "watch",
  summary: "Serve a page that shows the sessions at work, and lets you approve, pause and stop them",
  input: z.strictObject({
    port: z.int().min(1).max(65_535).optional().describe("The port on 127.0.0.1, by default any free one"),
  }),
  cli: { examples: ["watch", "watch --virtual"] },
  async run({ port = 0 }, settings) {
    // Whoever has the page's address can approve.
    if (!settings.isVirtual) {
      requireTerminal("The panel");
    }
    const { Panel } = await import("../watch/panel.js");
    const { servePanel } = await import("../watch/server.js");
    await withComputer(settings, async (computer) => {
      const server = await servePanel(new Panel(settings, computer), port);
      printLine(process.stderr, "Open this address, and keep it to yourself. Control+C closes the panel.");
      printLine(process.stdout, server.url);
      await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
      server.close();
    });
    return { summary: "" };
  },
});
