import type { Policy } from "../../core/guard/options.js";

/** What the driven machine's policy forbids outright holds for remote callers. Asking is up to their own guard. */
export function withoutQuestions({ access, foreground, apps, protectedApps }: Policy): Policy {
  return {
    access: access === "never" ? access : "allow",
    foreground: (foreground ?? access) === "never" ? "never" : "allow",
    apps,
    protectedApps,
  };
}
