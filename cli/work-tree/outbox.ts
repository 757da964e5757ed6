import { randomUUID } from 'node:crypto'
import { mkdirSync, renameSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { AnswerOf, RequestOf } from '@/lib/contracts/operations'
import { LIMITS } from '@/lib/domain/limits'
import { contentOf } from './content'
import type { WorkTreeContext } from './context'
import type { ReportedFile } from './describe'
import { filesOn, runFolder, shelf } from './pending'
import { contentsIn } from './snapshot'
import { findCheckout } from './state/checkout'
import { readWatchedDrift, writeWatchedDrift } from './state/drift'
import { readJson, writeJson } from './state/files'
import { readLedger } from './state/ledger'
import { withLock } from './state/lock'

export type Report = Omit<RequestOf<'reportWorkTree'>, 'id'>
type Answer = AnswerOf<'reportWorkTree'>

interface KeptReport {
  root: string
  key: string
  report: Report
}

export interface Delivery {
  notice: string | null
  /** Why some reports are still kept. */
  failure: Error | null
}

const LARGEST_PART_BYTES = LIMITS.bodyBytes * 0.75
/** Sending these again would never succeed, and would keep the run from every further permit. */
const FINAL_STATUSES = [400, 404, 413, 422]

let keptByThisProcess = 0

/** Every report is on disk before it is sent, in as many parts as the limits ask for. */
export function keepReport({ stateFolder, runId }: WorkTreeContext, root: string, report: Report): void {
  for (const files of inParts(report.files ?? [])) {
    const key = randomUUID()
    keptByThisProcess += 1
    const name = `${Date.now()}-${String(keptByThisProcess).padStart(9, '0')}-${key}.json`
    writeJson(join(shelf(stateFolder, runId, 'reports'), name), { root, key, report: { ...report, files } })
  }
}

function inParts(files: readonly ReportedFile[]): ReportedFile[][] {
  let part: ReportedFile[] = []
  let bytes = 0
  const parts = [part]
  for (const file of files) {
    const size = Buffer.byteLength(JSON.stringify(file))
    if (bytes + size > LARGEST_PART_BYTES || part.length === LIMITS.reportFiles) {
      part = []
      bytes = 0
      parts.push(part)
    }
    part.push(file)
    bytes += size
  }
  return parts
}

/** Sends the run's kept reports, oldest first, then says which drifted files are back. */
export function deliverReports(context: WorkTreeContext): Promise<Delivery> {
  return withLock(runFolder(context.stateFolder, context.runId), async () => {
    const notices = new Set<string>()
    let failure = await sendKept(context, notices)
    if (failure === null) {
      await keepRestorations(context)
      failure = await sendKept(context, notices)
    }
    return { notice: [...notices].join('\n\n') || null, failure }
  })
}

async function sendKept(context: WorkTreeContext, notices: Set<string>): Promise<Error | null> {
  const { stateFolder, runId, send } = context
  const route = `/runs/${encodeURIComponent(runId)}/work-tree-reports`
  for (const file of filesOn(stateFolder, runId, 'reports')) {
    const kept = readJson<KeptReport>(file)
    if (!kept) {
      setAside(context, file)
      continue
    }
    const sent = await send(route, kept.report, kept.key).catch((error: Error) => error)
    if (!('status' in sent)) return sent
    const answer = sent.body as Partial<Answer & { error: { message?: string } }> | null
    const cause =
      answer?.error?.message ?? `The server answered a work-tree report with status ${sent.status}.`
    if (sent.status === 200 && answer?.open_drift) {
      watchDrift(context, kept, answer as Answer)
      if (answer.notice) notices.add(answer.notice)
      rmSync(file)
    } else if (answer?.error && FINAL_STATUSES.includes(sent.status)) {
      notices.add(`Actgate: ${cause} (${setAside(context, file)})`)
    } else {
      return new Error(cause)
    }
  }
  return null
}

function setAside({ stateFolder, runId }: WorkTreeContext, file: string): string {
  const folder = shelf(stateFolder, runId, 'set-aside')
  mkdirSync(folder, { recursive: true })
  renameSync(file, join(folder, basename(file)))
  return join(folder, basename(file))
}

function watchDrift(context: WorkTreeContext, { root, report }: KeptReport, answer: Answer): void {
  const known = readWatchedDrift(context)
  if (known.length === 0 && answer.open_drift.length === 0) return
  const open = new Map(answer.open_drift.map((drift) => [drift.path, drift]))
  const reported = new Set(report.files?.map((file) => file.path))
  const isNews = (path: string): boolean => reported.has(path) && open.has(path)
  const added = answer.open_drift
    .filter((drift) => isNews(drift.path))
    .map((drift) => ({
      root,
      path: drift.path,
      original: contentOf(drift.old_mode, drift.old_blob),
      drifted: contentOf(drift.new_mode, drift.new_blob),
      isOpen: true,
    }))
  const others = known
    .filter((drift) => drift.root !== root || !isNews(drift.path))
    .map((drift) => ({ ...drift, isOpen: drift.isOpen && open.has(drift.path) }))
  writeWatchedDrift(context, [...others, ...added])
}

/** Content may come back in ways that no report shows: by a stash, or during another run's call. */
async function keepRestorations(context: WorkTreeContext): Promise<void> {
  const open = readWatchedDrift(context).filter((drift) => drift.isOpen)
  for (const root of new Set(open.map((drift) => drift.root))) {
    const checkout = findCheckout(context.stateFolder, root)
    const snapshot = checkout && readLedger(checkout).snapshot
    if (!snapshot) continue
    const here = open.filter((drift) => drift.root === root)
    const paths = here.map((drift) => drift.path)
    const contentAt = await contentsIn(root, snapshot, paths)
    const restored = here.filter(({ path, original }) => contentAt(path) === original).map(({ path }) => path)
    for (let start = 0; start < restored.length; start += LIMITS.reportFiles) {
      keepReport(context, root, { restored: restored.slice(start, start + LIMITS.reportFiles) })
    }
  }
}
