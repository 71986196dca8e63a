import { checked, checkedOptions } from "../base/validation.js";
import { takeSnapshot } from "../desktop/snapshots.js";
import { parseSelector } from "../model/selectors/parse.js";
import type { FilterStep, Selector, TextStep } from "../model/selectors/selector.js";
import type { AriaRole } from "../model/tree/roles.js";
import type { Locator } from "./locator.js";
import type { ExactOptions, FilterOptions, RoleOptions, SnapshotOptions } from "./options.js";
import * as schemas from "./schemas.js";
import { type BoundTarget, innerSelector, runCall, setTarget, targetOf } from "./targets.js";

/**
 * The ways to find controls that apps, windows and locators share. Finding reads nothing until the locator is used.
 *
 * @example
 * ```ts
 * const toolbar = window.getByRole("toolbar");
 * await toolbar.getByLabel("Search").fill("invoice");
 * ```
 */
export abstract class Finder {
  /** @internal */
  constructor(target: BoundTarget) {
    setTarget(this, target);
  }

  /**
   * Finds by a raw selector, such as `[AXSubrole="AXDialog"] > button`, or by a snapshot's ref: `ref=e1-9`.
   * Given a locator, searches for that inside this one.
   *
   * @example
   * ```ts
   * await window.locator('toolbar > button[ClassName^="Split"]').click();
   * ```
   */
  locator(selector: string | Locator, options?: FilterOptions): Locator {
    const target = targetOf(this);
    const steps: Selector =
      typeof selector === "string"
        ? parseSelector(selector)
        : [{ kind: "within", selector: innerSelector(target, selector, "selector") }];
    return this.derive(options === undefined ? steps : [...steps, filterStep(target, options)]);
  }

  /**
   * Finds by role, and optionally by name and state. It is the only finder that skips hidden controls.
   *
   * @example
   * ```ts
   * await window.getByRole("button", { name: "Save" }).click();
   * ```
   */
  getByRole(role: AriaRole, options?: RoleOptions): Locator {
    const wanted = checked(schemas.role, role, "role");
    return this.derive([{ kind: "role", role: wanted, ...checkedOptions(schemas.byRole, options) }]);
  }

  /**
   * Finds the smallest controls that show the text.
   *
   * @example
   * ```ts
   * await expect(window.getByText(/\d+ results/)).toBeVisible();
   * ```
   */
  getByText(text: string | RegExp, options?: ExactOptions): Locator {
    return this.#byText("text", text, options);
  }

  /**
   * Finds by name, whatever the role.
   *
   * @example
   * ```ts
   * await window.getByLabel("Subject").fill("Lunch");
   * ```
   */
  getByLabel(text: string | RegExp, options?: ExactOptions): Locator {
    return this.#byText("label", text, options);
  }

  /** Finds fields by their placeholder. */
  getByPlaceholder(text: string | RegExp, options?: ExactOptions): Locator {
    return this.#byText("placeholder", text, options);
  }

  /** Finds images by their name. */
  getByAltText(text: string | RegExp, options?: ExactOptions): Locator {
    return this.#byText("altText", text, options);
  }

  /** Finds controls by their tooltip or help text, and windows and dialogs by their title. */
  getByTitle(text: string | RegExp, options?: ExactOptions): Locator {
    return this.#byText("title", text, options);
  }

  /**
   * Finds by AXIdentifier on macOS and by AutomationId on Windows. A string must match the whole id.
   *
   * @example
   * ```ts
   * await window.getByTestId("saveButton").click();
   * ```
   */
  getByTestId(testId: string | RegExp): Locator {
    return this.#byText("testId", testId, undefined);
  }

  /**
   * The accessibility tree as Playwright's YAML, with a ref such as `[ref=e1-9]` on each control.
   * A whole snapshot of a window or app retires the earlier refs into it.
   *
   * @example
   * ```ts
   * console.log(await window.ariaSnapshot()); // - button "Save" [ref=e1-2]
   * await window.locator("ref=e1-2").click();
   * console.log(await window.ariaSnapshot({ diff: true }));
   * ```
   */
  ariaSnapshot(options?: SnapshotOptions): Promise<string> {
    const target = targetOf(this);
    return runCall(target, "ariaSnapshot", schemas.snapshot, options, (call, request) =>
      takeSnapshot(call, target, request),
    );
  }

  /** @internal */
  protected abstract derive(steps: Selector): Locator;

  #byText(kind: TextStep["kind"], text: unknown, options: unknown): Locator {
    const pattern = checked(schemas.pattern, text, kind === "testId" ? kind : "text");
    return this.derive([{ kind, pattern, ...checkedOptions(schemas.exact, options) }]);
  }
}

export function filterStep(target: BoundTarget, options: unknown): FilterStep {
  const { has, hasNot, ...rest } = checkedOptions(schemas.filter, options);
  return {
    kind: "filter",
    ...rest,
    has: has === undefined ? undefined : innerSelector(target, has, "options.has"),
    hasNot: hasNot === undefined ? undefined : innerSelector(target, hasNot, "options.hasNot"),
  };
}
