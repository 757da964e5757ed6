import { mkdirSync, renameSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { AnswerOf } from '@/lib/contracts/operations'
import { wasAllowed } from '@/lib/domain/changes/file-change'
import { contentOf } from './content'
import type { WorkTreeContext } from './context'
import { listRunFiles, runFolder, runSubfolder } from './pending'
import { type KeptReport, Reports, reportedTable } from './reports'
import { findCheckout } from './state/checkout'
import { readJson } from './state/files'
import { withLock } from './state/lock'
import { addWatches, type NewWatch } from './watches'

type Answer = AnswerOf<'reportWorkTree'>

export interface Delivery {
  notice: string | null
  /** The error that left some reports unsent, or null if none are left. */
  failure: Error | null
}

/**
 * A report that is rejected with one of these statuses is set aside. A retry would never succeed, and an unsent report
 * blocks all of the run's further permits.
 */
const FINAL_STATUSES = [400, 404, 413, 422]
/** The hook must answer its client in time, so sending stops after this long. A later hook sends the remaining reports. */
const LONGEST_DELIVERY_MS = 25_000

/** Sends the run's kept reports, oldest first. */
export function deliverReports(context: WorkTreeContext): Promise<Delivery> {
  const { stateFolder, runId } = context
  const deadline = Date.now() + LONGEST_DELIVERY_MS
  return withLock(runFolder(stateFolder, runId), async () => {
    const notices = new Set<string>()
    let failure: Error | null = null
    for (
      let files = listRunFiles(stateFolder, runId, 'reports');
      files[0] && !failure;
      files = listRunFiles(stateFolder, runId, 'reports')
    ) {
      failure =
        Date.now() > deadline
          ? new Error(
              `A large report of changed files is still being sent, with ${files.length} parts to go. Try again`,
            )
          : await sendKept(context, files[0], notices)
    }
    return { notice: [...notices].join('\n\n') || null, failure }
  })
}

async function sendKept(context: WorkTreeContext, file: string, notices: Set<string>): Promise<Error | null> {
  const kept = readJson<KeptReport>(file)
  if (!kept) {
    setAside(context, file)
    return null
  }
  const route = `/runs/${encodeURIComponent(context.runId)}/work-tree-reports`
  const sent = await context.send(route, kept.report, kept.key).catch((error: Error) => error)
  if (!('status' in sent)) return sent
  const answer = sent.body as Partial<Answer & { error: { message?: string } }> | null
  const cause = answer?.error?.message ?? `The server answered a work-tree report with status ${sent.status}.`
  if (sent.status === 200 && answer?.open_drift) {
    await noteAnswer(context, kept, answer as Answer)
    if (answer.notice) notices.add(answer.notice)
    rmSync(file)
  } else if (answer?.error && FINAL_STATUSES.includes(sent.status)) {
    notices.add(`Actgate: ${cause} (${setAside(context, file)})`)
  } else {
    return new Error(cause)
  }
  return null
}

function setAside({ stateFolder, runId }: WorkTreeContext, file: string): string {
  const folder = runSubfolder(stateFolder, runId, 'set-aside')
  mkdirSync(folder, { recursive: true })
  renameSync(file, join(folder, basename(file)))
  return join(folder, basename(file))
}

/** Saves the content that the server has recorded for each file, and starts to watch new drift and unattributed changes. */
async function noteAnswer(
  { stateFolder, runId }: WorkTreeContext,
  kept: KeptReport,
  answer: Answer,
): Promise<void> {
  const { root, prefix = '', report } = kept
  const found = answer.files.length > 0 && findCheckout(stateFolder, root)
  if (!found) return
  const checkout = { ...found, prefix }
  const attributions = new Map(answer.files.map(({ path, attribution }) => [path, attribution]))
  const drift = new Map(answer.open_drift.map((file) => [file.path, file]))
  const gone = new Set(kept.gone)
  const recorded = (report.files ?? []).flatMap((file) => {
    const change = {
      from: contentOf(file.old_mode, file.old_blob),
      to: contentOf(file.new_mode, file.new_blob),
    }
    const attribution = attributions.get(file.path)
    return attribution ? [{ ...change, file, attribution, path: file.path.slice(prefix.length) }] : []
  })
  const own = recorded.filter(({ attribution }) => attribution !== 'unattributed')
  reportedTable(stateFolder, runId, checkout).append(own.map(({ path, to }) => [path, to]))

  const watches = recorded.flatMap(({ file, attribution, ...change }): NewWatch[] => {
    const open = drift.get(file.path)
    if (wasAllowed(attribution) || (attribution === 'drift' ? !open : file.restores)) return []
    const isFirst = attribution === 'drift' && open?.old_blob === file.old_blob
    return [{ ...change, runId, attribution, isFirst, isOpen: !gone.has(file.path) }]
  })
  if (watches.length === 0) return
  await withLock(checkout.folder, async () => addWatches(checkout, watches))
  const left = watches.filter(({ isOpen }) => !isOpen)
  new Reports(stateFolder, checkout).keepWatchChanges(left.map((watch) => ({ ...watch, now: 'set_aside' })))
}
