// Turns the changes that a scan of the work tree found into reports, and keeps them on disk until they are sent.
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { RequestOf } from '@/lib/contracts/operations'
import { LIMITS } from '@/lib/domain/limits'
import { joinedByPath } from './calls'
import type { Content } from './content'
import { describeFiles, type ReportedFile } from './describe'
import { runFolder, runSubfolder } from './pending'
import type { Checkout } from './state/checkout'
import { writeJson } from './state/files'
import type { SeenChange } from './state/ledger'
import { Table } from './state/table'

export type Report = Omit<RequestOf<'reportWorkTree'>, 'id'>
export type WatchChange = Omit<NonNullable<Report['watched']>, 'paths'> & { runId: string; path: string }

export interface KeptReport {
  root: string
  /** Of a submodule: its path in the work tree, which the report's paths begin with. */
  prefix?: string
  key: string
  report: Report
  /** The paths whose changes the work tree no longer shows. */
  gone?: string[]
}

/** Small enough to arrive in a few seconds over a slow uplink, so that a cut connection loses little. */
const LARGEST_PART_BYTES = 256 * 1024

let keptByThisProcess = 0

/** What a run's calls last left at each path of one work tree. */
export function reportedTable(stateFolder: string, runId: string, { key }: Checkout): Table<Content> {
  return new Table(join(runFolder(stateFolder, runId), 'reported', `${key}.jsonl`))
}

/** Saves the reports that result from one scan. They may be for any run that has worked in the work tree. */
export class Reports {
  /** The runs for which something was kept. */
  readonly runIds = new Set<string>()

  constructor(
    private readonly stateFolder: string,
    private readonly checkout: Checkout,
  ) {}

  async keepChanges(
    runId: string,
    changes: readonly SeenChange[],
    call: Pick<Report, 'call_seq' | 'unfinished' | 'branch'> = {},
  ): Promise<void> {
    const { checkout } = this
    const all = joinedByPath(changes)
    const paths = call.call_seq === undefined ? [] : all.map(({ path }) => path)
    const lastReported = reportedTable(this.stateFolder, runId, checkout).some(paths)
    const head = checkout.prefix === '' ? changes[0]?.head : null
    const since = changes[0]?.notBefore
    const common = {
      ...call,
      head,
      not_before: since === undefined ? null : new Date(since).toISOString(),
      work_tree: checkout.workTree,
    }
    for (const round of inRounds(all)) {
      const gone = new Set(round.filter(({ isGone }) => isGone).map(({ path }) => checkout.prefix + path))
      for (const files of inParts(await describeFiles(checkout, round, lastReported))) {
        this.keep(
          runId,
          { ...common, files },
          files.map(({ path }) => path).filter((path) => gone.has(path)),
        )
      }
      for (const { path, to } of paths.length > 0 ? round : []) lastReported.set(path, to)
    }
    if (all.length === 0 && call.branch) this.keep(runId, common)
  }

  /** Saves reports that say which drift and unattributed changes were reverted, have left the work tree or have come back. */
  keepWatchChanges(changes: readonly WatchChange[]): void {
    const kindOf = ({ runId, attribution, now }: WatchChange): string => `${runId} ${attribution} ${now}`
    for (const [kind, { runId, attribution, now }] of new Map(changes.map((each) => [kindOf(each), each]))) {
      const paths = [
        ...new Set(
          changes.filter((each) => kindOf(each) === kind).map(({ path }) => this.checkout.prefix + path),
        ),
      ]
      for (let start = 0; start < paths.length; start += LIMITS.reportFiles) {
        this.keep(runId, {
          watched: { attribution, now, paths: paths.slice(start, start + LIMITS.reportFiles) },
        })
      }
    }
  }

  private keep(runId: string, report: Report, gone: string[] = []): void {
    const { root, prefix } = this.checkout
    const key = randomUUID()
    keptByThisProcess += 1
    const name = `${Date.now()}-${String(keptByThisProcess).padStart(9, '0')}-${key}.json`
    writeJson(join(runSubfolder(this.stateFolder, runId, 'reports'), name), {
      root,
      prefix,
      key,
      report,
      gone,
    } satisfies KeptReport)
    this.runIds.add(runId)
  }
}

/** A report names each path once, so a path's second change goes into the next one. */
function inRounds(changes: readonly SeenChange[]): SeenChange[][] {
  const rounds: SeenChange[][] = []
  const counts = new Map<string, number>()
  for (const change of changes) {
    const round = counts.get(change.path) ?? 0
    counts.set(change.path, round + 1)
    rounds[round] ??= []
    rounds[round].push(change)
  }
  return rounds
}

function inParts(files: readonly ReportedFile[]): ReportedFile[][] {
  const parts: ReportedFile[][] = []
  let bytes = 0
  for (const file of files) {
    const size = Buffer.byteLength(JSON.stringify(file))
    const part = parts.at(-1)
    const fits = part && bytes + size <= LARGEST_PART_BYTES && part.length < LIMITS.reportFiles
    if (fits) part.push(file)
    else parts.push([file])
    bytes = fits ? bytes + size : size
  }
  return parts
}
