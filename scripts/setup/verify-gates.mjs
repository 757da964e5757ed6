// `npm run verify:gates`. Plain JavaScript, so that it also works first thing in a fresh clone.
import { ensureGenerated, ensureInstalled, npm, requireSupportedNode } from './steps.mjs'

try {
  requireSupportedNode()
  ensureInstalled()
  ensureGenerated()
  npm(['exec', '--no', '--', 'tsx', 'scripts/gates/main.ts'])
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
