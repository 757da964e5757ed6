import { violationId } from '@/lib/domain/audit/violation'
import { EMPTY_TAPE } from '@/lib/domain/tape/chain'
import { ADMINISTRATION_TAPE, eventId, type TapeEvent } from '@/lib/domain/tape/events'
import type { Checkpoint, SignedHead } from '@/lib/domain/tape/proof/checkpoint'
import type { ErasureReport } from '@/lib/domain/tape/proof/erasures'
import { readJsonObject } from '@/lib/domain/tape/proof/json'
import { endProblem, isProblem } from '@/lib/domain/tape/proof/links'
import type { TapeProblem } from '@/lib/domain/tape/proof/problem'
import { publicKeyText } from '@/lib/domain/tape/proof/public-key'
import { type Removal, removalProblem } from '@/lib/domain/tape/proof/removals'
import { isViolation } from '@/lib/domain/tape/violations'
import { database } from '@/lib/infra/database/client'
import { earlierErasureKeys, signingKey } from '@/lib/infra/signing-key'
import { type Followed, followChain, STORED_HEAD } from './check'
import { storedHeads } from './checkpoint'
import { storedHead } from './scan'

const IDS_A_QUERY = 500

export interface DatabaseVerification {
  tapes: number
  /** The events of the tapes that have no problem. */
  events: number
  /** How many runs have a signed record of their removal. Missing when there are none. */
  removed?: number
  /** The first problem of each tape that has one. */
  problems: (TapeProblem & { tape_id: string })[]
  /** The erasures of the tapes that have no problem. Missing when there are none. */
  erasures?: (ErasureReport & { tape_id: string })[]
}

/** Checks every chain, and that each tape in the checkpoint is still there and extends it. Safe while serving. */
export async function verifyDatabase(
  checkpoint: Checkpoint | null,
  onProgress?: (done: number, total: number) => void,
  earlierKeys: readonly string[] = [],
): Promise<DatabaseVerification> {
  const signed = new Map(checkpoint?.tapes.map((head) => [head.tape_id, head]))
  const withHead = (await storedHeads()).map((head) => head.tape_id)
  const withEvents = (await database().tapeEvent.groupBy({ by: ['tapeId'] })).map((row) => row.tapeId)
  const tapeIds = [...new Set([...withHead, ...withEvents, ...signed.keys()])]

  const verdict: DatabaseVerification = { tapes: tapeIds.length, events: 0, problems: [] }
  const failed: DatabaseVerification['problems'] = []
  for (const [index, tapeId] of tapeIds.entries()) {
    const result = await verifyTape(tapeId, signed.get(tapeId), earlierKeys)
    if (isProblem(result)) failed.push({ tape_id: tapeId, ...result })
    else {
      verdict.events += result.seq
      for (const erasure of result.erasures)
        verdict.erasures = [...(verdict.erasures ?? []), { tape_id: tapeId, ...erasure }]
    }
    onProgress?.(index + 1, tapeIds.length)
  }
  // Read last, since a run may have been removed while the tapes were checked.
  const removals = await loadRemovals()
  const keys = removals.size > 0 ? [publicKeyText(signingKey()), ...earlierErasureKeys(), ...earlierKeys] : []
  for (const [tape_id, removal] of removals) {
    const message = removalProblem(removal, keys, signed.get(tape_id))
    if (message) verdict.problems.push({ tape_id, seq: 1, message })
    else verdict.removed = (verdict.removed ?? 0) + 1
  }
  for (const problem of failed) {
    const isRemoved = removals.has(problem.tape_id) && (await storedHead(problem.tape_id)) === null
    if (isRemoved) verdict.tapes -= 1
    else verdict.problems.push(problem)
  }
  return verdict
}

async function loadRemovals(): Promise<Map<string, Removal>> {
  const rows = await database().tapeEvent.findMany({
    where: { tapeId: ADMINISTRATION_TAPE, eventType: 'run_removed' },
    select: { details: true },
  })
  // A record that cannot be read has broken the administration tape, which is reported by itself.
  const removals = rows
    .map(({ details }) => readJsonObject(details))
    .filter((details) => typeof details !== 'string')
  return new Map((removals as Removal[]).map((removal) => [removal.run_id, removal]))
}

/** The end of the tape, or its first problem. */
async function verifyTape(
  tapeId: string,
  signed: SignedHead | undefined,
  earlierKeys: readonly string[],
): Promise<Followed | TapeProblem> {
  // Read before the head: an event that arrives in between then moves the head too, and is no false alarm.
  const newest = await database().tapeEvent.findFirst({
    where: { tapeId },
    orderBy: { seq: 'desc' },
    select: { seq: true },
  })
  const head = await storedHead(tapeId)
  if (!head) {
    const what = newest ? 'The events are there, but their run was' : 'The whole tape was'
    return { seq: 1, message: `${what} removed (from ${eventId(1)} on).` }
  }

  const signedHead = signed && { seq: signed.seq, headHash: signed.hash }
  const violations: number[] = []
  const last = Math.max(head.seq, newest?.seq ?? 0)
  const reached = await followChain(tapeId, EMPTY_TAPE, last, {
    earlierKeys,
    visit(event, at) {
      if (isViolation(event as unknown as TapeEvent)) violations.push(at.seq)
      return at.seq === signedHead?.seq ? endProblem(at, signedHead, 'the checkpoint') : null
    },
  })
  if (isProblem(reached)) return reached
  if (signedHead && reached.seq < signedHead.seq) {
    return endProblem(reached, signedHead, 'the checkpoint') ?? reached
  }
  return endProblem(reached, head, STORED_HEAD) ?? (await unlistedViolation(tapeId, violations)) ?? reached
}

/** The audit page reads its own table, from which a row could be taken while the tape stays whole. */
async function unlistedViolation(runId: string, violations: number[]): Promise<TapeProblem | null> {
  for (let start = 0; start < violations.length; start += IDS_A_QUERY) {
    const expected = violations.slice(start, start + IDS_A_QUERY)
    const where = { id: { in: expected.map((seq) => violationId(runId, seq)) } }
    const rows = await database().violation.findMany({ where, select: { seq: true } })
    const listed = new Set(rows.map((row) => row.seq))
    const seq = expected.find((each) => !listed.has(each))
    if (seq !== undefined) {
      return { seq, message: `${eventId(seq)} is a violation that was removed from the audit's list.` }
    }
  }
  return null
}
