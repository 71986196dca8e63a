import assert from "node:assert/strict";
import { intersection, sameRect } from "../../core/base/geometry.js";
import type { ContractCase } from "../trial.js";

/** These only look. Every other test of the suite needs an action to arrive. */
export const READING_CASES: ContractCase[] = [
  {
    name: "lists the app and its one window",
    async run({ computer, app, window }) {
      assert.equal(await window.title(), "Contract Form");
      assert.equal(app.windows().length, 1);
      assert.ok((await computer.apps()).some(({ pid }) => pid === app.pid()));
      assert.equal((await computer.app({ pid: app.pid() })).name(), app.name());
    },
  },
  {
    name: "reports an active session and the accessibility permission",
    async run({ computer }) {
      const { state, idleSeconds } = await computer.session();
      assert.ok(state === "active" || state === "idle", `the session is ${state}`);
      assert.ok(idleSeconds >= 0);
      assert.equal((await computer.permissions()).accessibility, true);
    },
  },
  {
    name: "names fields from their labels and reads their values",
    async run(trial) {
      assert.equal(await trial.control("textbox", "Name").inputValue(), "");
      assert.equal(await trial.control("textbox", "Notes").inputValue(), "first line");
      assert.equal(await trial.control("textbox", "Serial").inputValue(), "A-100");
    },
  },
  {
    name: "reads checked, disabled, read-only and hidden states",
    async run(trial) {
      assert.equal(await trial.control("checkbox", "Subscribe").isChecked(), false);
      assert.equal(await trial.control("radio", "Small").isChecked(), true);
      assert.equal(await trial.control("radio", "Large").isChecked(), false);
      assert.equal(await trial.control("button", "Apply").isEnabled(), true);
      assert.equal(await trial.control("button", "Archive").isEnabled(), false);
      assert.equal(await trial.control("textbox", "Name").isEditable(), true);
      assert.equal(await trial.control("textbox", "Serial").isEditable(), false);
      assert.equal(await trial.window.getByText("Ready", { exact: true }).isVisible(), true);
      assert.equal(await trial.control("button", "Late").isVisible(), false);
    },
  },
  {
    name: "never shows what a password field holds",
    async run(trial) {
      const snapshot = await trial.window.ariaSnapshot();
      assert.match(snapshot, /textbox "Password"/);
      const value = await trial.control("textbox", "Password").inputValue().catch(String);
      assert.doesNotMatch(snapshot + value, /opensesame/);
    },
  },
  {
    name: "gives bounds relative to the window",
    async run(trial) {
      const frame = { ...(await trial.window.bounds()), x: 0, y: 0 };
      const pad = await trial.boxOf(trial.control("group", "Pad"));
      const apply = await trial.boxOf(trial.control("button", "Apply"));
      assert.ok(pad.width >= 200 && pad.height >= 100, `the pad is ${pad.width} by ${pad.height}`);
      assert.ok(sameRect(intersection(pad, frame), pad), "the pad reaches outside the window");
      assert.equal(intersection(pad, apply), undefined);
    },
  },
  {
    name: "has one main display, and work areas inside their displays",
    needs: ["displays"],
    async run({ computer }) {
      const displays = await computer.displays();
      assert.equal(displays.filter((display) => display.isMain()).length, 1);
      for (const display of displays) {
        assert.deepEqual(intersection(display.workArea(), display.bounds()), display.workArea());
        assert.ok(display.scale() >= 1);
      }
    },
  },
  {
    name: "passes the arguments on and collects the output",
    needs: ["output"],
    async run(trial) {
      await trial.eventually(() => trial.app.output().trim(), "form started first two words");
    },
  },
];
