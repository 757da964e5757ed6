// The setup file of the service tests: each test file gets its own database and data folder.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, vi } from 'vitest'
import { closeDatabase, openDatabase } from '@/lib/infra/database/client'
import { createPostgresDatabase } from './postgres'

const folder = mkdtempSync(join(tmpdir(), 'actgate-test-'))
const postgres = process.env.ACTGATE_TEST_DIALECT === 'postgresql' ? await createPostgresDatabase() : null

process.env.ACTGATE_DATA = join(folder, 'data')
process.env.DATABASE_URL = postgres?.url ?? ''
process.env.ACTGATE_PUBLIC_URL = ''
process.env.ACTGATE_RATE_LIMIT = ''
await openDatabase()

afterAll(async () => {
  await closeDatabase()
  await postgres?.drop()
  rmSync(folder, { recursive: true, force: true })
  // The next file runs in this process.
  vi.useRealTimers()
  vi.unstubAllEnvs()
  vi.restoreAllMocks()
  vi.resetModules()
})
