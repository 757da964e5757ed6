// `npm run test:package`. Plain JavaScript, so that it also works first thing in a fresh clone.
import { ensureInstalled, npm, requireSupportedNode } from '../setup/steps.mjs'

try {
  requireSupportedNode()
  ensureInstalled()
  const configuration = ['--config', 'tests/package/playwright.config.ts']
  npm(['exec', '--no', '--', 'playwright', 'test', ...configuration, ...process.argv.slice(2)])
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
