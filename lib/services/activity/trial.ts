import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { LIMITS } from '@/lib/domain/limits'
import {
  groupStopped,
  mostStopped,
  proposeRules,
  proposeStandingApprovals,
  type WatchedCall,
} from '@/lib/domain/trial/report'
import { database } from '@/lib/infra/database/client'
import { giveWay } from '@/lib/infra/give-way'
import type { Call } from '../access/caller'
import { checkPeriod } from '../audit/filter'
import { findOwnProject } from '../projects/record'
import { eventOf } from '../tape/store'
import { inChunks } from '../work-tree/accounts'

type Input = InputOf<'getTrialReport'>

const RUNS_A_QUERY = 10

export async function getTrialReport({ caller }: Call, input: Input): Promise<AnswerOf<'getTrialReport'>> {
  checkPeriod(input)
  const { id, policy } = await findOwnProject(database(), caller, input.project)
  const calls = await watchedCalls(id, input)
  const count = (enforced: WatchedCall['enforced']): number =>
    calls.filter((call) => call.enforced === enforced).length
  const groups = groupStopped(calls)
  const filesOfRuns = await filesOfStoppedRuns(calls)
  return {
    runs: filesOfRuns.length,
    without_act: count('act_required'),
    outside_scope: count('scope_violation'),
    sandboxed: count('sandbox'),
    partial: calls.length === LIMITS.trialCalls,
    stopped: mostStopped(groups),
    rules: proposeRules(groups, policy),
    standing_approvals: proposeStandingApprovals(filesOfRuns, policy),
  }
}

/** Those of the newest runs first. */
async function watchedCalls(projectId: string, { from, to }: Input): Promise<WatchedCall[]> {
  const runs = await database().run.findMany({
    where: { projectId, removedAt: null, updatedAt: { gte: from }, createdAt: { lt: to } },
    orderBy: { createdAt: 'desc' },
    select: { id: true },
  })
  const calls: WatchedCall[] = []
  for (const some of inChunks(runs, RUNS_A_QUERY)) {
    if (calls.length === LIMITS.trialCalls) break
    await giveWay()
    const rows = await database().tapeEvent.findMany({
      where: {
        tapeId: { in: some.map(({ id }) => id) },
        eventType: 'call_watched',
        timestamp: { gte: from, lt: to },
      },
      orderBy: { timestamp: 'desc' },
      take: LIMITS.trialCalls - calls.length,
    })
    for (const row of rows)
      calls.push({ ...eventOf<'call_watched'>(row).details, runId: row.tapeId, seq: row.seq })
  }
  return calls
}

/** For each run in which a call would have been stopped, the files that its plan would have had to name. */
async function filesOfStoppedRuns(calls: readonly WatchedCall[]): Promise<string[][]> {
  const files = new Map<string, Set<string>>()
  for (const { runId, enforced, refused_paths } of calls) {
    if (enforced === 'sandbox') continue
    const ofRun = files.get(runId) ?? new Set()
    for (const path of refused_paths) ofRun.add(path)
    files.set(runId, ofRun)
  }
  for (const [runId, ofRun] of files) {
    await giveWay()
    const changed = await database().changeFile.groupBy({
      by: ['path'],
      where: { change: { runId }, attribution: 'watched' },
    })
    for (const { path } of changed) ofRun.add(path)
  }
  return [...files.values()].map((ofRun) => [...ofRun])
}
