import { isDeepStrictEqual } from 'node:util'
import { readConfiguration } from './configuration'
import { MARKER_LENGTH, readHeadLog } from './git/history'
import { findUnfinishedMerge, refsStamp } from './git/progress'
import { readSettings, traitsOf } from './git/settings'
import { listStashes } from './git/stashes'
import { readStatus } from './git/status'
import { readFiles } from './read-files'
import type { DirtyFile, Snapshot } from './snapshot-types'
import type { Checkout } from './state/checkout'

export async function takeSnapshot(
  checkout: Checkout,
  previous: Snapshot | null,
  isDuringCall: boolean,
): Promise<Snapshot> {
  const takenAt = Date.now()
  const stamp = refsStamp(checkout)
  const settings = await readSettings(checkout.root)
  const traits = traitsOf(checkout, settings)
  const isNewMonitor = !isDeepStrictEqual(traits.monitor, previous?.traits.monitor)
  const trustedMonitor = isNewMonitor && !isDuringCall ? traits.monitor : (previous?.trustedMonitor ?? null)
  const monitor = isDeepStrictEqual(traits.monitor, trustedMonitor) ? traits.monitor : null
  const [{ head, branch, entries }, [headLog, stashes, unfinishedMerge]] = await Promise.all([
    readStatus(checkout, { ...traits, monitor }),
    stamp === previous?.refsStamp
      ? ([previous.headLog, previous.stashes, previous.unfinishedMerge] as const)
      : Promise.all([
          readHeadLog(checkout.root, MARKER_LENGTH),
          listStashes(checkout.root),
          findUnfinishedMerge(checkout),
        ]),
  ])
  const known = dirtyByPath(previous)
  const dirty = await readFiles(checkout, traits, entries, known)
  const hasJustStopped = unfinishedMerge !== null && unfinishedMerge.id !== previous?.unfinishedMerge?.id
  for (const file of dirty) {
    const earlier = known.get(file.path)
    const isUnchanged = earlier?.content === file.content
    // Git starts a merge only when nothing is staged, so a file that is staged just after a merge stopped was staged by git.
    const isPutByGit = file.state === 'conflicted' || file.state === 'staged'
    const hasNewConflict = file.state === 'conflicted' && earlier?.state !== 'conflicted'
    if ((hasJustStopped && isPutByGit) || hasNewConflict || (isUnchanged && earlier.isMerged))
      file.isMerged = true
  }
  const configuration = checkout.prefix === '' ? readConfiguration(checkout, settings) : []
  return {
    ...{
      takenAt,
      head,
      branch,
      dirty,
      configuration,
      traits,
      trustedMonitor,
      headLog,
      stashes,
      unfinishedMerge,
    },
    refsStamp: stamp,
  }
}

export function dirtyByPath(snapshot: Snapshot | null): Map<string, DirtyFile> {
  return new Map(snapshot?.dirty.map((file) => [file.path, file]))
}
