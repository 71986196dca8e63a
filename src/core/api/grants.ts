import { InvalidArgumentError } from "../base/errors.js";
import { checked, checkedOptions } from "../base/validation.js";
import { findAppIdentity } from "../desktop/find-app.js";
import type { Call } from "../guard/call.js";
import type { Grant } from "../state/grants.js";
import type { App } from "./app.js";
import type { Connection } from "./connection.js";
import type { GrantOptions } from "./options.js";
import * as schemas from "./schemas.js";
import { findTarget } from "./targets.js";

/**
 * The person's permissions to use apps, which stand in for their answer where the policy says `ask`.
 *
 * @example
 * ```ts
 * for (const grant of await computer.grants.list()) {
 *   console.log(grant);
 * }
 * ```
 */
export class Grants {
  readonly #connection: Connection;

  /** @internal */
  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /**
   * Allows an app, given as an App, an id or a name without a dot. It replaces the app's grant of the same kind.
   *
   * @example
   * ```ts
   * await computer.grants.add("com.example.notes", { expiresIn: 2 * 60 * 60_000 });
   * ```
   */
  add(app: string | App, options?: GrantOptions): Promise<Grant> {
    const { access, grants } = this.#connection.guard.controls;
    return this.#run("add", async (call) => {
      const { foreground = false, expiresIn, idleLimit } = checkedOptions(schemas.grant, options);
      const id = await this.#idOf(call, app);
      const refused = access.protectionOf({ name: id, id });
      if (refused) {
        throw refused;
      }
      return grants.add({ app: id, foreground, expiresIn, idleLimit });
    });
  }

  /** The grants that hold now: the stored ones, then this Computer's own. */
  list(): Promise<Grant[]> {
    return this.#run("list", () => Promise.resolve(this.#connection.guard.controls.grants.list()));
  }

  /**
   * Ends all of an app's grants, in every process that shares the state folder, from the next action on.
   *
   * @example
   * ```ts
   * await computer.grants.revoke("notepad.exe");
   * ```
   */
  revoke(app: string | App): Promise<void> {
    return this.#run("revoke", async (call) =>
      this.#connection.guard.controls.grants.revoke(await this.#idOf(call, app)),
    );
  }

  /** Also has the change recorded in the ledger. */
  async #idOf(call: Call, app: unknown): Promise<string> {
    const id = await this.#findId(call, app);
    call.acts = true;
    call.subject = { name: id, id };
    return id;
  }

  async #findId(call: Call, app: unknown): Promise<string> {
    const target = findTarget(app);
    const id = target?.scope.app?.info.id;
    if (target && id === undefined) {
      throw new InvalidArgumentError("app: expected an App or its id");
    }
    const query = id ?? checked(schemas.appId, app, "app");
    const isGranted = (): boolean =>
      this.#connection.guard.controls.grants.list().some((grant) => grant.app === query);
    return id !== undefined || query.includes(".") || isGranted()
      ? query
      : (await findAppIdentity(call, query)).id;
  }

  #run<Result>(method: string, body: (call: Call) => Promise<Result>): Promise<Result> {
    return this.#connection.runnerOf("control").run(`grants.${method}`, {}, body);
  }
}
