import type { Submission } from '@/lib/contracts/operations/plans'
import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import { modeOf } from '@/lib/domain/modes'
import { gapsUnder } from '@/lib/domain/phase/scope-rule'
import { explainGaps, explainSurplusRows } from '@/lib/domain/plan/advice'
import { planBody } from '@/lib/domain/plan/body'
import { planTemplate } from '@/lib/domain/plan/template'
import { hashOf } from '@/lib/domain/tape/chain'
import { actorOf } from '../access/caller'
import { move } from '../runs/move'
import { runUrl } from '../runs/record'
import type { Outcome, RunWrite } from '../runs/write-run'
import { adoptTasks } from '../tasks/adopt'
import { loadTasks, taskView } from '../tasks/record'
import { loadRevision, revisionSummary } from './view'

export interface RevisionContent
  extends Pick<RevisionSummary, 'gaps' | 'locations' | 'files' | 'companions' | 'amendment_reason'> {
  markdown: string
  tasks: string[]
  surplusRows?: number
}

/** What a plan and an amendment share: a new revision, which ends any Act. */
export async function addRevision(write: RunWrite, content: RevisionContent): Promise<Outcome<Submission>> {
  const { tx, run, caller, now } = write
  const { markdown, files, tasks } = content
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
      submittedBy: actorOf(caller).name,
      ownerId: caller.user.id,
      seq: run.seq + 1,
      createdAt: now,
    },
    omit: { markdown: true },
  })
  const summary = revisionSummary(row)
  await adoptTasks(write, tasks)
  const answeredHandoff = await answerHandoff(write, markdown)
  const moved = await move(write, 'new_revision')

  const { revision, hash, complete, missing, amendment_reason } = summary
  const details = { revision, hash, complete, missing, files, companions, tasks, amendment_reason }
  const { language } = run.project.policy
  return {
    run: {
      ...moved.run,
      revision,
      revisionComplete: complete,
      verdict: null,
      attention: null,
      handoffOpen: run.handoffOpen && answeredHandoff === null,
    },
    events: [
      { event_type: 'plan_submitted', details: { ...details, answers_handoff: answeredHandoff } },
      ...moved.events,
    ],
    answer: async (saved) => ({
      ...summary,
      tasks: (await loadTasks(tx, run.id)).map(taskView),
      advice: [...explainGaps(gaps, language), ...explainSurplusRows(content.surplusRows ?? 0, language)],
      template: complete ? null : planTemplate(language),
      handoff_open: saved.handoffOpen,
      url: runUrl(run.id),
    }),
  }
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
