import { isDeepStrictEqual } from 'node:util'
import type { VersionedPolicy } from '@/lib/contracts/resources/policy'
import { DEFAULT_POLICY } from '@/lib/domain/policy'
import { changedSettings, sourcesOf, withOverrides } from '@/lib/domain/policy-inheritance'
import { database, type Transaction } from '@/lib/infra/database/client'
import { deliver } from '@/lib/infra/notifier'
import type { Call } from '../access/caller'
import { readSetting, storeSetting } from '../settings'
import { type AdministrationEvents, writeAdministration } from '../write-administration'
import {
  approverIdsOf,
  overridesAfter,
  type PolicyChange,
  type PolicyLevel,
  policyView,
} from './policy-change'
import { levelOf, storeProjectPolicy } from './policy-level'
import { projectRecord } from './record'

export async function loadDefaultPolicy(reader: Transaction): Promise<PolicyLevel> {
  const stored = await readSetting(reader, 'default_policy')
  return { ...stored, policy: withOverrides(DEFAULT_POLICY, stored.overrides) }
}

export async function getDefaultPolicy(): Promise<VersionedPolicy> {
  return defaultPolicyView(await loadDefaultPolicy(database()))
}

/** Every project whose policy changes with it gets a new version, in the same transaction. */
export async function updateDefaultPolicy(call: Call, change: PolicyChange): Promise<VersionedPolicy> {
  const adminId = call.caller.user.id
  const changed = await writeAdministration<VersionedPolicy>(call, async (tx) => {
    const before = await loadDefaultPolicy(tx)
    const overrides = await overridesAfter(tx, before, DEFAULT_POLICY, change)
    if (isDeepStrictEqual(overrides, before.overrides)) return { unchanged: defaultPolicyView(before) }
    const policy = withOverrides(DEFAULT_POLICY, overrides)
    const stored = {
      version: before.version + 1,
      overrides,
      standingApproverIds: approverIdsOf(policy, [before], adminId),
    }
    await storeSetting(tx, 'default_policy', stored)

    const defaults = { ...stored, policy }
    const details = { version: stored.version, changed: changedSettings(before.policy, policy), policy }
    const events: AdministrationEvents = [{ event_type: 'default_policy_changed', details }]
    for (const project of (await tx.project.findMany({ orderBy: { name: 'asc' } })).map(projectRecord)) {
      events.push(
        ...(await storeProjectPolicy(tx, project, {
          defaults,
          overrides: levelOf(project).overrides,
          adminId,
        })),
      )
    }
    return { events, answer: defaultPolicyView(defaults) }
  })
  deliver('resync')
  return changed
}

function defaultPolicyView(level: PolicyLevel): VersionedPolicy {
  return policyView(level, { inherited: DEFAULT_POLICY, sources: sourcesOf(level.overrides, {}) })
}
