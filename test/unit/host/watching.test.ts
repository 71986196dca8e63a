import { expect, it } from "vitest";
import { eventually, startHost, type Rig } from "./rig.js";

function watchesOf(rig: Rig, pid: number): unknown[] {
  return rig.log("watch").flatMap(({ app, request }) => (app === pid ? [request.watched] : []));
}

it("watches the process that shows notifications only while they are wanted, and follows its restart", async () => {
  const rig = await startHost();
  rig.flag("notifier-7");
  await rig.call("watch", { pids: [], notifications: false });
  expect(watchesOf(rig, 7)).toEqual([]);
  await rig.call("watch", { pids: [], notifications: true });
  await eventually(() => expect(watchesOf(rig, 7)).toEqual([true]));
  rig.flag("notifier-8");
  await eventually(() => expect([watchesOf(rig, 7), watchesOf(rig, 8)]).toEqual([[true, false], [true]]));
  await rig.call("watch", { pids: [], notifications: false });
  await eventually(() => expect(watchesOf(rig, 8)).toEqual([true, false]));
});

it("goes on watching that process if the script watches it as an app", async () => {
  const rig = await startHost();
  rig.flag("notifier-7");
  await rig.call("watch", { pids: [7], notifications: true });
  await rig.call("watch", { pids: [7], notifications: false });
  await rig.call("windows", { pid: 7 });
  expect(watchesOf(rig, 7)).toEqual([true]);
});

it("ends the worker of an app that a lookup found gone, once it isn't watched", async () => {
  const rig = await startHost();
  await rig.call("watch", { pids: [7], notifications: false });
  await rig.call("readTree", { pid: 7 });
  rig.flag("no-apps");
  await rig.call("apps", { pid: 7 });
  await rig.call("windows", { pid: 7 });
  expect(rig.log("close")).toEqual([]);
  await rig.call("watch", { pids: [], notifications: false });
  expect(await rig.received("close")).toMatchObject({ app: 7 });
});
