import { resolve } from 'node:path'
import { ensureBuilt, ensureInstalled, requireSupportedNode } from './steps.mjs'

try {
  requireSupportedNode()
  ensureInstalled()
  ensureBuilt()
} catch (error) {
  console.error(`actgate: ${error instanceof Error ? error.message : error}`)
  process.exit(1)
}

// The server runs in this process, so that signals reach it directly.
process.argv.splice(1, 1, resolve('bin/actgate.cjs'), 'serve')
await import('../../bin/actgate.cjs')
