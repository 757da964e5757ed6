import { defineConfig } from '@playwright/test'
import browserTests from '../../playwright.config'

export default defineConfig(browserTests, {
  testDir: '.',
  workers: 1,
  outputDir: '../../test-results/package',
  // An install from git fetches every dependency and builds the dashboard.
  timeout: 30 * 60 * 1000,
  expect: { timeout: 60_000 },
  use: { actionTimeout: 60_000, navigationTimeout: 60_000 },
})
