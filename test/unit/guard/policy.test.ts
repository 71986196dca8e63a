import { describe, expect, test } from "vitest";

import { secret } from "../../../src/index.js";
import { VirtualDesktop } from "../../../src/testing.js";
import { connectTo, openWindow, PLATFORMS } from "../api/desktop.js";
import { addMail, anotherCaller, BODY, button, expectFailure, expectRefusal, NOTES } from "./setup.js";
import { openGuarded, pressesIn, windowOf } from "./setup.js";

const kindsOf = (requests) => requests.map(({ kind }) => kind);

describe("access", () => {
  test.for(PLATFORMS)("needs no question by default on %s", async (platform) => {
    const { computer, window, notes, requests } = await openGuarded([BODY, button("Save")], { platform });
    await window.getByRole("textbox").fill("oat");
    await computer.keyboard.type(" milk");
    await window.getByRole("button").dblclick();
    await computer.clipboard.write({ text: "rye bread" });
    expect(notes.node("body").value).toBe("oat milk");
    expect(pressesIn(notes)).toEqual(["Save", "Save"]);
    expect(requests).toEqual([]);
  });

  test("never: refuses all but the apps that have a level", async () => {
    const policy = { access: "never", apps: { "COM.EXAMPLE.NOTES": { level: "full" } } };
    const { desktop, computer, window, notes } = await openWindow([BODY], { policy });
    const mail = addMail(desktop);
    await window.getByRole("textbox").fill("oat milk");
    await expectRefusal(computer.app("Mail"), "policy.access");
    await expectRefusal(computer.keyboard.type("hello"), "policy.access");
    await expectRefusal(computer.screenshot(), "policy.access");
    await expectRefusal(computer.clipboard.read(), "policy.access");
    expect(notes.node("body").value).toBe("oat milk");
    expect(mail.received).toEqual([]);
  });

  test("ask: fails without approve, starts nothing, and says how to allow it", async () => {
    const desktop = new VirtualDesktop();
    desktop.install({ name: "Notes", id: NOTES, windows: [] });
    const computer = await connectTo(desktop, { policy: { access: "ask" } });
    const error = await expectFailure(computer.open("Notes"), "confirmRefused", { rule: "policy.access" });
    expect(error.message).toMatch(/approve.*grants\.add/);
    expect(desktop.apps()).toEqual([]);
  });

  test("ask: puts one question for each call that is allowed once", async () => {
    const desktop = new VirtualDesktop();
    desktop.install({ name: "Notes", id: NOTES, windows: [{ title: "Shopping", children: [BODY] }] });
    const actions = [];
    const approve = ({ action }) => actions.push(action) && "once";
    const app = await (await connectTo(desktop, { policy: { access: "ask" }, approve })).open("Notes");
    await app.getByRole("textbox").pressSequentially("oat milk ".repeat(10));
    expect(await app.getByRole("textbox").inputValue()).toBe("oat milk ".repeat(10));
    expect(actions).toEqual(["computer.open", "pressSequentially", "inputValue"]);
  });

  test("ask: puts one question for calls that run side by side", async () => {
    const policy = { access: "ask" };
    const { window, requests, person } = await openGuarded([BODY], { policy, answer: "once" });
    requests.length = 0;
    person.answer = "session";
    await Promise.all([window.title(), window.ariaSnapshot(), window.getByRole("textbox").fill("oat")]);
    expect(requests).toMatchObject([{ kind: "access", app: NOTES, appName: "Notes" }]);
  });

  test("ask: puts no question for letting go of a key", async () => {
    const { window, requests } = await openGuarded([BODY], { policy: { access: "ask" }, answer: "once" });
    await window.keyboard.down("Shift");
    requests.length = 0;
    await window.keyboard.up("Shift");
    expect(requests).toEqual([]);
  });

  test.for([
    ["macos", "com.apple.systempreferences"],
    ["windows", "SystemSettings.exe"],
  ])("ask: leaves the system settings of %s view-only at most", async ([platform, id]) => {
    const policy = { access: "ask", apps: { [id]: { level: "full" } } };
    const options = { platform, policy, spec: { id }, answer: "always" };
    const { computer, window, notes } = await openGuarded([button("Allow")], options);
    expect(await window.ariaSnapshot()).toBe('- button "Allow"');
    await expectRefusal(window.getByRole("button").click(), "policy.systemSettings");
    await expectRefusal(computer.keyboard.press("Space"), "policy.systemSettings");
    expect(notes.received).toEqual([]);
  });

  test("allow: leaves the system settings usable", async () => {
    const { window, notes } = await openWindow([button("Dark")], {
      spec: { id: "com.apple.systempreferences" },
    });
    await window.getByRole("button").click();
    expect(pressesIn(notes)).toEqual(["Dark"]);
  });
});

