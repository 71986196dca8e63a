import { createHash } from "node:crypto";
import type { Bitmap } from "../../core/base/backend-data.js";
import { InvalidArgumentError } from "../../core/base/errors.js";
import { intersection, rebase, type Rect, SCREEN_ORIGIN } from "../../core/base/geometry.js";
import type { Control } from "./model/control.js";
import { isConcealed, isPopupContent } from "./model/roles.js";
import { popupItemsOf, type View, viewInside, viewOf, visiblePart } from "./model/viewport.js";
import type { WindowModel } from "./model/window.js";
import type { World } from "./model/world.js";

type Colour = readonly number[];

const MAX_PIXELS = 40_000_000;
const BLANK: Colour = [0, 0, 0, 255];
const WALLPAPER: Colour = [32, 48, 56, 255];

/** A bitmap of an area of the screen. */
class Canvas {
  readonly bitmap: Bitmap;
  readonly area: Rect;
  readonly #pixels: Buffer;

  constructor(area: Rect) {
    const width = Math.round(area.width);
    const height = Math.round(area.height);
    if (!(width >= 1 && height >= 1 && width * height <= MAX_PIXELS)) {
      throw new InvalidArgumentError(`A capture has 1 to ${MAX_PIXELS} pixels, not ${width} by ${height}.`);
    }
    this.area = { ...area, width, height };
    this.bitmap = { width, height, pixels: new Uint8Array(width * height * 4) };
    this.#pixels = Buffer.from(this.bitmap.pixels.buffer).fill(Buffer.from(BLANK));
  }

  /** Fills a rectangle that is given in screen coordinates. */
  fill(rect: Rect, colour: () => Colour): void {
    const visible = intersection(rect, this.area);
    if (visible === undefined) {
      return;
    }
    const { x, y, width, height } = rebase(visible, SCREEN_ORIGIN, this.area);
    const pixel = Buffer.from(colour());
    for (let row = Math.round(y); row < Math.round(y + height); row += 1) {
      const start = row * this.bitmap.width;
      this.#pixels.fill(pixel, (start + Math.round(x)) * 4, (start + Math.round(x + width)) * 4);
    }
  }
}

/** Follows from what the control shows, and is never as dark as a blanked window or the wallpaper. */
function colourOf(control: Control): Colour {
  const { role, name, secure, value, checked, pressed, selected, disabled } = control;
  const look = JSON.stringify([
    role,
    name,
    secure === true ? "" : value,
    checked,
    pressed,
    selected,
    disabled,
  ]);
  const digest = createHash("sha256").update(look).digest();
  return [...digest.subarray(0, 3).map((channel) => channel | 64), 255];
}

function paintWindow(canvas: Canvas, window: WindowModel, blank: boolean): void {
  const frame = window.bounds;
  function paint(control: Control, view: View): void {
    const visible = visiblePart(control, view);
    if (visible !== undefined) {
      canvas.fill(rebase(visible, frame, SCREEN_ORIGIN), () => (blank ? BLANK : colourOf(control)));
    }
    const inside = viewInside(control, view);
    for (const child of control.children) {
      if (!isConcealed(child) && !isPopupContent(child)) {
        paint(child, inside);
      }
    }
  }
  paint(window.root, { x: 0, y: 0, clip: window.root.box });
  for (const item of popupItemsOf(window)) {
    paint(item, viewOf(item));
  }
}

export function captureWindow(window: WindowModel): Bitmap {
  const canvas = new Canvas(window.bounds);
  paintWindow(canvas, window, false);
  return canvas.bitmap;
}

export function captureRegion(world: World, region: Rect, exclude: readonly number[]): Bitmap {
  const canvas = new Canvas(region);
  for (const display of world.displays) {
    canvas.fill(display.bounds, () => WALLPAPER);
  }
  for (const window of world.stack().reverse()) {
    paintWindow(canvas, window, exclude.includes(window.app.pid));
  }
  return canvas.bitmap;
}
