// The person's own commands. Those that allow more need a terminal, and MCP has none of them.

import * as z from "zod";

import type { Computer } from "../../core/api/computer.js";
import { InvalidArgumentError } from "../../core/base/errors.js";
import { escapeUnprintable, quote } from "../../core/base/text.js";
import { oversightOf } from "../../core/features/oversight.js";
import { reasonOf } from "../../core/state/file-errors.js";
import { StateFolder } from "../../core/state/folder.js";
import { type Grant, MAX_GRANT_TIME } from "../../core/state/grants.js";
import type { LedgerEntry } from "../../core/state/ledger.js";
import { StopFlag } from "../../core/state/stop-flag.js";
import type { Reply } from "../commands/command.js";
import * as fields from "../commands/fields.js";
import { SessionClient } from "../session/client.js";
import { Slot } from "../session/registry.js";
import { readPolicy, type Settings } from "../session/settings.js";
import { localCommand, withComputer } from "./local-command.js";
import { askAtTerminal, requireConsent, requireTerminal } from "./terminal.js";
import { millisecondsOf } from "./values.js";

function grantLine({ app, foreground, expiresAt }: Grant): string {
  return `${quote(app)}${foreground ? " with the foreground," : ""} until ${expiresAt?.toISOString() ?? ""}`;
}

export const grant = localCommand({
  name: "grant",
  summary: "Allow an app for all sessions, or list the grants",
  input: z.strictObject({
    app: fields.word("The app's name or id"),
    expires: fields.word(
      "How long it lasts: 1h by default, at most 7d. It also ends after 30 unused minutes",
    ),
    foreground: fields.flag("Also allow the real pointer and keyboard"),
  }),
  cli: { positionals: "[app]", examples: ["grant Notepad --expires 2h --foreground", "grant"] },
  async run({ app, expires = "1h", foreground }, settings) {
    if (app === undefined) {
      const grants = await withComputer(settings, (computer) => computer.grants.list());
      return {
        summary: `Grants: ${grants.length}.`,
        screen: grants.map(grantLine).join("\n"),
        data: { grants },
      };
    }
    const expiresIn = millisecondsOf(expires, "--expires");
    if (expiresIn > MAX_GRANT_TIME) {
      throw new InvalidArgumentError("--expires: a grant lasts at most 7d");
    }
    await requireConsent(
      `Granting ${quote(app)} for ${expires}${foreground ? ", with your pointer and keyboard" : ""}`,
    );
    const add = (computer: Computer): Promise<Grant> => computer.grants.add(app, { expiresIn, foreground });
    const added = await withComputer(settings, add, readPolicy(settings));
    return { summary: "Granted:", screen: grantLine(added), data: { grant: added } };
  },
});

export const revoke = localCommand({
  name: "revoke",
  summary: "Take an app away from all sessions, from their next action on",
  input: z.strictObject({ app: z.string().min(1).describe("The app's name or id") }),
  cli: { positionals: "<app>", examples: ["revoke Notepad"] },
  async run({ app }, settings) {
    await withComputer(settings, (computer) => computer.grants.revoke(app));
    return { summary: "Revoked." };
  },
});

async function stopRemote(settings: Settings): Promise<Reply> {
  // The callers on this machine stop even if no new link can be made.
  await new StopFlag(new StateFolder(settings.stateDir)).set("the command line");
  try {
    await withComputer(settings, (computer) => computer.emergencyStop());
  } catch (error) {
    const message = `The callers that drive it from here are stopped, but its others may not be. ${reasonOf(error)}`;
    return { summary: "", failure: { code: "attention", message } };
  }
  return {
    summary:
      "Everything is stopped, until `axwright stop --clear` on the driven machine, and the same with this --remote here.",
  };
}

async function clearStop(computer: Computer): Promise<Reply> {
  await computer.clearEmergencyStop();
  const other = await oversightOf(computer).otherStop();
  return { summary: other === undefined ? "The stop has ended." : `One stop is left. ${other}` };
}

export const stop = localCommand({
  name: "stop",
  summary: "The emergency stop: halt every script and agent",
  input: z.strictObject({ clear: fields.flag("End the stop") }),
  cli: { examples: ["stop", "stop --clear"] },
  async run({ clear }, settings) {
    if (clear) {
      await requireConsent("Clearing the emergency stop");
      return withComputer(settings, clearStop);
    }
    if (settings.remote) {
      return stopRemote(settings);
    }
    await withComputer(settings, (computer) => oversightOf(computer).stopEverything());
    return { summary: "Everything is stopped, until `axwright stop --clear`." };
  },
});

function ledgerLine({ time, caller, action, app, target, textLength, outcome, rule }: LedgerEntry): string {
  const length = textLength === undefined ? undefined : `(${textLength} characters)`;
  return escapeUnprintable(
    [time, `${caller}:`, action, app, target, length, "->", outcome, rule].filter(Boolean).join(" "),
  );
}

export const log = localCommand({
  name: "log",
  summary: "Show the latest actions of all callers. Typed text isn't in it",
  input: z.strictObject({ limit: z.int().min(1).optional().describe("How many, 100 by default") }),
  cli: { examples: ["log --limit 20"] },
  async run({ limit }, settings) {
    const entries = await withComputer(settings, (computer) => computer.ledger({ limit }));
    const summary = entries.length === 0 ? "Nothing has been done yet." : "";
    return { summary, screen: entries.map(ledgerLine).join("\n"), data: { entries } };
  },
});

export const approve = localCommand({
  name: "approve",
  summary: "Answer the requests that sessions are waiting on",
  input: z.strictObject({ id: fields.word("Only the request with this id") }),
  cli: { positionals: "[id]", examples: ["approve", "approve 5e27f90d"] },
  async run({ id }, { stateDir }) {
    requireTerminal("Approving");
    const answers = [];
    for (const slot of Slot.all(stateDir)) {
      const client = await SessionClient.reach(slot);
      for (const prompt of client?.prompts.filter((each) => each.id === (id ?? each.id)) ?? []) {
        const approval = await askAtTerminal(prompt);
        answers.push({
          id: prompt.id,
          answer: (await client?.answer(prompt.id, approval)) ? approval : "too late",
        });
      }
      client?.close();
    }
    if (id !== undefined && answers.length === 0) {
      throw new InvalidArgumentError(
        "id: no such request is open. It may have been answered, or have expired",
      );
    }
    const summary = answers.map((each) => `${each.id}: ${each.answer}`).join("\n") || "No request is open.";
    return { summary, data: { answers } };
  },
});
