import type { InputOf } from '@/lib/contracts/operations'
import type { Submission } from '@/lib/contracts/operations/plans'
import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import { ActgateError } from '@/lib/domain/errors'
import { companionsOf } from '@/lib/domain/paths/companions'
import { addsToEarlierPlan } from '@/lib/domain/plan/progress'
import { scopeFrom } from '@/lib/domain/plan/revise'
import type { Policy } from '@/lib/domain/policy'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { translate } from '@/lib/i18n/translate'
import type { Transaction } from '@/lib/infra/database/client'
import type { Act as ActRow } from '@/lib/infra/database/models'
import type { Call } from '../access/caller'
import { followUpGrant } from '../reviews/allowed-beforehand'
import { grantedFiles, loadAct } from '../runs/record'
import type { RunWrite } from '../runs/verb'
import { writeRun } from '../runs/write-run'
import { addRevision } from './add-revision'
import { loadRevision, revisionSummary } from './view'

type Scope = Pick<RevisionSummary, 'files' | 'companions'>

export function amendPlan(call: Call, input: InputOf<'amendPlan'>): Promise<Submission> {
  const requested = scopeFrom(input.files, input.root)

  return writeRun(call, input.id, async (write) => {
    const { tx, run } = write
    const { policy } = run.project
    const row = await loadRevision(tx, run.id, run.revision)
    if (!row) {
      throw new ActgateError('no_plan', translate(NOTICE_TEXT, policy.language, 'noPlan'))
    }
    const newest = revisionSummary(row)
    const scope = extended(await scopeToExtend(write, newest), requested, policy)
    const grant = run.phase === 'act' ? await followUpGrant(write, input.reason) : null
    const content = {
      ...newest,
      ...scope,
      markdown: row.markdown,
      tasks: JSON.parse(row.taskNames),
      guessed_files:
        run.verdict === 'approved'
          ? []
          : newest.guessed_files.filter((path) => scope.files.includes(path) && !requested.includes(path)),
      amendment_reason: input.reason,
      follow_up: run.verdict === null ? newest.follow_up : null,
    }
    return addRevision(write, content, grant && { grant, coversRevision: false })
  })
}

export function extended(earlier: Scope, requested: readonly string[], policy: Policy): Scope {
  const files = new Set([...earlier.files, ...requested])
  const companions = [...earlier.companions, ...companionsOf(requested, policy.companions)]
  const companionsByPath = new Map(companions.map((companion) => [companion.path, companion]))
  return {
    files: [...files],
    companions: [...companionsByPath.values()].filter((companion) => !files.has(companion.path)),
  }
}

/** The scope that an amendment adds to. It is normally the last Act's, so that paths which the reviewer removed stay out. */
async function scopeToExtend({ tx, run }: RunWrite, newest: RevisionSummary): Promise<Scope> {
  const lastAct = await loadAct(tx, run.lastActId)
  // A pending amendment already includes the last Act's paths. Extending it also keeps the paths that it asked for.
  const isPendingAmendment = addsToEarlierPlan(newest) && run.verdict === null
  if (lastAct === null || isPendingAmendment) {
    return newest
  }
  return grantedScope(tx, lastAct)
}

export async function grantedScope(reader: Transaction, lastAct: ActRow): Promise<Scope> {
  const granted = new Set(grantedFiles(lastAct))
  const approved = await loadRevision(reader, lastAct.runId, lastAct.revision)
  const companions = (approved ? revisionSummary(approved).companions : []).filter(({ path }) =>
    granted.has(path),
  )
  const companionPaths = new Set(companions.map(({ path }) => path))
  return { files: [...granted].filter((path) => !companionPaths.has(path)), companions }
}
