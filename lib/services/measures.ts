import { VIOLATION_CODES } from '@/lib/domain/audit/kinds'
import { WAITING_FOR } from '@/lib/domain/phase/state'
import { database } from '@/lib/infra/database/client'

const UNDELIVERED = ['pending', 'failed']

/** Each count is there even when it is zero, so that an alert can watch it rise. */
export interface WorkMeasures {
  waiting: Record<string, number>
  longestWaitSeconds: number
  acting: number
  violations: Record<string, number>
  undelivered: Record<string, number>
}

/** Figures for the whole installation, from indexes and running totals. */
export async function measureWork(now: Date): Promise<WorkMeasures> {
  const { run, violationTotal, webhookDelivery } = database()
  const waiting = await run.groupBy({
    by: ['waitingFor'],
    where: { waitingSince: { gte: new Date(0) } },
    _count: true,
    _min: { waitingSince: true },
  })
  const violations = await violationTotal.groupBy({
    by: ['code'],
    _sum: { reviewed: true, unreviewed: true },
  })
  const deliveries = await webhookDelivery.groupBy({
    by: ['status'],
    where: { status: { in: UNDELIVERED } },
    _count: true,
  })
  const waitingSince = waiting.map((group) => (group._min.waitingSince ?? now).getTime())
  return {
    waiting: tally(
      WAITING_FOR,
      waiting.map((group) => [String(group.waitingFor), group._count]),
    ),
    longestWaitSeconds: (now.getTime() - Math.min(now.getTime(), ...waitingSince)) / 1000,
    acting: await run.count({ where: { actExpiresAt: { gt: now } } }),
    violations: tally(
      VIOLATION_CODES,
      violations.map(({ code, _sum }) => [code, (_sum.reviewed ?? 0) + (_sum.unreviewed ?? 0)]),
    ),
    undelivered: tally(
      UNDELIVERED,
      deliveries.map((group) => [group.status, group._count]),
    ),
  }
}

function tally(keys: readonly string[], counts: [string, number][]): Record<string, number> {
  return Object.fromEntries([...keys.map((key) => [key, 0]), ...counts])
}
