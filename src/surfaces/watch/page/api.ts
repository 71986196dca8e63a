import type { PanelRequest, PanelResponse } from "../messages.js";
import { find, setText } from "./dom.js";

/** It never rejects: a failure is the `problem`. */
export async function ask(request: PanelRequest): Promise<PanelResponse> {
  try {
    const response = await fetch("api", { method: "POST", body: JSON.stringify(request) });
    return response.ok ? ((await response.json()) as PanelResponse) : { problem: await response.text() };
  } catch {
    return { problem: "The panel's server doesn't answer." };
  }
}

/** For what the person has asked for: its failure shows until they ask for something else. */
export async function command(request: PanelRequest): Promise<void> {
  const { problem } = await ask(request);
  setText(find("#problem"), problem ?? "");
  find("#problem").hidden = problem === undefined;
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
