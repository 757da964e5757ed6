import { EMPTY_TAPE, type TapeHead } from '../chain'
import { eventId } from '../events'
import { CHECKPOINT_FORMAT, type Checkpoint, readCheckpoint } from './checkpoint'
import { ErasureCheck, type ErasureReport } from './erasures'
import { type JsonObject, readJsonObject } from './json'
import { endProblem, followLink, identityProblem, isProblem } from './links'
import type { TapeProblem } from './problem'

export type ExportVerification =
  | {
      ok: true
      tape_id: string
      events: number
      hash: string
      signed_at: string
      public_key: string
      /** False when no key was given, and the signature was checked only against the file's own. */
      key_checked: boolean
      /** Missing when nothing was erased. */
      erasures?: ErasureReport[]
    }
  | { ok: false; problem: TapeProblem & { line: number } }

interface Chain {
  head: TapeHead
  firstEvent: JsonObject | null
}

/** Checks an export one line at a time, and stops at the first fault. */
export async function verifyExport(
  lines: AsyncIterable<string> | Iterable<string>,
  trustedKey: string | null,
): Promise<ExportVerification> {
  const chain: Chain = { head: EMPTY_TAPE, firstEvent: null }
  const erasures = new ErasureCheck()
  let checkpoint: Checkpoint | null = null
  let line = 0
  const failed = (problem: TapeProblem): ExportVerification => ({ ok: false, problem: { ...problem, line } })

  for await (const text of lines) {
    line += 1
    if (text.trim() === '') continue
    if (checkpoint) {
      return failed({ seq: null, message: 'This line was added: nothing may follow the checkpoint.' })
    }
    const value = readJsonObject(text)
    if (typeof value !== 'string' && value.format === CHECKPOINT_FORMAT) {
      const read = readCheckpoint(value)
      if (typeof read === 'string')
        return failed({ seq: null, message: `The checkpoint is not valid: ${read}.` })
      const problem =
        closingProblem(chain, read, trustedKey) ??
        erasures.problem(() => [read.public_key, ...(read.earlier_keys ?? [])])
      if (problem) return failed(problem)
      checkpoint = read
      continue
    }
    if (typeof value === 'string' && text.slice(0, 50).includes(CHECKPOINT_FORMAT)) {
      return failed({ seq: null, message: `The checkpoint is not valid: ${value}.` })
    }
    const next = followLink(chain.head, value, erasures)
    if (isProblem(next)) return failed(next)
    chain.head = next
    erasures.noteEvent(value as JsonObject)
    chain.firstEvent ??= value as JsonObject
  }

  if (!checkpoint) {
    line = Math.max(line, 1)
    return failed(cutOff(chain.head))
  }
  return {
    ok: true,
    tape_id: checkpoint.tapes[0]?.tape_id ?? '',
    events: chain.head.seq,
    hash: chain.head.headHash,
    signed_at: checkpoint.created_at,
    public_key: checkpoint.public_key,
    key_checked: trustedKey !== null,
    ...(erasures.reports().length > 0 ? { erasures: erasures.reports() } : {}),
  }
}

function closingProblem(chain: Chain, checkpoint: Checkpoint, trustedKey: string | null): TapeProblem | null {
  const [signed, another] = checkpoint.tapes
  if (!signed || another) {
    const message =
      'This checkpoint is not that of one tape. Check it with: actgate admin verify --checkpoint.'
    return { seq: null, message }
  }
  if (trustedKey !== null && checkpoint.public_key !== trustedKey) {
    const message = `The checkpoint was signed by another key (${checkpoint.public_key}), so nothing from ${eventId(1)} on can be trusted.`
    return { seq: 1, message }
  }
  return (
    (chain.firstEvent && identityProblem(chain.firstEvent, signed.tape_id)) ??
    endProblem(chain.head, { seq: signed.seq, headHash: signed.hash }, 'the checkpoint')
  )
}

function cutOff(head: TapeHead): TapeProblem {
  if (head.seq === 0) return { seq: null, message: 'The file is empty.' }
  const message = `The signed checkpoint is missing: the export was cut off after ${eventId(head.seq)}, and may lack ${eventId(head.seq + 1)} and more.`
  return { seq: head.seq + 1, message }
}
