import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { EMPTY_TAPE, type TapeHead } from '@/lib/domain/tape/chain'
import { eventId } from '@/lib/domain/tape/events'
import { ErasureCheck, type ErasureReport } from '@/lib/domain/tape/proof/erasures'
import { type JsonObject, readJsonObject } from '@/lib/domain/tape/proof/json'
import { endProblem, followLink, identityProblem, isProblem } from '@/lib/domain/tape/proof/links'
import type { TapeProblem } from '@/lib/domain/tape/proof/problem'
import { publicKeyText } from '@/lib/domain/tape/proof/public-key'
import { database, type Transaction } from '@/lib/infra/database/client'
import { earlierErasureKeys, signingKey } from '@/lib/infra/signing-key'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { lineOf, pagesOfRows } from './scan'

export const STORED_HEAD = "the database's record of the tape"

interface FollowOptions {
  /** Sees each sound event, and may object to it. */
  visit?: (event: JsonObject, head: TapeHead) => TapeProblem | null
  /** Keys besides the server's own that may have signed an erasure. */
  earlierKeys?: readonly string[]
  reader?: Transaction
}

export interface Followed extends TapeHead {
  /** All of the tape's, also those beyond the stretch that was followed. */
  erasures: ErasureReport[]
}

/** Follows a stored chain from `start` up to `last`. */
export async function followChain(
  tapeId: string,
  start: TapeHead,
  last: number,
  options: FollowOptions = {},
): Promise<Followed | TapeProblem> {
  const { visit, earlierKeys = [], reader = database() } = options
  const where = { tapeId, eventType: 'text_erased' }
  const erasureRows = await reader.tapeEvent.findMany({ where, orderBy: { seq: 'asc' } })
  const erasures = new ErasureCheck()
  for (const event of erasureRows.map((row) => readJsonObject(lineOf(row)))) {
    if (typeof event !== 'string') erasures.noteEvent(event)
  }
  let head = start
  for await (const rows of pagesOfRows(tapeId, start.seq, last, reader)) {
    for (const row of rows) {
      const event = readJsonObject(lineOf(row))
      const next = followLink(head, event, erasures)
      if (isProblem(next)) return next
      const problem =
        (next.seq === 1 ? identityProblem(event as JsonObject, tapeId) : null) ??
        visit?.(event as JsonObject, next)
      if (problem) return problem
      head = next
    }
  }
  const keys = (): string[] => [publicKeyText(signingKey()), ...earlierErasureKeys(), ...earlierKeys]
  const problem = erasures.problem(keys, start.seq, head.seq)
  if (!problem) return { ...head, erasures: erasures.reports() }
  // An admin may have erased text while the pages were read.
  const isStale = (await reader.tapeEvent.count({ where })) > erasureRows.length
  return isStale ? followChain(tapeId, start, last, options) : problem
}

/** Checks one stretch of a run's chain, so that its cost does not depend on the length of the tape. */
export async function checkChain(call: Call, input: InputOf<'checkChain'>): Promise<AnswerOf<'checkChain'>> {
  const run = await readRun(call, input.id)
  const after = Math.min(input.after ?? Math.max(0, run.seq - input.limit), run.seq)
  const last = Math.min(after + input.limit, run.seq)
  const start = await headAt(run.id, after)
  const reached = start ? await followChain(run.id, start, last) : missing(after)
  const problem = isProblem(reached) ? reached : shortfall(run, reached, last)
  const erasures = isProblem(reached) || reached.erasures.length === 0 ? {} : { erasures: reached.erasures }
  return { after, last, seq: run.seq, problem, ...erasures, next: problem || last === run.seq ? null : last }
}

function shortfall(run: TapeHead, reached: TapeHead, last: number): TapeProblem | null {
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
