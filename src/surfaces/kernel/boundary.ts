/* eslint-disable @typescript-eslint/unbound-method -- Methods are keys here, and are applied to their own objects. */
import { Computer } from "../../core/api/computer.js";
import { Container } from "../../core/api/container.js";
import { Emitter } from "../../core/api/emitter.js";
import { Grants } from "../../core/api/grants.js";
import type { LaunchOptions } from "../../core/api/options.js";
import { connectionOf, findTarget, targetOf } from "../../core/api/targets.js";
import { refusal } from "../../core/base/rule.js";
import type { Timeouts } from "../../core/base/timeouts.js";
import { Screencast } from "../../core/features/screencast/screencast.js";
import type { ScriptCall } from "./script-call.js";

export type Method = (...args: unknown[]) => unknown;

/** A method call that the code asks for. */
export interface Invocation {
  call: ScriptCall;
  target: object;
  method: Method;
  args: unknown[];
  /** The form of a callback that nobody waits for. */
  asListener(callback: unknown): unknown;
  /** The default timeouts that this worker's code has set. */
  defaultTimeouts: Map<Timeouts, number>;
}

type Treatment = (invocation: Invocation) => unknown;

/** The methods that don't simply pass. They go by identity, so that no other name for one gets round this. */
const TREATMENTS = new Map<unknown, Treatment>([
  [Grants.prototype.add, () => personOnly("add a grant")],
  [Computer.prototype.resume, () => personOnly("end a pause")],
  [Computer.prototype.clearEmergencyStop, () => personOnly("clear the emergency stop")],
  [Computer.prototype.launch, launch],
  [Computer.prototype.close, releaseLeases],
  [Computer.prototype[Symbol.asyncDispose], releaseLeases],
  [Computer.prototype.setDefaultTimeout, setDefaultTimeout],
  [Container.prototype.setDefaultTimeout, setDefaultTimeout],
  [Container.prototype.addLocatorHandler, addLocatorHandler],
  [Screencast.prototype.start, startScreencast],
  ...[Emitter.prototype, Container.prototype].flatMap(({ on, once, off }): [unknown, Treatment][] => [
    [on, addListener],
    [once, addListener],
    [off, removeListener],
  ]),
]);

export function invoke(invocation: Invocation): unknown {
  return (TREATMENTS.get(invocation.method) ?? pass)(invocation);
}

/** Puts a default timeout in force until the call ends. The other commands share the object that has it. */
export function lendTimeout(call: ScriptCall, timeouts: Timeouts, timeout: number | undefined): void {
  const before = timeouts.own;
  call.atEnd(() => {
    timeouts.own = before;
  });
  timeouts.own = timeout;
}

function pass({ target, method, args }: Invocation): unknown {
  return method.apply(target, args);
}

function personOnly(what: string): Promise<never> {
  return Promise.reject(refusal("script.personOnly", `Only the person can ${what}. Ask them to.`));
}

function launch(invocation: Invocation): unknown {
  const options = invocation.args[1] as LaunchOptions | null | undefined;
  return options?.underTest ? personOnly("lift the rules for an app under test") : pass(invocation);
}

function releaseLeases({ target }: Invocation): Promise<void> {
  return (target as Computer).release();
}

function setDefaultTimeout(invocation: Invocation): void {
  const { call, target, args, defaultTimeouts } = invocation;
  if (call.hasEnded) {
    return;
  }
  const { timeouts } = findTarget(target)?.scope ?? connectionOf(target);
  lendTimeout(call, timeouts, timeouts.own);
  pass(invocation);
  defaultTimeouts.set(timeouts, args[0] as number);
}

function addLocatorHandler(invocation: Invocation): unknown {
  const { call, args } = invocation;
  if (!call.hasEnded && findTarget(args[0])) {
    const target = targetOf(args[0]);
    // The public way to remove it would fail while the Computer is paused.
    call.atEnd(() => target.scope.app?.locatorHandlers?.remove(target));
  }
  return pass(invocation);
}

/** The recording outlasts the call, and its `onFrame` doesn't. */
function startScreencast(invocation: Invocation): unknown {
  const { call, args } = invocation;
  const options = args[0] as { onFrame?: unknown } | null | undefined;
  if (typeof options?.onFrame !== "function") {
    return pass(invocation);
  }
  const callback = options.onFrame as Method;
  const onFrame = async (frame: unknown): Promise<void> => {
    try {
      await (call.hasEnded ? undefined : callback(frame));
    } catch (error) {
      if (!call.hasEnded) {
        throw error;
      }
    }
  };
  return pass({ ...invocation, args: [{ ...options, onFrame }] });
}

function addListener(invocation: Invocation): unknown {
  const { call, target, method, args } = invocation;
  if (call.hasEnded) {
    return target;
  }
  const subscription = [args[0], invocation.asListener(args[1])];
  const remove = (): unknown => (target as { off: Method }).off(...subscription);
  // Adding comes first, since it checks the arguments that removing needs.
  method.apply(target, subscription);
  try {
    call.atEnd(remove);
  } catch (error) {
    remove();
    throw error;
  }
  return target;
}

function removeListener(invocation: Invocation): unknown {
  const [event, callback] = invocation.args;
  return pass({ ...invocation, args: [event, invocation.asListener(callback)] });
}
