import { StrictModeError, TreeTruncatedError } from "../base/errors.js";
import { AGAIN } from "../base/progress.js";
import { MAX_DEPTH, MAX_NODES, type TreeNode } from "../base/tree-node.js";
import { describeSelector } from "../model/selectors/describe.js";
import { nearMisses, uniqueSelector } from "../model/selectors/diagnose.js";
import { queryAll, refsIn } from "../model/selectors/match.js";
import type { Selector } from "../model/selectors/selector.js";
import type { DesktopCall } from "./desktop.js";
import { fingerprintOf } from "./identity.js";
import { readPart, revealMenus } from "./reading.js";
import { type RefEntry, staleRefError } from "./refs.js";
import type { Scope } from "./scope.js";
import { Control, View } from "./view.js";

const MAX_LISTED_MATCHES = 10;

/** All that a locator is. */
export interface Target {
  scope: Scope;
  selector: Selector;
}

interface Matches {
  view: View | undefined;
  controls: Control[];
}

export function describeTarget({ scope, selector }: Target): string {
  return selector.length === 0 ? scope.description : describeSelector(selector);
}

/** Every match in a fresh read. */
export async function findAll(call: DesktopCall, target: Target): Promise<Control[]> {
  const matches = await query(call, target);
  checkComplete(matches, target.selector);
  return matches.controls;
}

/** The only match in a fresh read, if there is one. */
export async function findOne(call: DesktopCall, target: Target): Promise<Control | undefined> {
  const matches = await query(call, target);
  if (matches.controls.length > 1) {
    throw strictModeError(describeTarget(target), matches.controls);
  }
  checkComplete(matches, target.selector);
  return matches.controls[0];
}

export function waitForOne(call: DesktopCall, target: Target): Promise<Control> {
  call.log(`waiting for ${describeTarget(target)}`);
  return call.poll(target.scope.changes, async () => (await findOne(call, target)) ?? AGAIN);
}

export function describeMatch({ view, node, description }: Control): string {
  return `${description} aka ${describeSelector(uniqueSelector(view.tree, node))}`;
}

export function strictModeError(wanted: string, controls: readonly Control[]): StrictModeError {
  const lines = controls
    .slice(0, MAX_LISTED_MATCHES)
    .map((control, index) => `  ${index + 1}) ${describeMatch(control)}`);
  if (controls.length > lines.length) {
    lines.push(`  and ${controls.length - lines.length} more`);
  }
  const heading = `strict mode violation: ${wanted} matches ${controls.length} controls. Use a locator that picks one:`;
  return new StrictModeError([heading, ...lines].join("\n"));
}

export function truncatedError(): TreeTruncatedError {
  return new TreeTruncatedError(
    `Only part of the tree could be read (the limits are ${MAX_NODES} nodes and depth ${MAX_DEPTH}), so other matches can't be ruled out. Search under a container's ref, or accept any match with first().`,
  );
}

/** A partial tree proves only that what it holds is there, which is all that `first()` and a ref ask. */
function checkComplete({ view, controls }: Matches, selector: Selector): void {
  const last = selector.at(-1);
  const takesAny = last === undefined || last.kind === "ref" || (last.kind === "nth" && last.index === 0);
  if (view?.truncated && !(controls.length > 0 && takesAny && !reliesOnAbsence(selector))) {
    throw truncatedError();
  }
}

function reliesOnAbsence(selector: Selector): boolean {
  return selector.some((step) => {
    if (step.kind === "filter") {
      return step.hasNot !== undefined || step.hasNotText !== undefined || reliesOnAbsence(step.has ?? []);
    }
    return "selector" in step ? reliesOnAbsence(step.selector) : step.kind === "nth" && step.index !== 0;
  });
}

async function query(call: DesktopCall, { scope, selector }: Target): Promise<Matches> {
  const [first] = selector;
  const refs = refsIn(selector);
  const staysUnderRef =
    first?.kind === "ref" &&
    refs.length === 1 &&
    selector.every(({ kind }) => kind !== "and" && kind !== "or");
  const view = await (staysUnderRef ? readAroundRef(call, scope, first.ref) : scope.read(call));
  if (!view) {
    call.log(`${scope.description} is not there`);
    return { view, controls: [] };
  }
  const nodeOfRef = new Map(refs.map((ref) => [ref, resolveRef(view, call.desktop.refs.entry(ref))]));
  const lookUpRef = (ref: string): TreeNode | undefined => nodeOfRef.get(ref);
  const nodes = queryAll(view.tree, selector, lookUpRef);
  call.diagnose =
    nodes.length > 0 ? undefined : () => [...view.notes, ...listNearMisses(view, selector, lookUpRef)];
  return { view, controls: nodes.map((node) => new Control(view, node)) };
}

/** Reads no more than it takes to check the ref, whatever the size of the window. */
async function readAroundRef(call: DesktopCall, scope: Scope, ref: string): Promise<View> {
  const windows = await scope.windows(call);
  const entry = call.desktop.refs.entry(ref);
  const window = windows.find(
    ({ app, info }) => app === entry.window.app && info.id === entry.window.info.id,
  );
  if (!window) {
    throw staleRefError(
      ref,
      entry.window.closed ? "was in a window that has closed" : "is in another window",
    );
  }
  const part = await readPart(call, window, { handle: entry.anchor });
  if (!part) {
    throw staleRefError(ref, "named a control that is gone");
  }
  return View.beside(
    [entry.inClosedMenu ? { ...part, root: revealMenus(part.root) } : part],
    entry.inClosedMenu,
  );
}

function resolveRef(view: View, entry: RefEntry): TreeNode {
  const node = view.tree.byHandle(entry.handle);
  if (!node) {
    throw staleRefError(entry.ref, "named a control that is gone");
  }
  if (fingerprintOf(new Control(view, node)) !== entry.fingerprint) {
    throw staleRefError(entry.ref, "named a control that shows something else now");
  }
  return node;
}

function listNearMisses(
  view: View,
  selector: Selector,
  lookUpRef: (ref: string) => TreeNode | undefined,
): string[] {
  const misses = nearMisses(view.tree, selector, lookUpRef);
  if (misses.length === 0) {
    return ["Nothing matches or comes close. ariaSnapshot() shows what is there."];
  }
  return ["Nothing matches. Near misses:", ...misses.map((line) => `  - ${line}`)];
}
