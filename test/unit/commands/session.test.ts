import { expect, test, vi } from "vitest";

import { BODY, refOf, SAVE, setUp } from "./setup.js";

const NOTES = { app: "Notes" };
const ASK = { policy: {} };
const MAIL = { name: "Mail", id: "com.example.mail", windows: [{ title: "Inbox", children: [SAVE] }] };

test("an app asks by default, and a no keeps it unread", async () => {
  const { run, person } = await setUp(undefined, ASK);
  const reply = await run("snapshot", NOTES);
  expect([reply.failure.code, reply.screen]).toEqual(["confirmRefused", undefined]);
  expect(person.prompts).toEqual([
    'CLI session test wants to read and control "Notes" ("com.example.notes").',
  ]);
});

test.each(["macos", "windows"])(
  "on %s, one prompt covers several apps until the session ends",
  async (platform) => {
    const { run, person, desktop, notes } = await setUp(undefined, { ...ASK, platform });
    desktop.install(MAIL);
    person.answer = "session";
    await run("request", { apps: ["Notes", "Mail"] });
    await run("request", { apps: ["Mail"] });
    await run("open", { app: "Mail" });
    await run("press", { ...NOTES, name: "Body", key: "x" });
    expect(notes.node("body").value).toContain("x");
    expect(person.prompts).toEqual([expect.stringMatching(/"Notes".*"Mail"/)]);
    await run("end", {});
    await run("snapshot", NOTES);
    expect(person.prompts).toHaveLength(2);
  },
);

test("a protected app among those requested fails the request unasked", async () => {
  const { run, person, desktop } = await setUp(undefined, ASK);
  desktop.addApp({ name: "Terminal", id: "com.apple.Terminal", windows: [] });
  expect((await run("request", { apps: ["Notes", "Terminal"] })).failure.rule).toBe("protected.terminal");
  expect(person.prompts).toEqual([]);
  expect((await run("apps", {})).data.apps.map(({ access }) => access).sort()).toEqual(["asks", "refused"]);
});

test("a caller that leaves withdraws its prompt, and nothing is sent", async () => {
  const { run, person, session, notes } = await setUp([{ role: "button", name: "Delete" }]);
  person.answer = undefined;
  const caller = new AbortController();
  const reply = run("click", { ...NOTES, name: "Delete" }, caller.signal);
  const { id } = await vi.waitUntil(() => session.prompts.all[0]);
  caller.abort();
  expect((await reply).failure.code).toBe("cancelled");
  expect([session.prompts.answer(id, "once"), notes.received]).toEqual([false, []]);
});

test("a takeover outlasts end, and only the person's yes ends it", async () => {
  const { run, person, notes, received } = await setUp();
  const save = () => run("click", { ...NOTES, name: "Save" });
  await save();
  notes.userInput();
  expect((await run("end", {})).data).toEqual({ ended: false });
  expect((await run("handoff", { instructions: "May I?" })).failure.code).toBe("confirmRefused");
  expect((await save()).failure.code).toBe("paused");
  person.answer = "once";
  await run("handoff", { instructions: "May I?" });
  await save();
  expect(received("press")).toHaveLength(2);
});

test("end cancels the work under way, and retires the refs", async () => {
  const { run } = await setUp();
  const ref = refOf((await run("snapshot", NOTES)).screen, "Save");
  const { id } = (await run("run", { ...NOTES, steps: [{ waitFor: "Later", timeout: 0 }], detach: true }))
    .data;
  const waiting = run("wait", { name: "Later", timeout: 0 });
  await run("end", {});
  expect((await waiting).failure.code).toBe("cancelled");
  expect((await run("status", { id })).data.status).toBe("cancelled");
  expect((await run("click", { ref })).failure.code).toBe("staleRef");
});

test("a task reports its steps as it goes", async () => {
  const { run, progress } = await setUp();
  await run("run", { ...NOTES, goal: 'fill "Body" with "tea" and click "Save"' });
  expect(progress).toEqual([
    '1. fill "Body" with "{{step1.text}}": running',
    '1. fill "Body" with "{{step1.text}}": done',
    '2. click "Save": running',
    '2. click "Save": done',
  ]);
});

test("a detached task outlasts its caller, and status has its result", async () => {
  const { run, notes } = await setUp();
  const caller = new AbortController();
  const steps = [{ waitFor: "Later" }, { read: "Body", as: "body" }];
  const { data, next } = await run("run", { ...NOTES, steps, detach: true }, caller.signal);
  caller.abort();
  expect(data.status).toBe("running");
  notes.window().append({ role: "text", name: "Later" });
  expect((await run(next.command, next.args)).data).toMatchObject({
    status: "succeeded",
    result: { body: "eggs" },
  });
});

test("resuming a task that a person paused asks them", async () => {
  const { run, notes, person, received } = await setUp([BODY, { ...SAVE, onPress: () => notes.userInput() }]);
  const steps = [{ click: "Save" }, { fill: "Body", text: "tea" }];
  const { data, next } = await run("run", { ...NOTES, steps });
  expect(data.status).toBe("paused");
  expect((await run(next.command, next.args)).failure.code).toBe("confirmRefused");
  person.answer = "once";
  await run("resume", { id: data.id, inputs: { "step1.repeat": "no" } });
  expect([notes.node("body").value, received("press").length]).toEqual(["tea", 1]);
});
