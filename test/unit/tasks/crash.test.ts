import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";

import { secret } from "../../../src/index.js";
import { repeats } from "../../repeats.js";
import { sleep } from "../api/desktop.js";
import { useTaskProcesses } from "./children.js";
import { fileWith, setUp, statusesOf } from "./setup.js";

const start = useTaskProcesses();

const LITERALS = { "step2.text": "Quince jam", "step5.text": "walnuts" };
const INPUTS = { shop: "Marigold Market", extra: "saffron" };
const PASSWORD = "plum-tree-4711";
const RECEIPT = "Receipt ZX-9081";
const NEVER_STORED = [...Object.values({ ...LITERALS, ...INPUTS }), PASSWORD, RECEIPT];

const field = (name, more) => ({ role: "textbox", name, testId: name, value: "", ...more });
const pressable = (role, name, more) => ({ role, name, testId: name, ...more });
const CONTROLS = [
  pressable("button", "New"),
  pressable("button", "Save"),
  field("Title"),
  field("Shop"),
  field("Body"),
  field("Extra"),
  field("Password", { secure: true }),
  field("Receipt", { value: RECEIPT }),
];
const MENU_BAR = [{ role: "menuitem", name: "File", children: [pressable("menuitem", "Archive")] }];

/** Each step, with the input that it needs and what the app gets from it. */
const SCRIPT = [
  { step: { click: "New" }, gets: "press New" },
  { step: { fill: "Title", text: "Quince jam" }, needs: "step2.text", gets: "setValue Title Quince jam" },
  { step: { fill: "Shop", text: "{{shop}}" }, needs: "shop", gets: "setValue Shop Marigold Market" },
  { step: { read: "Receipt", as: "receipt" } },
  { step: { type: "walnuts", into: "Body" }, needs: "step5.text", gets: "text Body walnuts" },
  { step: { press: "F5", on: "Body" }, gets: "keyDown Body F5" },
  { step: { fill: "Password", text: "{{password}}" }, needs: "password", gets: "setValue Password" },
  { step: { menu: "File > Archive" }, gets: "press Archive" },
  { step: { type: "{{extra}}", into: "Extra" }, needs: "extra", gets: "text Extra saffron" },
  { step: { click: "Save" }, gets: "press Save" },
];
const TASK = { app: "Notes", steps: SCRIPT.map(({ step }) => step) };
const GIVEN = { inputs: INPUTS, secrets: { password: PASSWORD } };

const effectsOf = (script) => script.flatMap(({ gets }) => gets ?? []);

/** Notes, and a process that is ready to run a task in it. */
async function setUpCrash() {
  const scene = await setUp(CONTROLS, {
    platform: "macos",
    spec: { menuBar: MENU_BAR },
    approve: () => "once",
  });
  // Moving the focus or the caret again does no harm, so those events are left out.
  const received = () =>
    scene.notes.received
      .filter(({ type }) => ["press", "setValue", "insertText", "text", "keyDown"].includes(type))
      .map(({ type, testId, value, text, key }) => [type, testId, value ?? text ?? key].join(" ").trim());
  return { ...scene, received, child: await start(scene) };
}

function expectNothingStored({ stored }) {
  const text = stored();
  expect(text).toContain('"plan"');
  expect(NEVER_STORED.filter((each) => text.includes(each))).toEqual([]);
}

/** Checks what a kill has left, and takes the task to its end as a careful caller would. */
async function recover(scene, { hasFile = false } = {}) {
  const { tasks, received } = scene;
  expectNothingStored(scene);
  const [task, ...others] = await tasks.list();
  expect(others).toEqual([]);
  expect(task.status).toBe("interrupted");

  const statuses = statusesOf(task);
  const doubtful = statuses.indexOf("unknown");
  const repeat = doubtful === -1 ? [] : [`step${doubtful + 1}.repeat`];
  const needed = SCRIPT.flatMap(({ needs }, index) =>
    needs && statuses[index] !== "done" ? needs : [],
  ).filter((name) => !(hasFile && name in LITERALS));
  expect(task.requestedInputs ?? []).toEqual([...needed, ...repeat]);

  const known = { ...LITERALS, ...INPUTS, password: secret(PASSWORD) };
  const inputs = Object.fromEntries(needed.map((name) => [name, known[name]]));
  if (doubtful !== -1) {
    const before = received();
    const unanswered = await tasks.resume(task.id, { inputs });
    expect(unanswered).toMatchObject({ status: "needsInput", requestedInputs: repeat });
    expect(received()).toEqual(before);
    inputs[repeat[0]] = isDeepStrictEqual(before, effectsOf(SCRIPT.slice(0, doubtful))) ? "yes" : "no";
  }

  const ended = await tasks.resume(task.id, { inputs });
  expect(ended, ended.message).toMatchObject({ status: "succeeded" });
  expect(received()).toEqual(effectsOf(SCRIPT));
  // The app's log leaves out what a password field gets.
  expect(scene.notes.node("Password").value).toBe(PASSWORD);
  // What was read before the kill went with its process.
  expect(ended.result).toEqual(statuses[3] === "done" ? undefined : { receipt: RECEIPT });
  expectNothingStored(scene);
  return statuses;
}

