import { defineConfig } from "vitest/config";

// These tests need Chromium, ffmpeg and OpenSSH on the PATH, and fail without them.
export default defineConfig({
  test: {
    include: ["test/integration/**/*.test.ts"],
    globalSetup: "test/unit/build-package.ts",
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
