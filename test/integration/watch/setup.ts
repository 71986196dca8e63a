import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";

import { builtEntry } from "../../unit/built-package.js";
import { cliIn } from "../../unit/cli/setup.js";

function addressFrom(output) {
  let printed = "";
  return new Promise((resolve) => {
    output.on("data", (chunk) => {
      printed += chunk;
      const [url] = /http:\S+(?=\s)/.exec(printed) ?? [];
      if (url) {
        resolve(url);
      }
    });
  });
}

/** Gives a way to start `axwright watch` on the sample desktop, with its page open in Chromium. */
export function usePanel() {
  const entry = builtEntry("cli");
  let browser;
  beforeAll(async () => {
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  });
  afterAll(() => browser?.close());

  const openPanel = async (policy, watch = (terminal) => terminal.cli("watch")) => {
    const terminal = cliIn(entry, policy);
    const watching = watch(terminal);
    const url = await addressFrom(watching.child.stdout);
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
    onTestFinished(async () => {
      await context.close();
      watching.child.kill();
      await watching;
    });
    const page = await context.newPage();
    await page.goto(url);
    const card = page.getByRole("region", { name: "CLI session default" });
    const press = (name, root = card) => root.getByRole("button", { name, exact: true }).click();
    const inState = (state) => card.getByRole("status").filter({ hasText: state }).waitFor();
    return { ...terminal, url, page, card, press, inState };
  };
  return Object.assign(openPanel, { entry });
}
