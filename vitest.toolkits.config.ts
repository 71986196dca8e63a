import { defineConfig } from "vitest/config";

// lab/test-toolkits.sh runs this with Node for Windows, against the built package.
export default defineConfig({
  test: {
    include: ["test/lab/toolkits/**/*.test.ts"],
    setupFiles: ["test/lab/double/register.ts"],
    // There is one desktop, with one pointer and one foreground window.
    fileParallelism: false,
    testTimeout: 240_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
