// The panel's page imports these, so nothing here may need Node.

/** `width` and `height` are the window's, which the image may be smaller than. */
export interface Frame {
  jpeg: string;
  width: number;
  height: number;
}

export interface Inspection {
  description: string;
  locator: string;
  bounds?: { x: number; y: number; width: number; height: number };
}
