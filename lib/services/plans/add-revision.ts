import type { Submission } from '@/lib/contracts/operations/plans'
import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import { modeOf } from '@/lib/domain/modes'
import { gapsUnder } from '@/lib/domain/phase/scope-rule'
import { explainDoubtfulPaths, explainGaps, explainSurplusRows } from '@/lib/domain/plan/advice'
import { planBody } from '@/lib/domain/plan/body'
import { namesTheWork } from '@/lib/domain/plan/sections'
import { planTemplate } from '@/lib/domain/plan/template'
import { hashOf } from '@/lib/domain/tape/chain'
import { actorOf } from '../access/caller'
import { keepChangeRequests } from '../approvals/record'
import { standingGrant } from '../reviews/allowed-beforehand'
import { enterAct, type Grant } from '../reviews/enter-act'
import { move } from '../runs/move'
import { type RunRecord, runUrl } from '../runs/record'
import { type Outcome, type RunDraft, type RunWrite, UNNUMBERED } from '../runs/verb'
import { adoptTasks } from '../tasks/adopt'
import { loadTasks, taskView } from '../tasks/record'
import { addSearchWords } from './search-words'
import { loadRevision, revisionSummary } from './view'

export interface RevisionContent
  extends Pick<
    RevisionSummary,
    | 'gaps'
    | 'locations'
    | 'files'
    | 'companions'
    | 'guessed_files'
    | 'amendment_reason'
    | 'follow_up'
    | 'questions'
  > {
  markdown: string
  tasks: string[]
  surplusRows?: number
  title?: string | null
  /** What looked like a path, and is not among `files`. */
  skipped?: string[]
  /** Set when a reviewer has edited an earlier revision. The work stays that of the earlier one's owner. */
  edit?: { of: number; ownerId: string | null; diff: string }
}

/** The permission that carries over to a new revision, when the last Act was approved with follow-ups. */
export interface Continuation {
  grant: Grant
  /** The revision asks for no new path, and so needs no review. */
  coversRevision: boolean
}

/** What a plan, an amendment and a follow-up share: a new revision. It ends any Act, unless that has follow-ups. */
export async function addRevision(
  write: RunWrite,
  content: RevisionContent,
  continuation: Continuation | null = null,
): Promise<Outcome<Submission>> {
  const { tx, run, caller, now } = write
  const { markdown, files, tasks, questions, edit } = content
  const gaps = gapsUnder(modeOf(run.modeId), content.gaps, files)
  const companions = content.companions.map((companion) => companion.path)
  const row = await tx.planRevision.create({
    data: {
      runId: run.id,
      number: run.revision + 1,
      markdown,
      size: markdown.length,
      hash: hashOf({ markdown, files, companions }),
      complete: gaps.length === 0,
      gaps: JSON.stringify(gaps),
      locations: JSON.stringify(content.locations),
      files: JSON.stringify(files),
      companions: JSON.stringify(content.companions),
      taskNames: JSON.stringify(tasks),
      amendmentReason: content.amendment_reason,
      followUp: content.follow_up,
      guessedFiles: JSON.stringify(content.guessed_files),
      questions: JSON.stringify(questions),
      editOf: edit?.of,
      submittedBy: actorOf(caller).name,
      ownerId: edit ? edit.ownerId : caller.user.id,
      seq: UNNUMBERED,
      createdAt: now,
    },
    omit: { markdown: true },
  })
  const summary = revisionSummary(row)
  if (edit) await keepChangeRequests(write, row.number)
  await addSearchWords(tx, run.id, { markdown, files: row.files })
  await adoptTasks(write, tasks, content.amendment_reason !== null)
  const answeredHandoff = summary.complete ? await answerHandoff(write, markdown) : null
  const { revision, hash, complete, missing, amendment_reason, follow_up } = summary
  const title =
    content.title && namesTheWork(content.title) && content.title !== run.title ? content.title : undefined
  const revised: RunRecord = {
    ...run,
    title: title ?? run.title,
    revision,
    revisionComplete: complete,
    verdict: null,
    approvalCount: 0,
    // A plan that cannot be approved solves no problem, so the run stays in the inbox.
    attention: !complete && run.attention === 'problem' ? run.attention : null,
    handoffOpen: run.handoffOpen && answeredHandoff === null,
  }
  const next = await phaseAfter({ ...write, run: revised }, summary, continuation)

  const details = { revision, hash, complete, missing, files, companions, tasks, amendment_reason }
  const additions = {
    ...(title ? { title } : {}),
    ...(follow_up ? { follow_up } : {}),
    ...(questions.length > 0
      ? { questions: questions.map(({ question, options }) => ({ question, options })) }
      : {}),
  }
  const edited: RunDraft[] = edit
    ? [{ event_type: 'plan_edited', details: { revision, edit_of: edit.of, diff: edit.diff } }]
    : []
  const { language } = run.project.policy
  return {
    run: next.run,
    events: [
      {
        event_type: 'plan_submitted',
        details: { ...details, answers_handoff: answeredHandoff, ...additions },
        onNumbered(seq) {
          summary.seq = seq
          return tx.planRevision.updateMany({ where: { runId: run.id, number: revision }, data: { seq } })
        },
      },
      ...edited,
      ...next.events,
    ],
    answer: async (saved) => ({
      ...summary,
      tasks: (await loadTasks(tx, run.id)).map(taskView),
      advice: [
        ...explainGaps(gaps, language),
        ...explainDoubtfulPaths(content.guessed_files, content.skipped ?? [], language),
        ...explainSurplusRows(content.surplusRows ?? 0, language),
      ],
      template: complete ? null : planTemplate(language),
      handoff_open: saved.handoffOpen,
      url: runUrl(run.id),
    }),
  }
}

async function phaseAfter(
  write: RunWrite,
  plan: RevisionSummary,
  continuation: Continuation | null,
): Promise<{ run: RunRecord; events: RunDraft[] }> {
  if (continuation?.coversRevision) {
    return enterAct(write, { ...continuation.grant, revision: plan.revision, revisionHash: plan.hash })
  }
  const standing = await standingGrant(write, plan)
  if (standing) return enterAct(write, standing)
  if (!continuation) return move(write, 'new_revision')
  return write.run.phase === 'act' ? { run: write.run, events: [] } : enterAct(write, continuation.grant)
}

/** Closes the open handoff if the text differs from the one that Execute found at fault. */
async function answerHandoff({ tx, run }: RunWrite, markdown: string): Promise<string | null> {
  if (!run.handoffOpen || run.handoffId === null) {
    return null
  }
  const where = { id: run.handoffId }
  const handoff = await tx.handoff.findUniqueOrThrow({ where })
  const atFault = await loadRevision(tx, run.id, handoff.revision)
  if (atFault && wordsOf(atFault.markdown) === wordsOf(markdown)) {
    return null
  }
  await tx.handoff.update({ where, data: { answeredByRevision: run.revision + 1 } })
  return handoff.id
}

function wordsOf(markdown: string): string {
  return planBody(markdown).replace(/\s+/g, ' ').trim()
}
