import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { EMPTY_TAPE, type TapeHead } from '@/lib/domain/tape/chain'
import { eventId } from '@/lib/domain/tape/events'
import { type JsonObject, readJsonObject } from '@/lib/domain/tape/proof/json'
import {
  endProblem,
  followLink,
  identityProblem,
  isProblem,
  type TapeProblem,
} from '@/lib/domain/tape/proof/links'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { lineOf, pagesOfRows } from './scan'

export const STORED_HEAD = "the database's record of the tape"

/** Follows a stored chain from `start` up to `last`. `visit` sees each sound event, and may object to it. */
export async function followChain(
  tapeId: string,
  start: TapeHead,
  last: number,
  visit?: (event: JsonObject, head: TapeHead) => TapeProblem | null,
): Promise<TapeHead | TapeProblem> {
  let head = start
  for await (const rows of pagesOfRows(tapeId, start.seq, last)) {
    for (const row of rows) {
      const event = readJsonObject(lineOf(row))
      const next = followLink(head, event)
      if (isProblem(next)) return next
      const problem =
        (next.seq === 1 ? identityProblem(event as JsonObject, tapeId) : null) ??
        visit?.(event as JsonObject, next)
      if (problem) return problem
      head = next
    }
  }
  return head
}

/** Checks one stretch of a run's chain, so that its cost does not depend on the length of the tape. */
export async function checkChain(call: Call, input: InputOf<'checkChain'>): Promise<AnswerOf<'checkChain'>> {
  const run = await readRun(call, input.id)
  const after = Math.min(input.after ?? Math.max(0, run.seq - input.limit), run.seq)
  const last = Math.min(after + input.limit, run.seq)
  const problem = await stretchProblem(run, after, last)
  return { after, last, seq: run.seq, problem, next: problem || last === run.seq ? null : last }
}

async function stretchProblem(
  run: TapeHead & { id: string },
  after: number,
  last: number,
): Promise<TapeProblem | null> {
  const start = await headAt(run.id, after)
  if (!start) return missing(after)
  const reached = await followChain(run.id, start, last)
  if (isProblem(reached)) return reached
  if (last === run.seq) return endProblem(reached, run, STORED_HEAD)
  return reached.seq === last ? null : missing(reached.seq + 1)
}

async function headAt(tapeId: string, seq: number): Promise<TapeHead | null> {
  if (seq === 0) return EMPTY_TAPE
  const where = { tapeId_seq: { tapeId, seq } }
  const row = await database().tapeEvent.findUnique({ where, select: { hash: true } })
  return row && { seq, headHash: row.hash }
}

function missing(seq: number): TapeProblem {
  return { seq, message: `${eventId(seq)} is missing.` }
}
