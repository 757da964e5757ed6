import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { BUILD_STAMP, sourceFingerprint } from '../setup/fingerprints.mjs'
import { ensureGenerated } from '../setup/steps.mjs'
import { buildCli } from './cli'
import { buildLibrary } from './library'
import { buildNotices } from './notices'
import { buildWeb } from './web'

try {
  const { only } = parseArgs({ options: { only: { type: 'string' } } }).values
  if (only !== undefined && only !== 'cli') throw new Error('--only takes one value: cli.')

  const fingerprint = sourceFingerprint()
  mkdirSync('dist', { recursive: true })
  rmSync(BUILD_STAMP, { force: true })
  ensureGenerated()
  await buildCli()
  if (!only) {
    await buildLibrary()
    buildNotices()
    buildWeb()
    writeFileSync(BUILD_STAMP, fingerprint)
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
