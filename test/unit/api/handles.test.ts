import { expect, test } from "vitest";

import { button, openGuarded, pressesIn } from "../guard/setup.js";

function addWindows(notes, count) {
  for (let index = 0; index < count; index += 1) {
    notes.addWindow({ title: `Window ${index}`, children: [button(`Go ${index}`)] });
  }
}

test("a call that reads a hundred windows can use a control of each end, by ref or by name", async () => {
  const { window, notes } = await openGuarded([]);
  addWindows(notes, 100);
  const app = window.app();
  const refs = [...(await app.ariaSnapshot()).matchAll(/button "Go \d+" \[ref=(\S+)\]/g)].map(
    ([, ref]) => ref,
  );
  expect(await app.locator(`ref=${refs[0]}`).textContent()).toMatch(/^Go/);
  expect(await app.locator(`ref=${refs[99]}`).textContent()).toMatch(/^Go/);
  await app.getByTestId("Go 0").click();
  await app.getByTestId("Go 99").click();
  expect(pressesIn(notes)).toEqual(["Go 0", "Go 99"]);
});

test("a control that waits for approval outlasts other reads of its app", async () => {
  const { window, notes, person } = await openGuarded([button("Send")]);
  addWindows(notes, 1);
  const other = await window.app().window("Window 0");
  person.answer = async () => {
    for (let count = 0; count < 160; count += 1) {
      await other.getByRole("button").count();
    }
    return "once";
  };
  await window.getByRole("button").click();
  expect(pressesIn(notes)).toEqual(["Send"]);
});
