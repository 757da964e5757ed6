import type { InputOf } from '@/lib/contracts/operations'
import type { Submission } from '@/lib/contracts/operations/plans'
import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import { ActgateError } from '@/lib/domain/errors'
import { FIXED_SENTENCES } from '@/lib/domain/messages/sentences'
import { companionsOf } from '@/lib/domain/paths/companions'
import { normalizeScope } from '@/lib/domain/paths/normalize'
import type { Call } from '../access/caller'
import { grantedFiles, loadAct } from '../runs/record'
import { type RunWrite, writeRun } from '../runs/write-run'
import { addRevision } from './add-revision'
import { loadRevision, revisionSummary } from './view'

type Scope = Pick<RevisionSummary, 'files' | 'companions'>

export function amendPlan(call: Call, input: InputOf<'amendPlan'>): Promise<Submission> {
  const requested = normalizeScope(input.files)

  return writeRun(call, input.id, async (write) => {
    const { tx, run } = write
    const { policy } = run.project
    const row = await loadRevision(tx, run.id, run.revision)
    if (!row) {
      throw new ActgateError('no_plan', FIXED_SENTENCES[policy.language].noPlan)
    }
    const newest = revisionSummary(row)
    const earlier = await scopeToExtend(write, newest)
    const files = new Set([...earlier.files, ...requested])
    const companions = [...earlier.companions, ...companionsOf(requested, policy.companions)]
    const companionsByPath = new Map(companions.map((companion) => [companion.path, companion]))

    return addRevision(write, {
      ...newest,
      markdown: row.markdown,
      tasks: JSON.parse(row.taskNames),
      files: [...files],
      companions: [...companionsByPath.values()].filter((companion) => !files.has(companion.path)),
      amendment_reason: input.reason,
    })
  })
}

/** The last Act's paths, so that those the reviewer took out stay out. */
async function scopeToExtend({ tx, run }: RunWrite, newest: RevisionSummary): Promise<Scope> {
  const lastAct = await loadAct(tx, run.lastActId)
  // An amendment that nobody has answered already holds those paths, and its own request still stands.
  const isPendingAmendment = newest.amendment_reason !== null && run.verdict === null
  if (lastAct === null || isPendingAmendment) {
    return newest
  }
  const granted = new Set(grantedFiles(lastAct))
  const approved = await loadRevision(tx, run.id, lastAct.revision)
  const companions = (approved ? revisionSummary(approved).companions : []).filter(({ path }) =>
    granted.has(path),
  )
  const companionPaths = new Set(companions.map(({ path }) => path))
  return { files: [...granted].filter((path) => !companionPaths.has(path)), companions }
}
