// What lab tests call although the package doesn't export it. They load it through test/lab/internals.ts.
export { askByDialog } from "../src/backends/approval-dialog.js";
export { recordWindow } from "../src/core/api/record.js";
export { connectionOf } from "../src/core/api/targets.js";
export { protectEmbeddersOf } from "../src/core/guard/embedders.js";
export { nativeBackend } from "../src/native-backend.js";
