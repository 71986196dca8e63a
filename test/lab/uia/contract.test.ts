import { defineContractTests } from "axwright/testing";
import { test } from "vitest";
import { launchForm } from "../windows/contract-form.js";
import { checkEachTest } from "./helpers.js";
import { useSharedHost } from "../windows/shared-host.js";

checkEachTest();

defineContractTests(test, { connect: useSharedHost(), launch: launchForm, timeout: 30_000 });
