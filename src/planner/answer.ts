// The form of a model's answer. Strict providers take no union at the top and no optional field, so it is one flat
// object in which an unused field is null.

import type { JSONSchema7 } from "ai";

import type { PlannerAnswer, PlannerRequest } from "../core/api/planner.js";

// prettier-ignore
const ACTIONS: readonly PlannerAnswer["action"][] = [
  "click", "check", "uncheck", "fill", "type", "press", "askForText", "done", "giveUp",
];

/** Providers refuse a schema with long enums, some from about 100 values. The task checks the choice anyway. */
const MAX_ENUM_SIZE = 64;

function oneOrNull(choices: readonly string[]): JSONSchema7 {
  const isListed = choices.length > 0 && choices.length <= MAX_ENUM_SIZE;
  return { anyOf: [{ type: "string", ...(isListed && { enum: [...choices] }) }, { type: "null" }] };
}

export function answerSchemaFor({ controls, inputs, keys }: PlannerRequest): JSONSchema7 {
  const properties: Record<string, JSONSchema7> = {
    action: { type: "string", enum: [...ACTIONS] },
    control: oneOrNull(controls),
    input: oneOrNull(inputs.map(({ name }) => name)),
    key: oneOrNull(keys),
    // Some providers refuse a minimum and a maximum.
    confidence: { type: "number", description: "From 0 to 1." },
  };
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

/** Drops the null fields and repairs nothing, since a repair would be a guess at what the model meant. */
export function answerOf(output: unknown): unknown {
  return typeof output === "object" && output !== null
    ? Object.fromEntries(Object.entries(output).filter(([, value]) => value !== null))
    : output;
}
