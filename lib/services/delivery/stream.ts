import { setTimeout as pause } from 'node:timers/promises'
import type { Download } from '@/lib/contracts/operation'
import type { RunNotice } from '@/lib/contracts/resources/tape'
import { reauthenticate } from '../access/authenticate'
import { type Call, type Caller, reaches } from '../access/caller'
import { watch } from './watch'

/** Proxies close a silent connection, and a page learns from silence that the server is gone. */
const HEARTBEAT_MS = 15_000
/** A busy agent's changes are gathered for this long, so that a page hears of each run once. */
const GATHER_MS = 100

export async function streamEvents(call: Call): Promise<Download> {
  return { chunks: frames(call) }
}

/** Frames say only which run changed and how far its tape reaches. Readers fetch the rest by `seq`. */
async function* frames({ caller, signal }: Call): AsyncGenerator<string> {
  const watcher = watch(null, signal)
  let access = accessOf(caller)
  try {
    yield `retry: 1000\n${frame('ready', {})}`
    while (!watcher.isOver()) {
      const { notices, resync } = await watcher.next(HEARTBEAT_MS)
      if (watcher.isOver()) {
        return
      }
      // A page reads everything again on `ready`, and so learns of a new role or of other projects.
      const current = await reauthenticate(caller)
      const hasNewAccess = accessOf(current) !== access
      access = accessOf(current)
      const changes = notices
        .filter((notice) => reaches(current, notice.projectId))
        .map((notice) => frame('run', { run_id: notice.runId, seq: notice.seq } satisfies RunNotice))
      yield (resync || hasNewAccess ? frame('ready', {}) : changes.join('')) || frame('heartbeat', {})
      await pause(GATHER_MS)
    }
  } finally {
    watcher.stop()
  }
}

function accessOf({ user, hiddenProjectIds }: Caller): string {
  return [user.role, ...hiddenProjectIds.toSorted()].join()
}

function frame(event: string, data: object): string {
  return `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`
}
