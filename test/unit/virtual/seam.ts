import type { BackendEvent, Outcome, WindowInfo } from "../../../src/core/base/backend-data.js";
import type { Backend, NodeAction, WindowAddress, WindowChange } from "../../../src/core/base/backend.js";
import { centerOf, type Point } from "../../../src/core/base/geometry.js";
import type { InputEvent, Modifier, MouseButton } from "../../../src/core/base/input-events.js";
import type { TreeNode } from "../../../src/core/base/tree-node.js";
import { type AppSpec, type NodeSpec, type VirtualApp, VirtualDesktop } from "../../../src/testing.js";

export const DEADLINE = { timeout: 10_000 };

export function flatten(node: TreeNode): TreeNode[] {
  return [node, ...(node.children ?? []).flatMap(flatten)];
}

export function clickAt(
  point: Point,
  button: MouseButton = "left",
  modifiers: Modifier[] = [],
): InputEvent[] {
  const shared = { point, button, clickCount: 1, modifiers };
  return [
    { type: "pointerDown", ...shared },
    { type: "pointerUp", ...shared },
  ];
}

/** Drives one virtual app through the bare seam, naming controls by test id. */
export class Seam {
  readonly desktop: VirtualDesktop;
  readonly backend: Backend;
  readonly app: VirtualApp;
  readonly events: BackendEvent[] = [];

  constructor(children: NodeSpec[], platform: "macos" | "windows" = "macos", app: Partial<AppSpec> = {}) {
    this.desktop = new VirtualDesktop({ platform });
    this.backend = this.desktop.backend();
    this.app = this.desktop.addApp({ name: "Notes", windows: [{ title: "Main", children }], ...app });
    this.backend.listen((event) => this.events.push(event));
  }

  watch(): Promise<void> {
    return this.backend.watch({ pids: [this.app.pid], notifications: true }, DEADLINE);
  }

  windows(): Promise<WindowInfo[]> {
    return this.backend.windows({ pid: this.app.pid }, DEADLINE);
  }

  async address(title = "Main"): Promise<WindowAddress> {
    const window = (await this.windows()).find((info) => info.title === title);
    return { pid: this.app.pid, window: window!.id };
  }

  async tree(title?: string): Promise<TreeNode> {
    return (await this.backend.readTree(await this.address(title), DEADLINE)).root!;
  }

  async find(testId: string): Promise<WindowAddress & { handle: string; node: TreeNode }> {
    for (const { pid, id: window } of await this.windows()) {
      const { root } = await this.backend.readTree({ pid, window }, DEADLINE);
      const node = flatten(root!).find((candidate) => candidate.testId === testId);
      if (node !== undefined) {
        return { pid, window, handle: node.handle, node };
      }
    }
    throw new Error(`No control has the test id ${testId}.`);
  }

  async read(testId: string): Promise<TreeNode> {
    return (await this.find(testId)).node;
  }

  async perform(testId: string, action: NodeAction = { type: "press" }): Promise<Outcome> {
    return this.backend.perform({ ...(await this.find(testId)), action }, DEADLINE);
  }

  async change(change: WindowChange, title?: string): Promise<Outcome> {
    return this.backend.changeWindow({ ...(await this.address(title)), change }, DEADLINE);
  }

  async input(events: InputEvent[], target?: WindowAddress): Promise<Outcome> {
    const route = this.backend.platform === "macos" ? "addressed" : "real";
    return this.backend.input({ route, target: target ?? (await this.address()), events }, DEADLINE);
  }

  async click(testId: string, button?: MouseButton, modifiers?: Modifier[]): Promise<Outcome> {
    const { pid, window, node } = await this.find(testId);
    return this.input(clickAt(centerOf(node.bounds!), button, modifiers), { pid, window });
  }

  /** Presses each chord, such as `Meta+a`, in the main window. */
  async keys(...chords: string[]): Promise<void> {
    for (const chord of chords) {
      const modifiers = chord.split("+") as Modifier[];
      const key = modifiers.pop() as string;
      await this.input([
        { type: "keyDown", key, modifiers },
        { type: "keyUp", key, modifiers },
      ]);
    }
  }

  /** The test ids of the controls that the app saw pressed. */
  presses(): (string | undefined)[] {
    return this.app.received.filter(({ type }) => type === "press").map(({ testId }) => testId);
  }
}
