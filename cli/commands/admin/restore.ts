import { restore as restoreBackup } from '@/lib/infra/backup/restore'
import { counted, type OutputOptions, print } from '../../output'
import { startProgress } from '../../progress'

export async function restore(file: string, options: OutputOptions & { force?: boolean }): Promise<void> {
  const progress = startProgress()
  const summary = await restoreBackup(file, {
    force: options.force,
    onRow: (rows) => progress.show(`Copied ${rows} rows`),
  }).finally(progress.clear)
  const lines = [
    `Restored ${counted(summary.rows, 'row')} and ${counted(summary.keys.length, 'key')} as they were at ${summary.created_at}.`,
    ...(summary.replaced ? [`What the database held before is in ${summary.replaced}`] : []),
    'Check the tapes with `actgate admin verify`. A token or member removed since then works again.',
  ]
  print(options, summary, lines.join('\n'))
}
