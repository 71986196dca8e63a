// Gets a command to where it runs.

import type { Command, Reply } from "../commands/command.js";
import { runIfRunning, runInSession, type StartRequest, type Waiter } from "../session/client.js";
import { Session } from "../session/session.js";
import { approveCommand } from "../session/settings.js";
import { printLine } from "./printing.js";
import { askAtTerminal, hasTerminal } from "./terminal.js";

function waiterFor({ settings }: StartRequest): Waiter {
  const canAsk = hasTerminal();
  const report = (line: string): void => printLine(process.stderr, line);
  return {
    cwd: process.cwd(),
    canAsk,
    report,
    async ask(prompt, closed) {
      if (canAsk) {
        return askAtTerminal(prompt, closed);
      }
      const approve = approveCommand(settings, prompt.id);
      report(`${prompt.text}\nWaiting for the person, who can answer at a terminal with: ${approve}`);
      return undefined;
    },
  };
}

export async function dispatch(
  command: Command,
  args: Record<string, unknown>,
  request: StartRequest,
): Promise<Reply> {
  const invocation = { command: command.name, args };
  const waiter = waiterFor(request);
  if (!command.isAside) {
    return runInSession(request, invocation, waiter);
  }
  const reply = await runIfRunning(request.settings, invocation, waiter);
  if (reply) {
    return reply;
  }
  // Tasks are in the state folder, so a session of a moment can show or cancel them.
  const session = await Session.start("CLI", request.settings);
  const caller = {
    ...waiter,
    signal: new AbortController().signal,
    onPrompt: () => undefined,
  };
  return session.run(invocation, caller).finally(() => session.close());
}
