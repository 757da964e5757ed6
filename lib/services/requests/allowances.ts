import type { Transaction } from '@/lib/infra/database/client'
import type { CommandRequest as RequestRow } from '@/lib/infra/database/models'
import type { RunRecord } from '../runs/record'
import { callHash, type RequestedCall } from './record'

/** The request with which a person has allowed this call. A command allowed in one work tree is not in another. */
export async function findAllowance(
  reader: Transaction,
  run: RunRecord,
  call: RequestedCall,
  root: string | undefined,
): Promise<RequestRow | null> {
  if (run.allowedRequestCount === 0) return null
  return reader.commandRequest.findFirst({
    where: {
      runId: run.id,
      status: 'allowed',
      callHash: callHash(call),
      ...(root === undefined ? {} : { OR: [{ root: null }, { root }] }),
    },
    orderBy: { seq: 'asc' },
  })
}

/** Notes that the call has passed. What was allowed once is then used up. */
export async function spendAllowance(
  tx: Transaction,
  run: RunRecord,
  request: RequestRow,
): Promise<RunRecord> {
  if (request.allow !== 'once') return run
  await tx.commandRequest.update({ where: { id: request.id }, data: { status: 'used' } })
  return { ...run, allowedRequestCount: run.allowedRequestCount - 1 }
}

/** Withdraws all that waits for an answer or has been allowed, and returns the ids. */
export async function withdrawRequests(
  tx: Transaction,
  run: RunRecord,
): Promise<{ run: RunRecord; ids: string[] }> {
  if (run.pendingRequestCount + run.allowedRequestCount === 0) return { run, ids: [] }
  const where = { runId: run.id, status: { in: ['pending', 'allowed'] } }
  const open = await tx.commandRequest.findMany({ where, select: { id: true }, orderBy: { seq: 'asc' } })
  await tx.commandRequest.updateMany({ where, data: { status: 'withdrawn' } })
  return { run: { ...run, pendingRequestCount: 0, allowedRequestCount: 0 }, ids: open.map(({ id }) => id) }
}
