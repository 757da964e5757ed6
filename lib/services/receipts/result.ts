import type { InputOf } from '@/lib/contracts/operations'
import type { RunResult } from '@/lib/contracts/resources/result'
import { ALLOWED_ATTRIBUTIONS } from '@/lib/domain/changes/file-change'
import { COMMAND_KINDS, lastTestResults, type RanCommand } from '@/lib/domain/tool-calls/commands-run'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { actView } from '../plans/view'
import { requestView } from '../requests/record'
import { type RunRecord, runUrl } from '../runs/record'
import { eventOf, lastEventOfType } from '../tape/store'
import { loadTasks, taskView } from '../tasks/record'
import { executorBranch } from './executor-branch'
import { netChangeView, type Selection, select } from './net-change'

/** The events after `gt` and before `lt`. */
interface Stretch {
  gt: number
  lt?: number | undefined
}

const MOST_CALLS = 1000

export async function getResult(call: Call, input: InputOf<'getResult'>): Promise<RunResult> {
  const selection = await select(call, input)
  const { run, acts, act } = selection
  const seq = { gt: Math.max(act?.seq ?? 0, input.since ?? 0), lt: act && acts[acts.indexOf(act) + 1]?.seq }
  const commands = await commandsIn(run.id, seq)
  const requests = await database().commandRequest.findMany({
    where: { runId: run.id, seq },
    orderBy: { seq: 'asc' },
  })
  return {
    run_id: run.id,
    url: runUrl(run.id),
    title: run.title,
    ...(await netChangeView(call.caller, selection)),
    acts: acts.flatMap((each, index) => (act && each !== act ? [] : { ...actView(each), number: index + 1 })),
    tasks: (await loadTasks(database(), run.id)).map(taskView),
    commands,
    tests: lastTestResults(commands),
    drift: await countDrift(selection),
    requests: requests.map(requestView),
    branch: await executorBranch(run),
    undo_command: await undoCommand(selection),
    undone: await lastUndo(run),
  }
}

async function commandsIn(runId: string, seq: Stretch): Promise<RanCommand[]> {
  const types = [
    'command_sandboxed',
    'command_allowed',
    'diff_policy_scope',
    'call_watched',
    'command_finished',
  ] as const
  const rows = await database().tapeEvent.findMany({
    where: { tapeId: runId, seq, eventType: { in: [...types] } },
    orderBy: { seq: 'desc' },
    take: 2 * MOST_CALLS,
  })
  const commands = new Map<number, RanCommand>()
  for (const event of rows.reverse().map(eventOf<(typeof types)[number]>)) {
    if (event.event_type === 'command_finished') {
      const { call_seq, ...ended } = event.details
      if (call_seq > seq.gt)
        commands.set(call_seq, { ...ended, seq: call_seq, cwd: commands.get(call_seq)?.cwd ?? null })
    } else if (event.details.command !== undefined) {
      const { command, cwd = null } = event.details
      commands.set(event.seq, {
        seq: event.seq,
        command,
        cwd,
        kind: COMMAND_KINDS[event.event_type],
        exit_code: null,
      })
    }
  }
  return [...commands.values()].sort((one, other) => one.seq - other.seq).slice(-MOST_CALLS)
}

async function countDrift({ run, act, sum }: Selection): Promise<RunResult['drift']> {
  const closed = await database().changeFile.groupBy({
    by: ['path'],
    where: { change: { runId: run.id, actId: act?.id }, attribution: 'drift', resolution: { not: null } },
  })
  return {
    open: sum.pathsWithDrift.size,
    closed: closed.filter(({ path }) => !sum.pathsWithDrift.has(path)).length,
  }
}

async function undoCommand({ run, acts, act }: Selection): Promise<string | null> {
  const where = {
    change: { runId: run.id, source: 'work_tree', actId: act?.id },
    attribution: { not: 'unattributed' },
  }
  if (!(await database().changeFile.findFirst({ where, select: { path: true } }))) return null
  return `actgate undo ${run.id}${act ? ` --act ${acts.indexOf(act) + 1}` : ''}`
}

async function lastUndo(run: RunRecord): Promise<RunResult['undone']> {
  const undo = await lastEventOfType(database(), run.id, 'changes_undone')
  if (!undo || undo.details.redo) return null
  const isLaterWork = {
    runId: run.id,
    seq: { gt: undo.seq },
    files: { some: { attribution: { in: [...ALLOWED_ATTRIBUTIONS] } } },
  }
  return (await database().change.count({ where: isLaterWork })) > 0
    ? null
    : { by: undo.actor.name, at: undo.timestamp }
}
