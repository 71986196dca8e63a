import { connect } from "axwright";
import { defineContractTests } from "axwright/testing";
import { expect, test } from "vitest";
import { checkEachTest } from "../uia/helpers.js";
import { launchDotnet } from "./launch.mjs";

/** The whole contract suite, on one toolkit's form. */
export function defineContractTestsFor(toolkit: "wpf" | "winforms"): void {
  checkEachTest();
  defineContractTests(test, {
    connect: () => connect(),
    launch(computer, args) {
      const readsGrid = expect.getState().currentTestName?.includes("500 recycled rows");
      return launchDotnet(computer, `${toolkit}-form`, args, readsGrid ? {} : { CONTRACT_FORM_ORDERS: "3" });
    },
    timeout: 60_000,
  });
}
