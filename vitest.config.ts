import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

/** These replace the browser's globals, or the time zone, so each file gets a process of its own. */
const BROWSER = ['extension/**/*.test.{ts,tsx}', 'releases/extension.test.ts']

/** This needs a model server, so it runs only with `--mode model`, and then alone. */
const REAL_MODEL = 'server/features/intent/model/real.test.ts'

export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: ['server/testing/store.ts', 'scripts/train-classifier.ts', 'server/testing/command-build.ts'],
    // Much of a test's time is spent waiting for a chain.
    maxWorkers: availableParallelism() + 1,
    projects: [
      // Loading the server takes longer than most files' tests, so files share what a process has loaded.
      {
        name: 'server',
        include: [mode === 'model' ? REAL_MODEL : '{shared,server,client,scripts,bench,chaos,releases}/**/*.test.ts'],
        exclude: mode === 'model' ? [] : [...BROWSER, REAL_MODEL],
        isolate: false,
      },
      { name: 'extension', include: mode === 'model' ? [] : BROWSER },
    ].map((project) => ({
      test: {
        ...project,
        setupFiles: ['scripts/seed-properties.ts'],
        testTimeout: 120_000,
        hookTimeout: 120_000,
        expect: { poll: { timeout: 60_000, interval: 50 } },
      },
    })),
  },
}))
