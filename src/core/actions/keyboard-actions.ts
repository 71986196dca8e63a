import type { NodeAction } from "../base/backend.js";
import { ActionNotSupportedError, TargetChangedError } from "../base/errors.js";
import { type Chord, editingChord } from "../base/keys.js";
import { AGAIN, type Attempt } from "../base/progress.js";
import type { Target } from "../desktop/lookup.js";
import { reread } from "../desktop/reading.js";
import { pointOn } from "../desktop/view.js";
import type { Call } from "../guard/call.js";
import { type ActionRequest, actOn, isValueCell, takesText } from "./actionability.js";
import { type Acting, orFail, perform, prepare } from "./dispatch.js";
import { type Input, withInput } from "./input.js";

const FOCUS_WAIT = 2_000;

/** Where Enter alone would send a chat message, this breaks the line. */
const SOFT_LINE_BREAK: Chord = { modifiers: ["Shift"], key: "Enter" };

type Edit = Extract<NodeAction, { type: "setValue" | "insertText" }>;

export async function focus(call: Call, target: Target): Promise<void> {
  await actOn(call, target, "keyboard", {}, async (acting) => {
    const tried = await prepare(acting, { type: "focus" });
    if (tried === "unsupported") {
      return withFocus(acting, () => Promise.resolve());
    }
    return tried === AGAIN ? AGAIN : confirmFocus(acting);
  });
}

export async function blur(call: Call, target: Target): Promise<void> {
  await actOn(call, target, "keyboard", {}, async (acting) => {
    if ((await hasFocus(acting)) === false) {
      return undefined;
    }
    return orFail(
      await perform(acting, { type: "blur" }),
      acting.control,
      "give up the focus. Focus another control",
    );
  });
}

export async function press(call: Call, target: Target, chord: Chord, delay?: number): Promise<void> {
  await actOn(call, target, "keyboard", {}, async (acting) => {
    await call.guard.checkPlan(call, { kind: "keys", control: acting.control, chord });
    return withFocus(acting, (input) => input.press(chord, delay));
  });
}

export async function pressSequentially(
  call: Call,
  target: Target,
  text: string,
  delay?: number,
): Promise<void> {
  await actOn(call, target, "keyboard", {}, async (acting) => {
    await call.guard.checkPlan(call, { kind: "keys", control: acting.control });
    let hasMovedOn = false;
    const betweenPieces = async (previous: string): Promise<void> => {
      // The caller's own Tab or Enter may take the focus elsewhere, and the rest is meant to follow it.
      hasMovedOn ||= previous === "\t" || previous === "\n";
      if (!hasMovedOn) {
        await checkFocusKept(acting);
      }
    };
    return withFocus(acting, (input) => input.type(text, { delay, betweenPieces }));
  });
}

export async function selectText(call: Call, target: Target, request: ActionRequest): Promise<void> {
  await actOn(call, target, "selectText", request, async (acting) => {
    await prepare(acting, { type: "focus" });
    const tried = await perform(acting, { type: "selectText" });
    if (tried === "unsupported" && takesText(acting.control) && !isValueCell(acting.control)) {
      return withFocus(acting, (input) =>
        input.press(editingChord("selectAll", acting.call.desktop.platform)),
      );
    }
    return orFail(tried, acting.control, "select its text");
  });
}

/** Replaces a field's text or adds to it: natively, or else by keys. */
export async function edit(call: Call, target: Target, action: Edit, request: ActionRequest): Promise<void> {
  await actOn(call, target, "fill", request, async (acting) => {
    if (!takesText(acting.control)) {
      return orFail("unsupported", acting.control, "take text");
    }
    await call.guard.checkPlan(call, { kind: "perform", control: acting.control, action });
    // As on a page, keys that follow a fill go to the field.
    await prepare(acting, { type: "focus" });
    const tried = await perform(acting, action);
    if (tried === "unsupported") {
      return isValueCell(acting.control)
        ? orFail(tried, acting.control, "take text")
        : editByKeys(acting, action);
    }
    if (tried === "unknown") {
      await confirmEdit(acting, action);
    }
    return tried === AGAIN ? AGAIN : undefined;
  });
}

