import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/unit/*.test.ts"],
    environment: "happy-dom",
    setupFiles: ["tests/unit/setup.ts"],
    maxWorkers: 1,
    // No test waits for anything, so only a machine that is very busy comes near this.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
