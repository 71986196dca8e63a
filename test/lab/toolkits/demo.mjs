// Fills a data-bound order form in each toolkit, edits a cell of its grid and saves. The app says what it saved.
import { connect, expect } from "axwright";

import { launchDotnet } from "./launch.mjs";

const EXPECTED = "Ada Lovelace; 7; Peru; gift True; express True; 3 Product 1, 6 Green tea, 9 Product 3";

const computer = await connect();
computer.setDefaultTimeout(60_000);
try {
  for (const toolkit of ["wpf", "winforms"]) {
    const { app, received } = await launchDotnet(computer, `${toolkit}-gallery`, ["order"]);
    const window = await app.firstWindow();
    await window.getByLabel("Customer").fill("Ada Lovelace");
    await window.getByLabel("Quantity").fill("7");
    await window.getByLabel("Country").selectOption("Peru");
    await window.getByRole("checkbox", { name: "Gift" }).check();
    await window.getByRole("radio", { name: "Express" }).check();
    await window.getByRole("cell", { name: "Product 2" }).fill("Green tea");
    await window.getByRole("button", { name: "Save" }).click();

    const saved = () => received().flatMap(({ event, value }) => (event === "save" ? [value] : []));
    await expect.poll(saved, { timeout: 30_000 }).toEqual([EXPECTED]);
    console.log(`\n${await window.ariaSnapshot({ refs: false })}\n\nThe ${toolkit} app saved: ${saved()[0]}`);
    await app.quit();
  }
} finally {
  await computer.close();
}
