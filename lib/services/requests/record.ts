import { createHmac } from 'node:crypto'
import type { CommandRequest } from '@/lib/contracts/resources/request'
import type { ProjectRule } from '@/lib/domain/policy'
import type { Allowance, RequestStatus } from '@/lib/domain/requests'
import type { RunEventDetails } from '@/lib/domain/tape/events'
import { type ClientFolders, locate } from '@/lib/domain/tool-calls/places'
import { sessionSecret } from '@/lib/infra/auth/secret'
import type { Transaction } from '@/lib/infra/database/client'
import type { CommandRequest as RequestRow } from '@/lib/infra/database/models'
import type { RunRecord } from '../runs/record'

/** What a request allows: a command in one folder, or else a tool. */
export interface RequestedCall {
  command?: string | undefined
  tool?: string | undefined
  cwd?: string | undefined
}

/** A command's folder in the one spelling by which calls are matched. */
export function folderOf(cwd: string | undefined, places: ClientFolders): string {
  return locate(cwd || '.', places).path
}

/**
 * The stored command is masked, so calls are matched by a hash of the real one. It is keyed, because a plain hash would
 * let a reader of the database guess at a short password in the command.
 */
export function callHash({ command, tool, cwd }: RequestedCall): string {
  const call = command === undefined ? [tool?.toLowerCase()] : [command.replaceAll('\r\n', '\n').trim(), cwd]
  return createHmac('sha256', sessionSecret())
    .update(`request ${JSON.stringify(call)}`)
    .digest('hex')
}

export function requestView(row: RequestRow): CommandRequest {
  return {
    id: row.id,
    command: row.command,
    tool: row.tool,
    masked: row.masked,
    cwd: row.cwd,
    root: row.root,
    reason: row.reason,
    status: row.status as RequestStatus,
    allow: row.allow as Allowance | null,
    answered_by: row.answeredBy,
    proposed_rule: row.proposedRule === null ? null : (JSON.parse(row.proposedRule) as ProjectRule),
    seq: row.seq,
    created_at: row.createdAt.toISOString(),
  }
}

/** The request as its events name it. */
export function requested(row: RequestRow): Omit<RunEventDetails['request_made'], 'reason'> {
  const { id, command, tool, cwd } = row
  return { request_id: id, ...(command === null ? { tool: tool ?? '' } : { command, cwd: cwd ?? '.' }) }
}

export function pendingRequests(reader: Transaction, runs: readonly RunRecord[]): Promise<RequestRow[]> {
  const runIds = runs.filter((run) => run.pendingRequestCount > 0).map((run) => run.id)
  if (runIds.length === 0) return Promise.resolve([])
  return reader.commandRequest.findMany({
    where: { runId: { in: runIds }, status: 'pending' },
    orderBy: { seq: 'asc' },
  })
}
