import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { scratchFolder } from '@/tests/support/scratch'
import { fingerprint, isFresh } from '../../setup/fingerprints.mjs'
import { type Site, serve, siteOf } from '../site'
import { settleDisk } from '../timing'
import type { Seeded } from './fill'

export const CACHE_FOLDER = resolve('.cache/bench')

const SEED_SOURCES = ['prisma/migrations/sqlite', 'scripts/bench/seed', 'scripts/bench/calls.ts']

export type SeededSite = Site & Seeded

/** Serves a scratch copy of a database with this many runs. */
export async function serveSeeded(runs: number): Promise<SeededSite> {
  const { dataFolder, seeded } = seededOnce(runs)
  const data = join(scratchFolder(), 'data')
  cpSync(dataFolder, data, { recursive: true })
  settleDisk()
  return { ...seeded, ...siteOf(await serve({ data }), seeded.token) }
}

/** It is kept until the schema or the seeding changes. */
function seededOnce(runs: number): { dataFolder: string; seeded: Seeded } {
  const folder = join(CACHE_FOLDER, `${runs}-runs`)
  const dataFolder = join(folder, 'data')
  const facts = join(folder, 'seeded.json')
  const stamp = join(folder, 'fingerprint')
  const current = fingerprint(SEED_SOURCES)
  if (!isFresh(stamp, current)) {
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(folder, { recursive: true })
    const seeder = ['scripts/bench/seed/main.ts', dataFolder, String(runs), facts]
    execFileSync(process.execPath, [...process.execArgv, ...seeder], { stdio: 'inherit' })
    writeFileSync(stamp, current)
  }
  return { dataFolder, seeded: JSON.parse(readFileSync(facts, 'utf8')) as Seeded }
}
