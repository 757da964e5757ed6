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

// npm passes SIGTERM to the shell between us, which dies without passing it on.
const parent = process.ppid
setInterval(() => {
  if (process.ppid !== parent) process.kill(process.pid, 'SIGTERM')
}, 200).unref()

// The server runs in this process, so that signals reach it directly.
process.argv.splice(1, 1, resolve('bin/actgate.cjs'), 'serve')
await import('../../bin/actgate.cjs')
