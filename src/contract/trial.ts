import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { App } from "../core/api/app.js";
import type { Computer } from "../core/api/computer.js";
import type { Locator } from "../core/api/locator.js";
import type { Window } from "../core/api/window.js";
import type { Rect } from "../core/base/geometry.js";
import type { AriaRole } from "../core/model/tree/roles.js";
import type { ContractFeature, ContractForm } from "./harness.js";

const POLL_INTERVAL = 20;

/** The arguments that every instance of the form is started with. */
export const FORM_ARGUMENTS = ["first", "two words"];

/** One test of the suite. */
export interface ContractCase {
  name: string;
  needs?: ContractFeature[];
  run(trial: Trial): Promise<void>;
}

/** One test's instance of the form, and the ways to check what it received. */
export class Trial {
  readonly computer: Computer;
  readonly app: App;
  readonly window: Window;
  readonly #form: ContractForm;
  readonly #timeout: number;

  constructor(computer: Computer, form: ContractForm, window: Window, timeout: number) {
    this.computer = computer;
    this.app = form.app;
    this.window = window;
    this.#form = form;
    this.#timeout = timeout;
  }

  control(role: AriaRole, name: string): Locator {
    return this.window.getByRole(role, { name, exact: true });
  }

  /** Relative to the window. */
  async boxOf(locator: Locator): Promise<Rect> {
    const box = await locator.boundingBox();
    assert.ok(box, "the control has no bounds");
    return box;
  }

  /** The values of the form's reports of one event, oldest first. */
  async reports(event: string): Promise<string[]> {
    const received = await this.#form.received();
    return received.filter((report) => report.event === event).map(({ value }) => value);
  }

  /** Waits until `read` gives `expected`. It does its own polling, so as not to rely on what is under test. */
  async eventually(read: () => unknown, expected: unknown): Promise<void> {
    const end = Date.now() + this.#timeout;
    let actual = await read();
    while (!isDeepStrictEqual(actual, expected) && Date.now() < end) {
      await sleep(POLL_INTERVAL);
      actual = await read();
    }
    assert.deepEqual(actual, expected);
  }

  /** Waits until these are all of the event's reports. */
  expectReports(event: string, values: string[]): Promise<void> {
    return this.eventually(() => this.reports(event), values);
  }

  /** For events that come once for each keystroke or step. */
  expectLastReport(event: string, value: string): Promise<void> {
    return this.eventually(async () => (await this.reports(event)).at(-1), value);
  }

  expectCount(event: string, count: number): Promise<void> {
    return this.eventually(async () => (await this.reports(event)).length, count);
  }

  /** Presses Apply and waits for its report. Whatever was sent earlier has arrived by then. */
  async drain(): Promise<void> {
    const before = (await this.reports("apply")).length;
    await this.control("button", "Apply").click();
    await this.expectCount("apply", before + 1);
  }
}
