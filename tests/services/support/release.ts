// What release f1e519f stored. The README in that folder says what it holds.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished, vi } from 'vitest'
import { restore } from '@/lib/infra/backup/restore'
import { closeDatabase } from '@/lib/infra/database/client'
import { prepareDatabase } from '@/lib/services/startup'
import { createPostgresDatabase } from '../../support/postgres'
import { scratchFolder } from '../../support/scratch'

export const releaseFile = (name: string) =>
  fileURLToPath(new URL(`../fixtures/f1e519f/${name}`, import.meta.url))

export const releaseText = (name: string) => readFileSync(releaseFile(name), 'utf8')

export const RELEASE = JSON.parse(releaseText('names.json'))

const isPostgres = process.env.ACTGATE_TEST_DIALECT === 'postgresql'

/** A data folder holds a SQLite database, so only the backup can go to PostgreSQL. */
export const RELEASE_SOURCES = isPostgres ? ['backup'] : ['data folder', 'backup']

/** Switches this test to a copy of the release's data, and opens it as a starting server does. */
export async function openRelease(source: string) {
  await closeDatabase()
  const folder = scratchFolder()
  const postgres = isPostgres ? await createPostgresDatabase() : null
  onTestFinished(async () => {
    await closeDatabase()
    await postgres?.drop()
  })
  vi.stubEnv('ACTGATE_DATA', join(folder, 'data'))
  vi.stubEnv('DATABASE_URL', postgres?.url ?? '')
  if (source === 'backup') await restore(releaseFile('actgate.backup'))
  else execFileSync('tar', ['-xzf', releaseFile('data.tar.gz')], { cwd: folder })
  await prepareDatabase()
}
