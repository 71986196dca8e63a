import type { Point } from "../../base/geometry.js";

export interface Chapter {
  title: string;
  description?: string;
}

export interface ActionStyle {
  cursor: "none" | "pointer";
  duration: number;
  fontSize: number;
  position: "top-left" | "top" | "top-right" | "bottom-left" | "bottom" | "bottom-right";
}

export interface ShownAction {
  title: string;
  /** In screen coordinates. */
  point: Point | undefined;
  style: ActionStyle;
}

/** What is drawn over one subject's frames. It outlasts a recording, so it can be set before the start. */
export class Annotations {
  chapter: Chapter | undefined;
  #style: ActionStyle | undefined;
  #action: ShownAction | undefined;
  /** Counts from the first frame that shows the action, so that a low frame rate can't skip it. */
  #actionEndsAt: number | undefined;

  showActions(style: ActionStyle | undefined): void {
    this.#style = style;
    this.forgetAction();
  }

  noteAction(title: string, point: Point | undefined): void {
    this.#action = this.#style && { title, point, style: this.#style };
    this.#actionEndsAt = undefined;
  }

  forgetAction(): void {
    this.#action = undefined;
  }

  /** The action that the next frame is to show. */
  takeAction(): ShownAction | undefined {
    const now = performance.now();
    this.#actionEndsAt ??= now + (this.#action?.style.duration ?? 0);
    return now < this.#actionEndsAt ? this.#action : undefined;
  }
}
