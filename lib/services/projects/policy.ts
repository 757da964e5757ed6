import type { InputOf } from '@/lib/contracts/operations'
import type { VersionedPolicy } from '@/lib/contracts/resources/policy'
import type { Policy } from '@/lib/domain/policy'
import { sourcesOf } from '@/lib/domain/policy-inheritance'
import { database, type Transaction } from '@/lib/infra/database/client'
import { deliver } from '@/lib/infra/notifier'
import type { Call } from '../access/caller'
import { writeAdministration } from '../write-administration'
import { loadDefaultPolicy } from './default-policy'
import { overridesAfter, type PolicyChange, policyView } from './policy-change'
import { levelOf, storeProjectPolicy } from './policy-level'
import { findOwnProject, findProject, loadProject, type ProjectRecord } from './record'

export async function getPolicy({ caller }: Call, input: InputOf<'getPolicy'>): Promise<VersionedPolicy> {
  return projectPolicyView(database(), await findOwnProject(database(), caller, input.project))
}

export function updatePolicy(
  call: Call,
  { project, ...change }: InputOf<'updatePolicy'>,
): Promise<VersionedPolicy> {
  return changePolicy(call, project, () => change)
}

export function addRule(call: Call, { project, ...rule }: InputOf<'addRule'>): Promise<VersionedPolicy> {
  return changePolicy(call, project, ({ rules }) => ({ rules: [...rules, rule] }))
}

async function changePolicy(
  call: Call,
  nameOrId: string,
  changeOf: (policy: Policy) => PolicyChange,
): Promise<VersionedPolicy> {
  const changed = await writeAdministration<VersionedPolicy>(call, async (tx) => {
    const project = await findProject(tx, nameOrId)
    const defaults = await loadDefaultPolicy(tx)
    const overrides = await overridesAfter(tx, levelOf(project), defaults.policy, changeOf(project.policy))
    const [event] = await storeProjectPolicy(tx, project, {
      defaults,
      overrides,
      adminId: call.caller.user.id,
    })
    const answer = await projectPolicyView(tx, await loadProject(tx, project.id))
    return event ? { events: [event], answer } : { unchanged: answer }
  })
  // An open review shows whose approval it needs, and whether the project is only watched.
  deliver('resync')
  return changed
}

async function projectPolicyView(reader: Transaction, project: ProjectRecord): Promise<VersionedPolicy> {
  const [level, defaults] = [levelOf(project), await loadDefaultPolicy(reader)]
  return policyView(level, {
    inherited: defaults.policy,
    sources: sourcesOf(defaults.overrides, level.overrides),
  })
}
