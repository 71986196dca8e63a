import type * as z from "zod";

import type { Computer } from "../../core/api/computer.js";
import type { Policy } from "../../core/guard/options.js";
import type { Command } from "../commands/command.js";
import { connectWith, type Settings } from "../session/settings.js";

/** A command that runs in the CLI's own process, and needs no session. */
export type LocalCommand<Input extends z.ZodObject = z.ZodObject> = Omit<
  Command<Input, Settings>,
  "effect" | "isAside" | "tool"
>;

/** Gives `run` the types of its arguments. */
export function localCommand<Input extends z.ZodObject>(definition: LocalCommand<Input>): LocalCommand {
  return definition;
}

export async function withComputer<Result>(
  settings: Settings,
  work: (computer: Computer) => Promise<Result>,
  policy?: Policy,
): Promise<Result> {
  const computer = await connectWith(settings, { name: "the command line", policy });
  try {
    return await work(computer);
  } finally {
    await computer.close();
  }
}
