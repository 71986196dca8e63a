import { defineContractTests } from "axwright/testing";
import { test } from "vitest";
import { launchForm } from "./contract-form.js";
import { useSharedHost } from "./shared-host.js";

defineContractTests(test, {
  connect: useSharedHost(),
  launch: launchForm,
  timeout: 30_000,
  lacks: {
    accessibilityEvents: "Wine's UI Automation has no events",
    menus: "Wine lets no process read another's menus, so menus.test.ts reads its own",
  },
});
