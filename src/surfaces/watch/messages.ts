// What the page and its server say to each other.

import type { Overseen, OversightRequest, SessionStatus } from "../session/status.js";

export type Answer = "once" | "session" | "always" | "deny";

export type PanelRequest =
  | { type: "state" | "emergencyStop" | "clearStop" | "cancelGoal" }
  | { type: "oversee"; session: string; request: OversightRequest }
  | { type: "answer"; session: string; id: string; answer: Answer }
  | { type: "runGoal"; goal: string; app?: string }
  | { type: "resumeGoal"; inputs: Record<string, string> };

export interface GoalState {
  id: string;
  status: string;
  steps: { description: string; status: string }[];
  question?: string;
  message?: string;
  requestedInputs?: string[];
  candidates?: string[];
  canResume: boolean;
}

export interface PanelState {
  isEmergency: boolean;
  /** With `--remote`: a stop that the panel can't clear, or why the driven machine can't be reached. */
  remote?: { isStopped: boolean; message: string };
  /** One without a status doesn't answer. */
  sessions: { key: string; status?: SessionStatus }[];
  goal?: GoalState;
}

export type PanelResponse = Overseen & { state?: PanelState };
