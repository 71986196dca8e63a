import { InvalidArgumentError } from "../core/base/errors.js";
import { CONTROL_CASES } from "./cases/controls.js";
import { DESKTOP_CASES } from "./cases/desktop.js";
import { DIALOG_CASES } from "./cases/dialogs.js";
import { INPUT_CASES } from "./cases/input.js";
import { LIFECYCLE_CASES } from "./cases/lifecycle.js";
import { READING_CASES } from "./cases/reading.js";
import type { ContractHarness, ContractTestFunction } from "./harness.js";
import { type ContractCase, FORM_ARGUMENTS, Trial } from "./trial.js";

const DEFAULT_TIMEOUT = 10_000;

const CASES_OF_TOPIC: Readonly<Record<string, readonly ContractCase[]>> = {
  reading: READING_CASES,
  controls: CONTROL_CASES,
  input: INPUT_CASES,
  dialogs: DIALOG_CASES,
  lifecycle: LIFECYCLE_CASES,
  desktop: DESKTOP_CASES,
};

/**
 * Declares the tests that every backend must pass. Each drives a new instance of the contract form through the
 * public API, and asserts on what the form reports. They use the real pointer, keyboard and clipboard, so they must
 * run one at a time.
 *
 * @example
 * ```ts
 * import { test } from "node:test";
 * import { defineContractTests } from "axwright/testing";
 *
 * defineContractTests(test, {
 *   connect: () => connect({ backend: new MyBackend() }),
 *   async launch(computer, args) {
 *     const log = newLogFile();
 *     const app = await computer.launch(path, { args, env: { FORM_LOG: log } });
 *     return { app, received: () => readLog(log) };
 *   },
 *   lacks: { capture: "the backend can't read pixels" },
 * });
 * ```
 */
export function defineContractTests(test: ContractTestFunction, harness: ContractHarness): void {
  checkFeatureNames(Object.keys(harness.lacks ?? {}));
  for (const [topic, cases] of Object.entries(CASES_OF_TOPIC)) {
    for (const contractCase of cases) {
      const name = `${topic}: ${contractCase.name}`;
      const body = (): Promise<void> => run(contractCase, harness);
      const reasons = (contractCase.needs ?? []).flatMap((feature) => {
        const reason = harness.lacks?.[feature];
        return reason === undefined ? [] : [`${feature}: ${reason}`];
      });
      if (reasons.length === 0) {
        test(name, body);
      } else {
        test.skip(`${name} (lacks ${reasons.join("; ")})`, body);
      }
    }
  }
}

function checkFeatureNames(names: string[]): void {
  const cases = Object.values(CASES_OF_TOPIC).flat();
  const known = new Set<string>(cases.flatMap(({ needs = [] }) => needs));
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined) {
    throw new InvalidArgumentError(
      `harness.lacks.${unknown} is not a feature. The features are: ${[...known].sort().join(", ")}.`,
    );
  }
}

async function run(contractCase: ContractCase, harness: ContractHarness): Promise<void> {
  const timeout = harness.timeout ?? DEFAULT_TIMEOUT;
  const computer = await harness.connect();
  try {
    computer.setDefaultTimeout(timeout);
    const form = await harness.launch(computer, [...FORM_ARGUMENTS]);
    try {
      await contractCase.run(new Trial(computer, form, await form.app.firstWindow(), timeout));
    } catch (error) {
      // The test's own failure says more than a failure to clean up after it.
      await form.app.forceQuit().catch(() => undefined);
      throw error;
    }
    await form.app.forceQuit();
  } finally {
    await computer.close();
  }
}
