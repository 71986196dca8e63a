import type { AppIdentity } from "../base/backend-data.js";
import type { RefusedError } from "../base/errors.js";
import { refusal, type Rule } from "../base/rule.js";
import { quote } from "../base/text.js";
import { type Grants, MAX_GRANT_TIME } from "../state/grants.js";
import type { Approvals } from "./approvals.js";
import type { Call } from "./call.js";
import type { FarGuard } from "./far-guard.js";
import { entryById, type Permit, type Policy, policyOfApp } from "./options.js";
import { EMBEDDER_RULE, isSystemSettings, protectedAppRule } from "./rules/protected-apps.js";

/** An app as the policy sees it, whether or not it runs. */
export type Subject = AppIdentity & { embedsCaller?: boolean; instance?: string };

/** What belongs to no app is granted and refused under an id of its own. */
export const SCREEN: Subject = { name: "Screen", id: "axwright.screen" };
export const CLIPBOARD: Subject = { name: "Clipboard", id: "axwright.clipboard" };

type Need = "access" | "foreground";

/** Decides which apps a caller may read, act in and bring forward: by the rules, the policy, grants or the person. */
export class Access {
  readonly #grants: Grants;
  readonly #approvals: Approvals;
  readonly #policy: Policy;
  readonly #farGuard: FarGuard | undefined;
  /** The requests that are open, so that calls running side by side don't put the same one twice. */
  readonly #open = new Map<string, Promise<unknown>>();

  /** The instances that a Computer's callers run in. They are kept here because a host forgets all when it restarts. */
  readonly #embedders = new Set<string>();

  constructor(policy: Policy, grants: Grants, approvals: Approvals, farGuard: FarGuard | undefined) {
    this.#policy = policy;
    this.#grants = grants;
    this.#approvals = approvals;
    this.#farGuard = farGuard;
  }

  /** Protects the apps that another process runs in, for as long as the Computer lasts. */
  async protectEmbeddersOf(call: Call, pid: number): Promise<void> {
    const apps = await call.read("apps", { embedding: pid });
    // A backend that doesn't know the field lists every app.
    for (const { instance } of apps.filter(({ embedsCaller }) => embedsCaller)) {
      this.#embedders.add(instance);
    }
  }

