import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{shared,server,extension,client,scripts,bench,releases}/**/*.test.{ts,tsx}'],
    globalSetup: ['server/testing/store.ts', 'scripts/train-classifier.ts'],
    setupFiles: ['scripts/seed-properties.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
  },
})
