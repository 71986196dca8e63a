import type { RawStep, RoleStep, Selector, Step, TextStep } from "./selector.js";

/** A step that looks for nodes below its scopes. */
export type FinderStep = RoleStep | TextStep | RawStep;

export function isFinder(step: Step): step is FinderStep {
  return step.kind === "role" || step.kind === "raw" || "pattern" in step;
}

export function isChildStep(step: Step): boolean {
  return step.kind === "raw" && step.combinator === "child";
}

/** Whether every step can be traced back from a match to its scopes without knowing the other matches. */
export function isReversible(selector: Selector): boolean {
  return selector.every((step) =>
    step.kind === "or" || step.kind === "within"
      ? isReversible(step.selector)
      : step.kind === "filter" || isFinder(step),
  );
}

/** Whether searching several scopes at once could give other nodes than searching each in turn. */
export function dependsOnScope(selector: Selector): boolean {
  return (
    !growsWithScope(selector) &&
    selector.some(
      (step) =>
        step.kind === "nth" || step.kind === "and" || (step.kind === "or" && dependsOnScope(step.selector)),
    )
  );
}

/** Whether all that the selector finds from a scope, it also finds from any node around that scope. */
function growsWithScope(selector: Selector): boolean {
  const [first] = selector;
  return (
    first !== undefined &&
    isFinder(first) &&
    !isChildStep(first) &&
    selector.every((step) =>
      step.kind === "and" || step.kind === "or" ? growsWithScope(step.selector) : step.kind !== "nth",
    )
  );
}