describe("an app's level", () => {
  test.for(PLATFORMS)("view: allows reading without refs on %s, and no action", async (platform) => {
    const policy = { apps: { [NOTES]: { level: "view" } } };
    const { computer, app, window, notes } = await openWindow([button("Save")], { platform, policy });
    const { x, y } = await window.bounds();
    expect(await window.ariaSnapshot()).toBe('- button "Save"');
    expect(await app.ariaSnapshot()).not.toContain("ref=");
    expect((await window.screenshot()).length).toBeGreaterThan(0);
    await expectRefusal(window.getByRole("button").click({ force: true }), "policy.viewOnly");
    await expectRefusal(window.getByRole("button").hover(), "policy.viewOnly");
    await expectRefusal(computer.mouse.click(x + 10, y + 10), "policy.viewOnly");
    await expectRefusal(computer.keyboard.press("Tab"), "policy.viewOnly");
    await expectRefusal(window.minimize(), "policy.viewOnly");
    await expectRefusal(app.forceQuit(), "policy.viewOnly");
    expect(notes.received).toEqual([]);
  });

  test("refused: holds against a grant", async () => {
    const policy = { apps: { "com.example.mail": { level: "refused" } } };
    const { desktop, computer } = await openWindow([], { policy });
    addMail(desktop);
    await computer.grants.add("com.example.mail");
    await expectRefusal(computer.app("Mail"), "policy.appRefused");
  });
});

describe("foreground", () => {
  test("never: allows background work on macOS", async () => {
    const policy = { foreground: "never" };
    const { desktop, computer, window, notes } = await openWindow([BODY], { policy });
    const mail = addMail(desktop);
    await window.keyboard.type("oat milk");
    await window.bringToFront();
    await expectRefusal(window.bringToFrontForUser(), "policy.foreground");
    await expectRefusal(computer.keyboard.type("hello"), "policy.foreground");
    await expectRefusal(computer.mouse.move(1900, 1000), "policy.foreground");
    expect(notes.node("body").value).toBe("oat milk");
    expect(desktop.frontmost()).toBe(mail);
    expect(mail.received).toEqual([]);
  });

  test("never: allows only native actions on Windows", async () => {
    const options = { platform: "windows", policy: { foreground: "never" } };
    const { desktop, window, notes } = await openWindow([BODY, button("Save")], options);
    const mail = addMail(desktop);
    await window.getByRole("textbox").fill("oat milk");
    await window.getByRole("button").click();
    await expectRefusal(window.getByRole("button").dblclick(), "policy.foreground");
    await expectRefusal(window.keyboard.type("!"), "policy.foreground");
    expect(notes.node("body").value).toBe("oat milk");
    expect(pressesIn(notes)).toEqual(["Save"]);
    expect(desktop.frontmost()).toBe(mail);
  });

  test("ask: comes before the window does, and once for a call", async () => {
    const options = { platform: "windows", policy: { foreground: "ask" } };
    const { desktop, window, notes, requests, person } = await openGuarded([BODY], options);
    const mail = addMail(desktop);
    const field = window.getByRole("textbox");
    await expectFailure(field.pressSequentially("oat"), "confirmRefused", { rule: "policy.foreground" });
    expect(desktop.frontmost()).toBe(mail);
    person.answer = "once";
    await field.pressSequentially("oat milk ".repeat(10));
    expect(notes.node("body").value).toBe("oat milk ".repeat(10));
    expect(kindsOf(requests)).toEqual(["foreground", "foreground"]);
  });

  test("follows access by default", async () => {
    const { window, requests } = await openGuarded([], { policy: { access: "ask" }, answer: "session" });
    await window.keyboard.press("F5");
    expect(kindsOf(requests)).toEqual(["access"]);
    await window.app().bringToFrontForUser();
    await window.app().bringToFrontForUser();
    expect(kindsOf(requests)).toEqual(["access", "foreground"]);
  });
});

