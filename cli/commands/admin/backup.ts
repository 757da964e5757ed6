import { statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import { backUp } from '@/lib/infra/backup/back-up'
import { settings } from '@/lib/infra/settings'
import { counted, type OutputOptions, print } from '../../output'
import { startProgress } from '../../progress'

export async function backup(path: string, options: OutputOptions & { force?: boolean }): Promise<void> {
  const file = resolve(path)
  checkTarget(file, options.force)
  const progress = startProgress()
  const summary = await backUp(file, (rows) => progress.show(`Copied ${rows} rows`)).finally(progress.clear)
  const keys =
    summary.keys.length > 0
      ? 'It holds the keys, so keep it private.'
      : `It holds no keys, because ${settings().dataFolder} has none.`
  print(options, { file, ...summary }, `Backed up ${counted(summary.rows, 'row')} to ${file}\n${keys}`)
}

function checkTarget(file: string, force = false): void {
  if (/^actgate\.db(?:-wal|-shm|-journal)?$|\.key$/.test(basename(file))) {
    throw new ActgateError(
      'invalid_request',
      `${basename(file)} is a name of the database or a key. Choose another.`,
    )
  }
  const present = statSync(file, { throwIfNoEntry: false })
  if (present && !present.isFile()) {
    throw new ActgateError('invalid_request', `${file} is not a file. Give the backup a name of its own.`)
  }
  // An empty file is what mktemp leaves.
  if (present && present.size > 0 && !force) {
    throw new ActgateError('already_exists', `${file} already exists. Pass --force to replace it.`)
  }
}
