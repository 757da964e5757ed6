import { ActgateError } from '@/lib/domain/errors'
import { type Checkpoint, readCheckpoint } from '@/lib/domain/tape/proof/checkpoint'
import { readJsonObject } from '@/lib/domain/tape/proof/json'
import { getSigningKey } from '@/lib/services/tape/checkpoint'
import { verifyDatabase } from '@/lib/services/tape/verify'
import { withDatabase } from '../../database'
import { describeErasures } from '../../erasures'
import { counted, type OutputOptions, print } from '../../output'
import { startProgress } from '../../progress'
import { readText } from '../../text-file'
import { trustedKey } from '../../trusted-key'

interface VerifyOptions extends OutputOptions {
  checkpoint?: string
  key?: string
}

interface Problem {
  tape_id: string | null
  seq: number | null
  message: string
}

export async function verify(options: VerifyOptions): Promise<void> {
  if (options.key !== undefined && options.checkpoint === undefined) {
    throw new ActgateError('invalid_request', '--key says who signed a checkpoint, so it needs --checkpoint.')
  }
  const checkpoint = options.checkpoint === undefined ? null : await loadCheckpoint(options.checkpoint)
  const key = options.key === undefined ? null : await trustedKey(options.key)
  const progress = startProgress()
  const verdict = await withDatabase(() =>
    verifyDatabase(
      checkpoint,
      (done, total) => progress.show(`Checked ${done} of ${total} tapes`),
      key ? [key] : [],
    ),
  ).finally(progress.clear)

  // The tapes are compared even when the key differs, since whoever rewrote them may have replaced it too.
  const problems = [...verdict.problems, ...(checkpoint ? await keyProblems(checkpoint, key) : [])]
  const [first] = problems
  const data = { ok: !first, ...verdict, problems, checkpoint_created_at: checkpoint?.created_at ?? null }
  const checked = `${counted(verdict.tapes, 'tape')}, ${counted(verdict.events, 'event')}`
  print(
    options,
    data,
    first
      ? problems.map(describe).join('\n')
      : success(checked, checkpoint) + describeRemovals(verdict.removed) + describeErasures(verdict.erasures),
  )
  if (first) {
    const message = `Found ${counted(problems.length, 'problem')}. The first: ${describe(first)}`
    throw new ActgateError('invalid_request', message)
  }
}

/** A checkpoint as `admin checkpoint` prints it, or an export, whose last line is one. */
async function loadCheckpoint(file: string): Promise<Checkpoint> {
  const text = (await readText(file)).trim()
  const whole = readJsonObject(text)
  const isExport = typeof whole === 'string' && /^\{\s*"event_id"/.test(text)
  const value = isExport ? readJsonObject(text.slice(text.lastIndexOf('\n') + 1)) : whole
  const checkpoint = typeof value === 'string' ? value : readCheckpoint(value)
  if (typeof checkpoint === 'string') {
    throw new ActgateError('invalid_request', `The checkpoint ${file} is not valid: ${checkpoint}.`)
  }
  return checkpoint
}

async function keyProblems(checkpoint: Checkpoint, given: string | null): Promise<Problem[]> {
  if (checkpoint.public_key === (given ?? (await getSigningKey()).public_key)) return []
  const advice = given
    ? 'the one given with --key.'
    : "this data folder's. If you replaced the key yourself, pass the old one with --key."
  const message = `The checkpoint was signed by another key (${checkpoint.public_key}) than ${advice}`
  return [{ tape_id: null, seq: null, message }]
}

function describe({ tape_id, message }: Problem): string {
  return tape_id === null ? message : `${tape_id}: ${message}`
}

function describeRemovals(count: number | undefined): string {
  return count ? `\nRemoved with a signed record on the administration tape: ${counted(count, 'run')}.` : ''
}

function success(checked: string, checkpoint: Checkpoint | null): string {
  if (checkpoint) {
    const covered = counted(checkpoint.tapes.length, 'tape')
    return `Verified: ${checked}. Every chain is whole and extends the checkpoint of ${checkpoint.created_at}, which names ${covered}.`
  }
  return [
    `Consistent: ${checked}. Every chain is whole.`,
    'Not proved: that no tape was removed, shortened or rewritten with fresh hashes. That takes an earlier checkpoint, passed with --checkpoint.',
  ].join('\n')
}
