import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { UnaccountedFile } from '@/lib/contracts/resources/work-tree'
import { compileCoverage } from '@/lib/domain/changes/attribute'
import { type Attribution, wasAllowed } from '@/lib/domain/changes/file-change'
import { driftNotice } from '@/lib/domain/changes/notices'
import { ActgateError } from '@/lib/domain/errors'
import { modeOf } from '@/lib/domain/modes'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Call } from '../access/caller'
import { changeOfReported, type NewFile, recordChange } from '../changes/record'
import { grantedPaths, loadAct, type RunRecord } from '../runs/record'
import type { Outcome, RunDraft, RunWrite } from '../runs/verb'
import { writeRun } from '../runs/write-run'
import { lastEventOfType } from '../tape/store'
import { recordedFile } from './accounts'
import { noteBranch } from './branches'
import { closeCoveredDrift, closeDrift, openDrift, type Progress } from './drift'
import { type JudgedFile, judgeFiles } from './judge'
import { type CallPermit, loadPermit } from './permits'
import { followWatched } from './watched'

type Input = InputOf<'reportWorkTree'>
type Answer = AnswerOf<'reportWorkTree'>
type CountedFile = JudgedFile & { attribution: Attribution }

const MOST_LISTED_DRIFT = 100

export function reportWorkTree(call: Call, input: Input): Promise<Answer> {
  return writeRun<Answer>(call, input.id, (write) => report(write, input))
}

async function report(write: RunWrite, input: Input): Promise<Outcome<Answer>> {
  const permit = await permitOf(write, input.call_seq)
  const reported = input.files.map((file) => file.path)
  const open = await openDrift(write.tx, write.run, [...new Set([...reported, ...input.restored])])
  const judged = await judgeFiles(write, input, permit, open)
  const counted = judged.filter((entry): entry is CountedFile => entry.attribution !== null)
  const drifted = counted.filter(isNewDrift).map(({ file }) => file.path)
  const back = new Set([...input.restored, ...judged.filter((entry) => entry.restores).map(pathOf)])
  const restored = open.map((drift) => drift.path).filter((path) => back.has(path))

  let { run } = write
  const events: RunDraft[] = []
  const advance = (progress: Progress): void => {
    run = progress.run
    events.push(...progress.events)
  }
  advance(await noteBranch(write, input.branch))
  advance(await closeDrift({ ...write, run }, restored, 'restored'))
  const stillOpen = new Set(open.map((drift) => drift.path).filter((path) => !back.has(path)))
  run = { ...run, openDriftCount: run.openDriftCount + drifted.filter((path) => !stillOpen.has(path)).length }
  advance(await record({ ...write, run }, input, permit, counted))
  const { watched } = input
  if (watched) advance(await followWatched({ ...write, run }, watched))
  const returned = watched?.now === 'returned' && watched.attribution === 'drift' ? watched.paths : []
  if (permit && drifted.length > 0) {
    advance(await closeIfCoveredSince({ ...write, run }, permit))
  }

  const answer = async (): Promise<Answer> => {
    const paths = run.openDriftCount > MOST_LISTED_DRIFT ? [...reported, ...returned] : undefined
    return answerOf(run, counted, [...drifted, ...returned], await openDrift(write.tx, run, paths))
  }
  const [first, ...rest] = events
  return first ? { run, events: [first, ...rest], answer } : { unchanged: await answer() }
}

function pathOf({ file }: JudgedFile): string {
  return file.path
}

function isNewDrift({ attribution, restores }: JudgedFile): boolean {
  return attribution === 'drift' && !restores
}

async function permitOf({ tx, run }: RunWrite, seq: number | null | undefined): Promise<CallPermit | null> {
  if (seq === null || seq === undefined) {
    return null
  }
  const permit = await loadPermit(tx, run.project, run.id, seq)
  if (!permit) {
    const message = localize(ERROR_TEXT, 'changes.callWithoutPermit', { seq })
    throw new ActgateError('invalid_request', message, { field: 'call_seq' })
  }
  return permit
}

async function record(
  write: RunWrite,
  input: Input,
  permit: CallPermit | null,
  counted: readonly CountedFile[],
): Promise<Progress> {
  const { tx, run } = write
  if (counted.length === 0) {
    return { run, events: [] }
  }
  const actId = permit?.actId ?? null
  const { changeId, onNumbered } = await recordChange(write, {
    ...{ source: 'work_tree', actId, commit: null, message: null },
    parentCommit: input.head ?? null,
    workTree: input.work_tree ?? null,
    branch: input.branch ?? null,
    notBefore: input.not_before ? new Date(input.not_before) : null,
    files: counted.map(storedFile),
  })
  const reported: RunDraft = {
    event_type: 'changes_reported',
    onNumbered,
    details: {
      change_id: changeId,
      call_seq: permit?.event.seq ?? null,
      act_id: actId,
      files: counted.map(({ file, attribution }) => ({ ...recordedFile(file), attribution })),
    },
  }
  const hasPermitted = counted.some(({ attribution }) => wasAllowed(attribution))
  const changed = { ...run, changeCount: run.changeCount + (hasPermitted ? 1 : 0) }
  const paths = counted.filter(isNewDrift).map(pathOf)
  if (!permit || paths.length === 0) {
    return { run: changed, events: [reported] }
  }

  // A large change arrives in several reports, and is still one violation.
  const isKnown = (await lastEventOfType(tx, run.id, 'drift_detected'))?.details.call_seq === permit.event.seq
  const violations = isKnown ? [] : [violation(run, permit, changeId, paths)]
  return { run: changed, events: [reported, ...violations] }
}

function storedFile({ file, attribution, restores }: CountedFile): NewFile {
  const isClosed = restores && !wasAllowed(attribution)
  return { ...changeOfReported(file), attribution, ...(isClosed ? { resolution: 'restored' } : {}) }
}

function violation(run: RunRecord, permit: CallPermit, changeId: string, paths: string[]): RunDraft {
  const { operation, command, call_id, subagent, mode_id } = permit.event.details
  return {
    event_type: 'drift_detected',
    details: {
      ...{ operation, command, call_id, subagent, mode_id, paths },
      code: 'drift_detected',
      reason: noticeFor(run, paths),
      policy_version: run.project.policyVersion,
      change_id: changeId,
      call_seq: permit.event.seq,
      act_id: permit.actId,
    },
  }
}

/** Closes the drift that a newer Act covers. A report can arrive late, after a reviewer has approved the paths in it. */
async function closeIfCoveredSince(write: RunWrite, permit: CallPermit): Promise<Progress> {
  const act = await loadAct(write.tx, write.run.actId)
  const isLater = act !== null && act.seq > permit.event.seq
  return isLater ? closeCoveredDrift(write, grantedPaths(act)) : { run: write.run, events: [] }
}

function noticeFor({ modeId, project: { policy } }: RunRecord, paths: readonly string[]): string {
  const isGrantable = compileCoverage(modeOf(modeId), { files: ['**'], except: [] }, policy.protected_paths)
  return driftNotice(policy.language, paths, isGrantable)
}

function answerOf(
  run: RunRecord,
  counted: readonly CountedFile[],
  drifted: readonly string[],
  open: UnaccountedFile[],
): Answer {
  const openPaths = new Set(open.map((drift) => drift.path))
  const stillOpen = drifted.filter((path) => openPaths.has(path))
  return {
    files: counted.map(({ file, attribution }) => ({ path: file.path, attribution })),
    open_drift: open,
    notice: stillOpen.length > 0 ? noticeFor(run, stillOpen) : null,
  }
}
