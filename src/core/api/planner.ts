/** What a {@link Planner} is shown, and may choose from. */
export interface PlannerRequest {
  /** The caller's words. Each text that they quoted stands as the `{{name}}` of an input. */
  goal: string;
  /** The steps so far and the app's ARIA snapshot, inside the envelope of {@link untrusted}. */
  screen: string;
  /** The refs of the controls in the snapshot, such as `e1-9`. */
  controls: string[];
  /** A secret has no `value`, and goes only into a password field. */
  inputs: {
    /** What an answer calls it. */
    name: string;
    /** The text that it stands for. */
    value?: string;
  }[];
  /** The keys that may be pressed. */
  keys: string[];
  /** Aborted once the answer is no longer wanted. */
  signal: AbortSignal;
}

/** A planner's choice. `control`, `input` and `key` must each be one that the request offered. */
export type PlannerAnswer = (
  | {
      /** Activates a control. */
      action: "click" | "check" | "uncheck";
      /** One of {@link PlannerRequest.controls}. */
      control: string;
    }
  | {
      /** Replaces a field's text, or types into it. */
      action: "fill" | "type";
      /** One of {@link PlannerRequest.controls}. */
      control: string;
      /** The name of one of {@link PlannerRequest.inputs}. */
      input: string;
    }
  | {
      /** Presses a key. */
      action: "press";
      /** One of {@link PlannerRequest.keys}. */
      key: string;
    }
  | {
      /** Asks the caller for text, or ends the task. */
      action: "askForText" | "done" | "giveUp";
    }
) & {
  /** From 0 to 1. Below 0.6 the task fails with `lowConfidence`, and nothing is done. */
  confidence: number;
};

/** Picks the next step towards a goal. It only chooses: it can't supply text of its own. */
export interface Planner {
  /** Called once for each step, with a fresh look at the app. */
  choose(request: PlannerRequest): Promise<PlannerAnswer>;
}
