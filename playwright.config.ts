import { defineConfig } from '@playwright/test'

// Makes the real side panel one of `context.pages()`.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1'

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/fixtures/build.ts',
  projects: [
    { name: 'chromium', testIgnore: 'firefox.spec.ts' },
    { name: 'firefox', testMatch: 'firefox.spec.ts' },
  ],
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  timeout: 240_000,
  expect: { timeout: 30_000 },
})
