import { defineContractTests } from "axwright/testing";
import { beforeEach, test } from "vitest";
import { CONTRACT_FORM } from "./apps/contract-form.js";
import { type Mac, startMac } from "./mac.js";
import type { App } from "./model/app.js";

let mac: Mac;

beforeEach(async () => {
  mac = await startMac();
  // The person is at work in another app.
  await mac.desktop.launch(
    { name: "Mail", main: (app) => app.openWindow({ title: "Inbox" }) },
    { activate: true },
  );
});

defineContractTests(test, {
  connect: () => mac.connect(),
  timeout: 30_000,
  async launch(computer, args) {
    const launched = new Promise<App>((resolve) => mac.desktop.events.once("appLaunched", resolve));
    const app = await computer.launch(mac.desktop.install(CONTRACT_FORM).path, { args });
    const { received } = await launched;
    return { app, received: () => received };
  },
});
