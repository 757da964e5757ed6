import { EMPTY_TAPE, headAfter, type TapeHead } from '@/lib/domain/tape/chain'
import type { EventDraft, TapeEvent } from '@/lib/domain/tape/events'
import { isViolation } from '@/lib/domain/tape/violations'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { Act, Change, ChangeFile, PlanRevision, PlanWords, Run, Task } from '@/lib/infra/database/models'
import { recordViolations } from '@/lib/services/audit/record'
import { newId } from '@/lib/services/ids'
import { appendEvents, eventOf } from '@/lib/services/tape/store'

const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z/g

/** All the rows of a run that was really played. */
export interface Original {
  run: Run
  revisions: PlanRevision[]
  planWords: PlanWords | null
  acts: Act[]
  tasks: Task[]
  changes: Change[]
  changeFiles: ChangeFile[]
  events: TapeEvent[]
}

export async function loadOriginal(id: string): Promise<Original> {
  const { revisions, planWords, acts, tasks, changes, ...run } = await database().run.findUniqueOrThrow({
    where: { id },
    include: { revisions: true, planWords: true, acts: true, tasks: true, changes: true },
  })
  const rows = await database().tapeEvent.findMany({ where: { tapeId: id }, orderBy: { seq: 'asc' } })
  const changeFiles = await database().changeFile.findMany({ where: { change: { runId: id } } })
  return {
    run,
    revisions,
    planWords,
    acts,
    tasks,
    changes,
    changeFiles,
    events: rows.map((row) => eventOf(row)),
  }
}

/** The same run under new ids and at an earlier time. Prisma takes the times as the text that they become. */
export function movedBack(original: Original, milliseconds: number): Original {
  let text = JSON.stringify(original).replaceAll(original.run.id, newId('run'))
  for (const act of original.acts) text = text.replaceAll(act.id, newId('act'))
  for (const change of original.changes) text = text.replaceAll(change.id, newId('change'))
  return JSON.parse(text.replace(TIME, (time) => new Date(Date.parse(time) - milliseconds).toISOString()))
}

/** Stores the runs with their tapes chained anew, by the code that writes every tape. */
export async function storeCopies(tx: Transaction, copies: Original[]): Promise<void> {
  const runs: Run[] = []
  for (const { run, events } of copies) {
    let head: TapeHead = EMPTY_TAPE
    let violationCount = 0
    for (const { event_type, details, actor, timestamp } of events) {
      const drafts = [{ event_type, details } as EventDraft]
      const stored = await appendEvents(tx, { tapeId: run.id, head, drafts, actor, now: new Date(timestamp) })
      const violations = stored.filter(isViolation)
      await recordViolations(tx, run, violations)
      violationCount += violations.length
      head = headAfter(head, stored)
    }
    runs.push({ ...run, ...head, violationCount })
  }
  await tx.run.createMany({ data: runs })
  await tx.planRevision.createMany({ data: copies.flatMap((copy) => copy.revisions) })
  await tx.planWords.createMany({ data: copies.flatMap((copy) => copy.planWords ?? []) })
  await tx.act.createMany({ data: copies.flatMap((copy) => copy.acts) })
  await tx.task.createMany({ data: copies.flatMap((copy) => copy.tasks) })
  await tx.change.createMany({ data: copies.flatMap((copy) => copy.changes) })
  await tx.changeFile.createMany({ data: copies.flatMap((copy) => copy.changeFiles) })
}
