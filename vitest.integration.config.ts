import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// These tests need Chromium, ffmpeg and OpenSSH on the PATH, and fail without them.
export default defineConfig({
  test: {
    include: ["test/integration/**/*.test.ts"],
    maxWorkers: availableParallelism(),
    globalSetup: "test/unit/build-package.ts",
    // Node loads the build itself, as it does for a user.
    server: { deps: { external: [/axwright-built-/] } },
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
