import type { Task } from "../../core/api/task-types.js";
import { stringLiteral } from "../../core/base/text.js";
import type { Invocation, Reply } from "./command.js";
import type { Failure } from "./failure.js";

export const PLACEHOLDER = "<value>";

export function stepLine({ description, status }: Task["steps"][number], index: number): string {
  return `${index + 1}. ${description}: ${status}`;
}

function failureOf({ status, code, message, question, candidates = [] }: Task): Failure | undefined {
  if (status === "succeeded" || status === "running") {
    return undefined;
  }
  const choices = candidates.map((candidate, index) => `  ${index + 1}) ${candidate}`);
  const lines = [message, question, ...choices].filter((line) => line !== undefined);
  return { code: code ?? status, message: lines.join("\n") || `The task is ${status}.` };
}

function nextOf(
  { id, status, resumable, requestedInputs = [] }: Task,
  planner?: string,
): Invocation | undefined {
  if (status === "running") {
    return { command: "status", args: { id, wait: true } };
  }
  const inputs = Object.fromEntries(requestedInputs.map((name) => [name, PLACEHOLDER]));
  const canResume = resumable ?? (status !== "succeeded" && status !== "cancelled");
  return canResume ? { command: "resume", args: { id, inputs, ...(planner && { planner }) } } : undefined;
}

export function taskReply(task: Task, planner?: string): Reply {
  const results = Object.entries(task.result ?? {}).map(([name, text]) => `${name}: ${stringLiteral(text)}`);
  const remarks = task.status === "succeeded" && task.message !== undefined ? [task.message] : [];
  return {
    summary: `Task ${task.id}: ${task.status}.`,
    screen: [...task.steps.map(stepLine), ...results, ...remarks].join("\n"),
    data: task,
    failure: failureOf(task),
    next: nextOf(task, planner),
  };
}