function editByKeys(acting: Acting, action: Edit): Attempt<undefined> {
  const text = action.type === "setValue" ? action.value : action.text;
  if (/[^\P{Cc}\r\n]/u.test(text)) {
    throw new ActionNotSupportedError(
      `${acting.control.description} takes text only as keys, and a tab or other control character would act as a command.`,
    );
  }
  return withFocus(acting, async (input) => {
    await input.press(
      editingChord(action.type === "setValue" ? "selectAll" : action.at, acting.call.desktop.platform),
    );
    if (text === "" && action.type === "setValue") {
      await input.press({ modifiers: [], key: "Backspace" });
    }
    await input.type(text, { lineBreak: SOFT_LINE_BREAK, betweenPieces: () => checkFocusKept(acting) });
  });
}

function confirmEdit({ call, control }: Acting, action: Edit): Promise<void> {
  const before = control.node.value ?? "";
  let expected = action.type === "setValue" ? action.value : before + action.text;
  if (action.type === "insertText" && action.at === "start") {
    expected = action.text + before;
  }
  return call.poll(control.window.app.changes, async () => {
    const now = await reread(call, control);
    const hasArrived = now?.node.value === expected.replace(/\r\n?/g, "\n");
    return hasArrived ? undefined : call.again("the app neither confirmed the text nor shows it");
  });
}

/** Takes the turn at the keyboard, and sends no key before the focus is seen to be on the control. */
function withFocus(acting: Acting, body: (input: Input) => Promise<void>): Attempt<undefined> {
  const { call, control } = acting;
  return withInput(call, control.window, async (input) => {
    await input.reachWindow();
    if ((await hasFocus(acting)) !== true) {
      const tried = await prepare(acting, { type: "focus" });
      if (tried === AGAIN) {
        return AGAIN;
      }
      if (tried === "unsupported") {
        await focusByClick(acting, input);
      }
      await confirmFocus(acting);
    }
    await body(input);
    return undefined;
  });
}

/** Only a field is safe to click for the sake of its focus. Any other control would act on the click. */
async function focusByClick({ control }: Acting, input: Input): Promise<void> {
  const isField = control.node.role === "textbox" || control.node.role === "searchbox";
  const point = isField ? pointOn(control) : undefined;
  if (!point) {
    throw new ActionNotSupportedError(
      `${control.description} can't be given the focus. To send keys to its window, use window.keyboard.`,
    );
  }
  await input.click(point, {});
}

async function confirmFocus(acting: Acting): Promise<undefined> {
  const { call, control } = acting;
  const changes = control.window.app.changes;
  if (!(await call.within(FOCUS_WAIT, changes, async () => (await hasFocus(acting)) !== false))) {
    throw new TargetChangedError(`${control.description} did not get the focus, so no key was sent.`);
  }
  return undefined;
}

async function checkFocusKept(acting: Acting): Promise<void> {
  if ((await hasFocus(acting)) === false) {
    throw new TargetChangedError(`${acting.control.description} lost the focus, so the typing was stopped.`);
  }
}

/** `undefined` means that the backend knows the window to be the right one, but not the control. */
async function hasFocus({ call, control }: Acting): Promise<boolean | undefined> {
  const { view, node, window } = control;
  const focused = await call.read("focused", { pid: window.info.pid });
  if (focused?.handle === undefined) {
    return focused?.window === window.info.id ? undefined : false;
  }
  const holder = view.tree.byHandle(focused.handle);
  if (holder) {
    return view.tree.contains(node, holder);
  }
  // The focus may be on a part that the tree folds into the control, such as a combo box's own field.
  const now = await reread(call, control);
  return now?.view.tree.nodes.some((inner) => inner.focused) ?? false;
}
