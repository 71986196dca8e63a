import * as z from "zod";

import { command } from "./command.js";

export const handoff = command({
  name: "handoff",
  summary:
    "Ask the person to do something, such as signing in, or whether you may go on after they took over",
  input: z.strictObject({ instructions: z.string().min(1).describe("What the person is to do") }),
  effect: "acts",
  cli: { positionals: "<instructions>", examples: ['handoff "Please sign in to Mail"'] },
  tool: { name: "handoff" },
  async run({ instructions }, { computer, workspace }) {
    workspace.picture = undefined;
    await computer.handoff(instructions);
    return { summary: "The person is done. Earlier refs no longer hold, so take a snapshot." };
  },
});

export const end = command({
  name: "end",
  summary: "End the session: cancel its work, and give up its apps and what the person allowed for it",
  input: z.strictObject({}),
  effect: "acts",
  isAside: true,
  cli: { examples: ["end --session nightly"] },
  tool: { name: "end" },
  async run(_, context) {
    const hasEnded = await context.endSession();
    const summary = hasEnded
      ? "The session has ended."
      : "The apps are free. The session stays halted until the person lets it go on.";
    return { summary, data: { ended: hasEnded } };
  },
});
