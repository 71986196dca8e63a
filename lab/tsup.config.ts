import type { Options } from "tsup";

import config from "../tsup.config.js";

const published = config as Options;

/** The published code with one more entry, which shares its chunks. */
export default { ...published, entry: { ...published.entry, internals: "lab/internals.ts" }, dts: false };
