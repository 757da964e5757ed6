import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { blobOf } from './content'
import { storeFolder } from './state/checkout'
import { statusOf, writeWhole } from './state/files'
import { knownSnapshot, readLedger } from './state/ledger'
import { withLock } from './state/lock'
import { forgetOlderThan, KEPT_DAYS } from './state/store'
import { watchTable } from './state/watch-table'

const DAY_MS = 24 * 60 * 60 * 1000

/** Once a day, forgets the content and the watches that are too old. What is still uncommitted somewhere is kept. */
export async function tidyIfDue(stateFolder: string): Promise<void> {
  const stamp = join(stateFolder, 'tidied')
  const trees = join(stateFolder, 'work-trees')
  if (Date.now() - (statusOf(stamp)?.mtimeMs ?? 0) < DAY_MS || !statusOf(trees)) return
  writeWhole(stamp, '')
  const oldest = Date.now() - KEPT_DAYS * DAY_MS
  const uncommitted = new Set<string | null>()
  for (const folder of readdirSync(trees).map((name) => join(trees, name))) {
    await withLock(folder, async () => {
      for (const { content } of knownSnapshot({ folder }, readLedger({ folder }))?.dirty ?? [])
        uncommitted.add(blobOf(content))
      const table = watchTable({ folder })
      const rows = [...table.all()].map(
        ([path, watches]) => [path, watches.filter(({ time }) => time > oldest)] as const,
      )
      table.replace(rows.filter(([, watches]) => watches.length > 0))
    })
  }
  forgetOlderThan(storeFolder(stateFolder), oldest, uncommitted)
}
