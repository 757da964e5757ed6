import { isDeepStrictEqual } from 'node:util'
import { changedSettings, type Overrides, overridesIn, withOverrides } from '@/lib/domain/policy-inheritance'
import type { EventDraft } from '@/lib/domain/tape/events'
import type { Transaction } from '@/lib/infra/database/client'
import { approverIdsOf, type PolicyLevel } from './policy-change'
import type { ProjectRecord } from './record'

export function levelOf({
  policy,
  policyVersion,
  overrides,
  standingApproverIds,
}: ProjectRecord): PolicyLevel {
  return {
    policy,
    version: policyVersion,
    overrides: overrides === null ? overridesIn(policy) : (JSON.parse(overrides) as Overrides),
    standingApproverIds: JSON.parse(standingApproverIds) as string[],
  }
}

/**
 * Stores the policy that a project's overrides make of the default one, so that a decision reads a single row. The event
 * holds the whole policy, so a decision's `policy_version` can always be looked up.
 */
export async function storeProjectPolicy(
  tx: Transaction,
  project: ProjectRecord,
  { defaults, overrides, adminId }: { defaults: PolicyLevel; overrides: Overrides; adminId: string },
): Promise<EventDraft<'policy_changed'>[]> {
  const before = levelOf(project)
  const policy = withOverrides(defaults.policy, overrides)
  const changed = changedSettings(before.policy, policy)
  const isNew = changed.length > 0 || !isDeepStrictEqual(overrides, before.overrides)
  const version = before.version + Number(isNew)
  await tx.project.update({
    where: { id: project.id },
    data: {
      policy: JSON.stringify(policy),
      policyVersion: version,
      overrides: JSON.stringify(overrides),
      standingApproverIds: JSON.stringify(approverIdsOf(policy, [before, defaults], adminId)),
    },
  })
  const details = { project_id: project.id, project: project.name, version, changed, policy }
  return isNew ? [{ event_type: 'policy_changed', details }] : []
}
