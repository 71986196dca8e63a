import type { AppIdentity } from "../../../core/base/backend-data.js";
import { AppNotFoundError } from "../../../core/base/errors.js";
import type { AppSpec, LaunchDetails } from "../specs.js";
import type { AppModel, ProcessTraits } from "./app.js";
import { runHandler } from "./handlers.js";
import type { World } from "./world.js";

/** An app that can be started any number of times. */
export interface Installation {
  identity: AppIdentity;
  traits: ProcessTraits;
  /** Gives a new process its windows. */
  build: (app: AppModel) => void;
  onLaunch?: AppSpec["onLaunch"];
}

interface StartOptions {
  launch?: LaunchDetails;
  inBackground?: boolean;
  /** Learns of the process before any of its code runs. */
  onSpawn?: (app: AppModel) => void;
}

/** The apps that a virtual desktop can identify and launch. */
export class InstalledApps {
  readonly #world: World;
  readonly #byIdentity = new Map<string, Installation>();

  constructor(world: World) {
    this.#world = world;
  }

  /** Replaces an earlier installation with the same name, id and path. */
  install(spec: AppSpec, build?: Installation["build"]): Installation {
    const { name, id = `virtual.${name.toLowerCase()}`, path = this.#defaultPath(name) } = spec;
    const installation: Installation = {
      identity: id === null ? { name, path } : { name, id, path },
      traits: { elevated: spec.elevated ?? false, ...(spec.embedsCaller === true && { embedsCaller: true }) },
      build: build ?? ((app) => app.start(spec.windows, spec.menuBar)),
      onLaunch: spec.onLaunch,
    };
    this.#byIdentity.set(JSON.stringify(installation.identity), installation);
    return installation;
  }

  /** Both platforms ignore case in names, ids and paths. */
  identify(query: string): AppIdentity[] {
    const wanted = query.toLowerCase();
    return [...this.#byIdentity.values()]
      .map(({ identity }) => ({ ...identity }))
      .filter(({ name, id, path }) => [name, id, path].some((text) => text?.toLowerCase() === wanted));
  }

  find(wanted: AppIdentity): Installation {
    const matches = [...this.#byIdentity.values()].filter(({ identity }) => {
      const stated = (["id", "path"] as const).filter((field) => wanted[field] !== undefined);
      const fields = stated.length > 0 ? stated : (["name"] as const);
      return fields.every((field) => identity[field] === wanted[field]);
    });
    const match = matches.find(({ identity }) => identity.name === wanted.name) ?? matches[0];
    if (match === undefined) {
      throw new AppNotFoundError(
        `${JSON.stringify(wanted.name)} is not on the virtual desktop. Add it with install() or addApp().`,
      );
    }
    return match;
  }

  start(installation: Installation, options: StartOptions = {}): AppModel {
    const { launch = { args: [], env: {} }, inBackground = false, onSpawn } = options;
    const app = this.#world.spawn(installation.identity, installation.traits, onSpawn !== undefined);
    try {
      onSpawn?.(app);
      installation.build(app);
      if (!inBackground) {
        this.#world.bringToFront(app);
      }
      runHandler("onLaunch", app, () => installation.onLaunch?.(app, launch));
    } catch (error) {
      app.crash();
      throw error;
    }
    return app;
  }

  #defaultPath(name: string): string {
    return this.#world.platform === "macos"
      ? `/Applications/${name}.app`
      : `C:\\Program Files\\${name}\\${name}.exe`;
  }
}
