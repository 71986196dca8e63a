import type { Computer } from "../../index.js";
import { Editor } from "./editor.js";
import { outcomeOf, reportOf, type SelfTestReport, type SelfTestStep, Verdict } from "./report.js";
import { STEPS } from "./steps.js";

export type { SelfTestReport, SelfTestStep } from "./report.js";

export interface SelfTestOptions {
  /** Skips the steps that are left. The report still comes, once the editor and its files are gone. */
  signal: AbortSignal;
  /** Hears of each step as it ends. */
  onStep(step: SelfTestStep): void;
}

/** Drives a new TextEdit or Notepad through each capability, on a temporary file. The report holds nothing private. */
export async function selfTest(computer: Computer, options: SelfTestOptions): Promise<SelfTestReport> {
  const { signal } = options;
  const editor = new Editor(computer, signal);
  const steps: SelfTestStep[] = [];
  const hasPassed = (name: string): boolean =>
    steps.some((step) => step.name === name && step.outcome === "passed");
  try {
    for (const step of STEPS) {
      const start = performance.now();
      let result: Pick<SelfTestStep, "outcome" | "code"> = { outcome: "passed" };
      try {
        signal.throwIfAborted();
        if (!step.needs.every(hasPassed)) {
          throw new Verdict("dependency");
        }
        if (step.needs.includes("windows")) {
          await editor.confirmWindow();
        }
        await step.run({ computer, editor, signal });
      } catch (error) {
        result = outcomeOf(signal.aborted ? new Verdict("cancelled") : error);
      }
      const ended = { name: step.name, ...result, milliseconds: Math.round(performance.now() - start) };
      steps.push(ended);
      options.onStep({ ...ended });
    }
  } finally {
    await editor.tidyUp();
  }
  return reportOf(computer.platform(), steps);
}
