import type { Download } from '@/lib/contracts/operation'
import type { InputOf } from '@/lib/contracts/operations'
import type { Approval, Violation } from '@/lib/contracts/resources/audit'
import { BYTE_ORDER_MARK, type Cell, csvRecord } from '@/lib/domain/audit/csv'
import type { Call } from '../access/caller'
import { listApprovals } from './approvals'
import { listViolations } from './list'

/** Rows read at a time. Reading a page blocks other requests, and each approval needs six tables, so its pages are smaller. */
const PAGE_SIZES = { violations: 50, approvals: 15 }

export type Columns<Row> = Record<string, (row: Row) => Cell | undefined>
type ReadPage<Row> = (cursor: string | undefined) => Promise<[rows: Row[], next: string | null]>

const VIOLATION_COLUMNS: Columns<Violation> = {
  timestamp: (row) => row.timestamp,
  kind: (row) => row.kind,
  code: (row) => row.code,
  project: (row) => row.project.name,
  mode_id: (row) => row.mode_id,
  actor: (row) => row.actor.name,
  actor_email: (row) => row.actor.email,
  operation: (row) => row.operation,
  command: (row) => row.command,
  paths: (row) => row.paths.join('\n'),
  path_count: (row) => row.path_count,
  reason: (row) => row.reason,
  reviewed_at: (row) => row.review?.timestamp,
  reviewed_by: (row) => row.review?.reviewer.email,
  review_note: (row) => row.review?.note,
  run_title: (row) => row.run_title,
  run_id: (row) => row.run_id,
  event_id: (row) => row.event_id,
  url: (row) => row.url,
}

const APPROVAL_COLUMNS: Columns<Approval> = {
  approved_at: (row) => row.approved_at,
  project: (row) => row.project.name,
  run_title: (row) => row.run_title,
  revision: (row) => row.revision,
  approver: (row) => row.approver.name,
  approver_email: (row) => row.approver.email,
  via: (row) => row.via,
  submitted_by: (row) => row.submitted_by,
  owner_email: (row) => row.owner?.email,
  self_approved: (row) => row.self_approved,
  waited_seconds: (row) => row.waited_seconds,
  files: (row) => row.files.join('\n'),
  note: (row) => row.note,
  ended_at: (row) => row.ended_at,
  end_reason: (row) => row.end_reason,
  change_count: (row) => row.change_count,
  commits: (row) => row.commits.join('\n'),
  checks: (row) =>
    row.checks.map((check) => `${check.passed ? 'passed' : 'failed'} ${check.commit}`).join('\n'),
  revision_hash: (row) => row.revision_hash,
  run_id: (row) => row.run_id,
  act_id: (row) => row.act_id,
  url: (row) => row.url,
  except: (row) => row.except.join('\n'),
  other_approver_emails: (row) => row.other_approvers.map(({ email }) => email).join('\n'),
}

export async function exportViolations(call: Call, input: InputOf<'exportViolations'>): Promise<Download> {
  return csvDownload('violations.csv', VIOLATION_COLUMNS, async (cursor) => {
    const { violations, next } = await listViolations(call, {
      ...input,
      cursor,
      limit: PAGE_SIZES.violations,
    })
    return [violations, next]
  })
}

export async function exportApprovals(call: Call, input: InputOf<'exportApprovals'>): Promise<Download> {
  return csvDownload('approvals.csv', APPROVAL_COLUMNS, async (cursor) => {
    const { approvals, next } = await listApprovals(call, { ...input, cursor, limit: PAGE_SIZES.approvals })
    return [approvals, next]
  })
}

/** The first page is read before the answer starts, so that a bad filter is an error and not a cut-off file. */
export async function csvDownload<Row>(
  filename: string,
  columns: Columns<Row>,
  read: ReadPage<Row>,
): Promise<Download> {
  const cells = Object.values(columns)
  const records = (rows: Row[]): string =>
    rows.map((row) => csvRecord(cells.map((cell) => cell(row) ?? null))).join('')
  const [firstRows, secondCursor] = await read(undefined)

  async function* chunks(): AsyncGenerator<string> {
    yield `${BYTE_ORDER_MARK}${csvRecord(Object.keys(columns))}${records(firstRows)}`
    for (let cursor = secondCursor; cursor !== null; ) {
      const [rows, next] = await read(cursor)
      yield records(rows)
      cursor = next
    }
  }
  return { filename, chunks: chunks() }
}