const BOUNDARIES = [
  { name: "before its intent is stored", status: "running", when: "before", leaves: "pending" },
  { name: "before the app gets it", status: "running", when: "after", leaves: "unknown" },
  { name: "before its end is stored", status: "done", when: "before", leaves: "unknown" },
  { name: "after its end is stored", status: "done", when: "after", leaves: "done" },
];

test.each(SCRIPT.flatMap((_, index) => BOUNDARIES.map((each) => [index + 1, each.name, each])))(
  "killed at step %i %s, a task resumes and the app sees each step once",
  async (number, _, { status, when, leaves }) => {
    const index = number - 1;
    const scene = await setUpCrash();
    await scene.child.call("dieAtSave", { index, status, when });
    expect(await scene.child.call("run", { ...TASK, ...GIVEN })).toBe("died");
    expect(scene.received()).toEqual(effectsOf(SCRIPT.slice(0, status === "done" ? number : index)));

    // A read does no harm twice, so nobody is asked about it.
    const left = leaves === "unknown" && !SCRIPT[index].gets ? "pending" : leaves;
    expect(await recover(scene)).toEqual([
      ...Array(index).fill("done"),
      left,
      ...Array(SCRIPT.length - number).fill("pending"),
    ]);
  },
);

// The first write creates the task, each step makes two, and the last settles it.
test.each([2, 3, 10, 15, 22])(
  "killed halfway through write %i, a task resumes from the one before",
  async (count) => {
    const scene = await setUpCrash();
    await scene.child.call("dieInWrite", count);
    expect(await scene.child.call("run", { ...TASK, ...GIVEN })).toBe("died");
    expect(readdirSync(join(scene.stateDir, "tasks"))).toContainEqual(expect.stringMatching(/\.json\.\d+$/));
    await recover(scene);
  },
);

test("killed halfway through its first write, a task has done nothing and leaves nothing", async () => {
  const scene = await setUpCrash();
  await scene.child.call("dieInWrite", 1);
  expect(await scene.child.call("run", { ...TASK, ...GIVEN })).toBe("died");
  expect(await scene.tasks.list()).toEqual([]);

  await scene.tasks.run({ app: "Notes", steps: [{ click: "Save" }] });
  expect(scene.received()).toEqual(["press Save"]);
  const records = readdirSync(join(scene.stateDir, "tasks")).filter((name) => name.includes(".json"));
  expect(records).toEqual(["00.json"]);
});

/** The Park–Miller generator, so that every run tries the same moments. */
function randomFrom(seed) {
  return (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
}

const random = randomFrom(20_240_229);

test.each(Array.from({ length: repeats({ usually: 4, inSoak: 12 }) }, () => [random(12), 1 + random(8)]))(
  "killed %i ms after the app's event %i, a task resumes and the app sees each step once",
  async (delay, count) => {
    const scene = await setUpCrash();
    // On a fast machine the task could otherwise end before the kill.
    await scene.child.call("dieAtSave", { index: SCRIPT.length - 1, status: "done", when: "after" });
    const outcome = scene.child.call("run", { ...TASK, ...GIVEN });
    await expect
      .poll(() => scene.received().length, { interval: 1, timeout: 20_000 })
      .toBeGreaterThanOrEqual(count);
    await sleep(delay);
    await scene.child.kill();
    expect(await outcome).toBe("died");
    await recover(scene);
  },
);

async function killTaskFromFile() {
  const scene = await setUpCrash();
  const file = fileWith(JSON.stringify(TASK), "task.json");
  await scene.child.call("dieAtSave", { index: 1, status: "running", when: "after" });
  expect(await scene.child.call("run", { file, ...GIVEN })).toBe("died");
  return { scene, file };
}

test("a task from a file rereads its literal text after a kill", async () => {
  const { scene } = await killTaskFromFile();
  await recover(scene, { hasFile: true });
});

test("a task whose file has other steps by now asks for its literal text", async () => {
  const { scene, file } = await killTaskFromFile();
  writeFileSync(file, JSON.stringify({ ...TASK, steps: TASK.steps.toReversed() }));
  await recover(scene);
});