describe("sensitive", () => {
  const controls = [button("Delete"), button("Delete all"), button("Launch rocket")];

  test("never: refuses without a question", async () => {
    const options = { policy: { sensitive: "never" }, answer: "once" };
    const { window, notes, requests } = await openGuarded(controls, options);
    await expectRefusal(window.getByTestId("Delete").click(), "sensitive.delete");
    expect(requests).toEqual([]);
    expect(notes.received).toEqual([]);
  });

  test("can be allowed for one app", async () => {
    const policy = { apps: { [NOTES]: { sensitive: "allow" } } };
    const { desktop, computer, window, notes } = await openWindow(controls, { policy });
    const mail = addMail(desktop, controls);
    await window.getByTestId("Delete").click();
    await expectFailure((await windowOf(computer, "Mail")).getByTestId("Delete").click(), "confirmRefused");
    expect([pressesIn(notes), pressesIn(mail)]).toEqual([["Delete"], []]);
  });

  test("can be allowed for one whole label", async () => {
    const policy = { apps: { [NOTES]: { allowControls: ["delete"] } } };
    const { window, notes } = await openWindow(controls, { policy });
    await window.getByTestId("Delete").click();
    await expectFailure(window.getByTestId("Delete all").click(), "confirmRefused");
    expect(pressesIn(notes)).toEqual(["Delete"]);
  });

  test("allowed for a label holds for the text inside the button", async () => {
    const policy = { apps: { [NOTES]: { allowControls: ["Delete draft"] } } };
    const children = [{ role: "text", name: "Delete" }];
    const { window, notes } = await openWindow([button("Delete draft", { children, inputOnly: true })], {
      policy,
    });
    await window.getByRole("button").click();
    expect(pressesIn(notes)).toEqual(["Delete draft"]);
  });

  test("can be extended", async () => {
    const { window, notes } = await openWindow(controls, { policy: { sensitiveWords: ["rocket"] } });
    const click = window.getByTestId("Launch rocket").click();
    await expectFailure(click, "confirmRefused", { rule: "sensitive.policy" });
    expect(notes.received).toEqual([]);
  });
});

describe("underTest", () => {
  const PATH = "/Applications/Mine.app";
  const password = { role: "textbox", name: "Password", testId: "password", secure: true };

  async function launchUnderTest(policy) {
    const desktop = new VirtualDesktop();
    desktop.install({ name: "Mine", windows: [{ title: "Main", children: [password, button("Delete")] }] });
    const computer = await connectTo(desktop, { policy });
    const app = await computer.launch(PATH, { underTest: true });
    return { desktop, computer, app, mine: desktop.apps()[0] };
  }

  test("lifts the rules for sensitive controls and passwords", async () => {
    const { app, mine } = await launchUnderTest({ sensitive: "never" });
    await app.getByLabel("Password").fill(secret("open"));
    await app.getByLabel("Password").pressSequentially(" sesame");
    await app.getByRole("button").click({ clickCount: 3 });
    expect(mine.node("password").value).toBe("open sesame");
    expect(pressesIn(mine)).toHaveLength(3);
  });

  test("holds for no other instance and no other caller", async () => {
    const { desktop, computer, app } = await launchUnderTest();
    const second = await computer.launch(PATH);
    await expectFailure(second.getByRole("button").click(), "confirmRefused");
    const other = await anotherCaller(desktop, {}, { pid: app.pid() });
    await expectFailure(other.window.getByRole("button").click(), "confirmRefused");
    expect(desktop.apps().flatMap(pressesIn)).toEqual([]);
  });

  test("doesn't pass to a running instance that the launch led to", async () => {
    const desktop = new VirtualDesktop();
    const mine = desktop.addApp({ name: "Mine", windows: [{ title: "Main", children: [button("Delete")] }] });
    // An app that allows one instance hands a second start over to the first.
    const overrides = (real) => ({
      launch: ({ app }, deadline) => real.launch({ mode: "open", app }, deadline),
    });
    const app = await (await connectTo(desktop, { overrides })).launch(PATH, { underTest: true });
    await expectFailure(app.getByRole("button").click(), "confirmRefused");
    expect(mine.received).toEqual([]);
  });

  test("doesn't lift the policy's access", async () => {
    await expectRefusal(launchUnderTest({ access: "never" }), "policy.access");
  });
});

test.for([
  { policy: { access: "yes" } },
  { policy: { protectedApp: ["com.example.vault"] } },
  { policy: { apps: { [NOTES]: { level: "readonly" } } } },
  { approve: "always" },
  { leaseTimeout: -1 },
])("connect() rejects %j", async (options) => {
  await expectFailure(connectTo(new VirtualDesktop(), options), "invalidArgument");
});

test.for([
  ["policy.appRefused", { apps: { notes: { level: "refused" } } }],
  ["policy.appRefused", { apps: { Notes: { level: "refused" }, "com.example.notes": { level: "full" } } }],
  ["policy.viewOnly", { apps: { Notes: { level: "view" } } }],
  ["sensitive.send", { sensitive: "allow", apps: { Notes: { sensitive: "never" } } }],
  ["protected.policy", { protectedApps: ["Notes"] }],
  ["policy.access", { access: "never", apps: { Notes: { level: "full" } } }],
  ["policy.access", { access: "never", apps: { Notes: { level: "view" } } }],
  [
    "sensitive.send",
    { sensitive: "never", apps: { Notes: { sensitive: "allow", allowControls: ["Send"] } } },
  ],
])("a display name restricts an app, and never allows more: %s under %j", async ([rule, policy]) => {
  const { desktop, notes } = await openGuarded([button("Send")]);
  const click = async () => (await anotherCaller(desktop, { policy })).window.getByRole("button").click();
  await expectRefusal(click(), rule);
  expect(notes.received).toEqual([]);
});