  /** For what starts an app, or reaches it by its icon, and so names no instance. */
  async checkNotEmbedder(call: Call, app: AppIdentity): Promise<void> {
    const running = await call.read("apps", {});
    if (running.some((each) => this.#isEmbedder(each) && each.id === app.id)) {
      throw protectedError(app, EMBEDDER_RULE);
    }
  }

  protectionOf(subject: Subject): RefusedError | undefined {
    const rule =
      protectedAppRule(subject, this.#policy.protectedApps ?? []) ??
      (this.#farGuard && protectedAppRule(subject, this.#farGuard.protectedApps())) ??
      (this.#isEmbedder(subject) ? EMBEDDER_RULE : undefined);
    return rule && protectedError(subject, rule);
  }

  /** The refusal that no grant or approval lifts, if there is one. */
  refusalOf(subject: Subject): RefusedError | undefined {
    const protection = this.protectionOf(subject);
    if (protection) {
      return protection;
    }
    if (policyOfApp(this.#policy, subject).level === "refused") {
      return refusal("policy.appRefused", `The policy refuses ${describe(subject)}.`);
    }
    if (this.#settingFor(subject, "access") === "never") {
      return refusal(
        "policy.access",
        `policy.access is "never", and policy.apps gives ${describe(subject)} no level.`,
      );
    }
    return undefined;
  }

  isViewOnly(subject: Subject): boolean {
    return this.#viewOnlyRefusal(subject) !== undefined;
  }

  mayReadUnasked(subject: Subject): boolean {
    if (this.refusalOf(subject)) {
      return false;
    }
    try {
      const need = { foreground: false };
      return this.#settingFor(subject, "access") === "allow" || this.#grants.covers(subject.id ?? "", need);
    } catch {
      // A damaged grants file grants nothing. A call that needs a grant reports it.
      return false;
    }
  }

  async toRead(call: Call, subject: Subject): Promise<void> {
    throwIfRefused(this.refusalOf(subject));
    await this.#obtain(call, subject, "access");
  }

  async toAct(call: Call, subject: Subject): Promise<void> {
    throwIfRefused(this.refusalOf(subject) ?? this.#viewOnlyRefusal(subject));
    await this.#obtain(call, subject, "access");
  }

  async toUseForeground(call: Call, subject: Subject): Promise<void> {
    if (this.#settingFor(subject, "foreground") === "never") {
      throw refusal(
        "policy.foreground",
        'This needs the real pointer or keyboard, or the app in front, and policy.foreground is "never".',
      );
    }
    await this.#obtain(call, subject, "foreground");
  }

  /** Asks once for all the apps that would each ask, and for none if one of them is refused. */
  async toUseAll(call: Call, subjects: Subject[], foreground: boolean): Promise<void> {
    subjects.forEach((subject) => throwIfRefused(this.refusalOf(subject)));
    const asking = (need: Need): Subject[] =>
      subjects.filter(
        (subject) =>
          this.#settingFor(subject, need) === "ask" &&
          !this.#grants.covers(subject.id ?? "", { foreground: need === "foreground" }),
      );
    const forForeground = foreground ? asking("foreground") : [];
    const wanted = [...new Set([...asking("access"), ...forForeground])];
    if (wanted.length === 0) {
      return;
    }
    const need = forForeground.length > 0 ? "foreground" : "access";
    const text = wanted.map(describe).join(", ");
    const question = { kind: need, rule: `policy.${need}`, text, what: `Access to ${text}` } as const;
    const expiresIn =
      (await this.#approvals.askAboutDesktop(call, question)) === "always" ? MAX_GRANT_TIME : undefined;
    for (const { id = "" } of wanted) {
      await this.#grants.add({ app: id, foreground: need === "foreground", expiresIn });
    }
  }

  #isEmbedder({ embedsCaller = false, instance }: Subject): boolean {
    return embedsCaller || (instance !== undefined && this.#embedders.has(instance));
  }

  #settingFor(subject: Subject, need: Need): Permit {
    const { access = "allow", foreground = access } = this.#policy;
    if (need === "foreground") {
      return foreground;
    }
    return entryById(this.#policy, subject).level === undefined ? access : "allow";
  }

  #viewOnlyRefusal(subject: Subject): RefusedError | undefined {
    // Whoever can change the settings can give themselves the permissions that asking is meant to withhold.
    if (this.#policy.access === "ask" && isSystemSettings(subject)) {
      return refusal(
        "policy.systemSettings",
        `${describe(subject)} is view-only while policy.access is "ask".`,
      );
    }
    if (policyOfApp(this.#policy, subject).level === "view") {
      return refusal("policy.viewOnly", `The policy makes ${describe(subject)} view-only.`);
    }
    return undefined;
  }

  async #obtain(call: Call, subject: Subject, need: Need): Promise<void> {
    if (this.#settingFor(subject, need) === "allow") {
      return;
    }
    const app = subject.id ?? "";
    const key = `${need} ${app.toLowerCase()}`;
    // Only the caller's own work keeps a grant from idling out.
    const check = call.kind === "upkeep" ? "covers" : "use";
    while (
      !call.approved.has(key) &&
      !(await this.#grants[check](app, { foreground: need === "foreground" }))
    ) {
      const open = this.#open.get(key);
      if (open && call.kind !== "upkeep") {
        call.waits += 1;
        await call.offTheClock(() => call.race(open));
        continue;
      }
      const asked = this.#ask(call, subject, need, key);
      if (!open) {
        this.#open.set(
          key,
          Promise.allSettled([asked]).then(() => this.#open.delete(key)),
        );
      }
      await asked;
    }
  }

  async #ask(call: Call, subject: Subject, need: Need, key: string): Promise<void> {
    const foreground = need === "foreground";
    const answer = await this.#approvals.askAboutDesktop(call, {
      kind: need,
      rule: `policy.${need}`,
      subject,
      what: `${foreground ? "Foreground input in" : "Access to"} ${describe(subject)}`,
      otherwise: `add a grant with computer.grants.add(), or set policy.${need} to "allow"`,
    });
    if (answer === "once") {
      call.approved.add(key);
      return;
    }
    const expiresIn = answer === "always" ? MAX_GRANT_TIME : undefined;
    await this.#grants.add({ app: subject.id ?? "", foreground, expiresIn });
  }
}

export function protectedError(subject: Subject, rule: Rule): RefusedError {
  return refusal(rule.id, `${describe(subject)} is ${rule.covers}, which only the person may use.`);
}

function throwIfRefused(error: RefusedError | undefined): void {
  if (error) {
    throw error;
  }
}

function describe({ name, id }: Subject): string {
  return id === undefined ? quote(name) : `${quote(name)} (${quote(id)})`;
}
