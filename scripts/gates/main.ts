// Proves the ban on diffs: real patches through the executor, then five searches of the source.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { closeDatabase } from '@/lib/infra/database/client'
import { prepareDatabase } from '@/lib/services/startup'
import { createBench } from './bench'
import { PROOFS } from './proofs'
import { runSearch, SEARCHES } from './searches'

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'actgate-gates-')))
// Never the real database, whatever the environment says.
process.env.ACTGATE_DATA = join(folder, 'data')
process.env.DATABASE_URL = ''

async function report(name: string, check: () => Promise<string> | string): Promise<void> {
  try {
    console.log(`PASS ${name}\n${indented(await check())}`)
  } catch (error) {
    console.log(`FAIL ${name}\n${indented(error instanceof Error ? error.message : String(error))}`)
    process.exitCode = 1
  }
}

function indented(text: string): string {
  return text.replace(/^/gm, '     ')
}

try {
  await prepareDatabase()
  const bench = await createBench(join(folder, 'repository'))
  for (const [name, proof] of Object.entries(PROOFS)) {
    await report(name, () => proof(bench))
  }
  console.log()
  for (const search of SEARCHES) {
    await report(search.claim, () => runSearch(search))
  }
} finally {
  await closeDatabase()
  rmSync(folder, { recursive: true, force: true })
}
