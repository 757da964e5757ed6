import type { InputOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import { parseEmail } from '@/lib/domain/members/email'
import type { RUN_TRAITS } from '@/lib/domain/phase/state'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Prisma } from '@/lib/infra/database/models'
import type { Caller } from '../access/caller'
import { checkPeriod } from '../audit/filter'
import { projectCondition } from '../projects/record'

type Outcome = NonNullable<InputOf<'listRuns'>['status']>

/** An outcome holds for as long as nothing newer has happened to the run's plan. */
const HAS_ENDED = { verdict: 'approved', waitingFor: null } as const
const RETURN_REASONS = { completed: 'completed', failed: 'failed', stopped: 'revoked' } as const

export function withOutcome(outcome: Outcome): Prisma.RunWhereInput {
  return { ...HAS_ENDED, returnReason: RETURN_REASONS[outcome] }
}

export const WITH_TRAIT: Record<(typeof RUN_TRAITS)[number], Prisma.RunWhereInput> = {
  changes: {
    changes: {
      some: {
        files: { some: { attribution: { not: 'unattributed' }, undoneBy: null } },
        source: { in: ['executor', 'work_tree'] },
      },
    },
  },
  approvals: { approvals: { some: { actId: { not: null } } } },
  outcome: { ...HAS_ENDED, returnReason: { in: Object.values(RETURN_REASONS) } },
  drift: { changes: { some: { files: { some: { attribution: 'drift' } } } } },
  undo: { changes: { some: { source: 'undo', files: { some: { undoneBy: null } } } } },
}

/** The runs of a project, an owner and a period. The list and the Activity page share it, so that their counts agree. */
export async function runCondition(
  caller: Caller,
  filter: InputOf<'getActivity'>,
): Promise<Prisma.RunWhereInput> {
  checkPeriod(filter)
  return {
    projectId: await projectCondition(caller, filter.project),
    createdAt: { gte: filter.from, lt: filter.to },
    removedAt: null,
    ...(filter.owner && ownedBy(caller, filter.owner)),
  }
}

function ownedBy({ user }: Caller, owner: string): Prisma.RunWhereInput {
  if (owner.toLowerCase() === 'me') return { ownerId: user.id }
  const email = parseEmail(owner)
  if (email) return { owner: { email } }
  const message = localize(ERROR_TEXT, 'runs.invalidOwner')
  throw new ActgateError('invalid_request', message, { field: 'owner' })
}
