import { readdirSync } from "node:fs";
import { expect, test } from "vitest";

import { isCommand } from "../../../../src/core/guard/activation.js";
import { sensitiveLabel } from "../../../../src/core/guard/rules/sensitive-labels.js";
import { VirtualDesktop } from "../../../../src/testing.js";
import { hasReference, readReference, referencePath } from "../../mapping/reference-data.js";
import { DEADLINE, flatten } from "../../virtual/seam.js";
import { CONSEQUENTIAL, HARMLESS } from "./app-labels.js";

const asks = (label) => sensitiveLabel(label, []) !== undefined;

test("of well-known apps' commands, only these are missed or ask in vain", () => {
  expect({
    counts: [CONSEQUENTIAL.length, HARMLESS.length],
    misses: CONSEQUENTIAL.filter((label) => !asks(label)),
    falseAlarms: HARMLESS.filter(asks),
  }).toMatchInlineSnapshot(`
    {
      "counts": [
        153,
        212,
      ],
      "falseAlarms": [
        "Send/Receive",
        "Send to",
        "Remove Background",
        "Remove Hyperlink",
        "Delete Word Forward",
        "Publish Settings…",
        "Add or remove programs",
      ],
      "misses": [
        "Format…",
        "Reset this PC",
        "Don't Save",
        "Revert File",
        "Drop Table",
        "Force Push",
        "Merge pull request",
        "Leave channel",
        "Unsubscribe",
        "Clear All",
        "Rent",
        "Upgrade to Pro",
        "Reply",
        "Share",
        "Accept",
        "End task",
      ],
    }
  `);
});

async function commandsOf(recording) {
  const desktop = new VirtualDesktop();
  const backend = desktop.backend();
  const { pid } = desktop.addRecording(recording);
  const labels = [];
  for (const { id } of await backend.windows({ pid }, DEADLINE)) {
    const { root } = await backend.readTree({ pid, window: id }, DEADLINE);
    labels.push(
      ...flatten(root)
        .filter(isCommand)
        .flatMap(({ name }) => name || []),
    );
  }
  return labels;
}

test("few commands of the recorded apps ask", async ({ skip }) => {
  skip(!hasReference("recordings"), "the recordings of real apps are not on this machine");
  const labels = new Set();
  for (const platform of ["macos", "windows"]) {
    for (const file of readdirSync(referencePath(`recordings/${platform}`))) {
      (await commandsOf(readReference(`recordings/${platform}/${file}`))).forEach((label) =>
        labels.add(label),
      );
    }
  }
  expect([labels.size, [...labels].filter(asks).length]).toMatchInlineSnapshot(`
    [
      566,
      9,
    ]
  `);
});
