import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    setupFiles: "test/support/isolate.ts",
    testTimeout: 300_000,
    hookTimeout: 120_000,
  },
});
