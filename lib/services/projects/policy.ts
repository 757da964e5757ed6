import { isDeepStrictEqual } from 'node:util'
import type { InputOf } from '@/lib/contracts/operations'
import type { VersionedPolicy } from '@/lib/contracts/resources/policy'
import { ActgateError } from '@/lib/domain/errors'
import { normalizeProtected, normalizeScope } from '@/lib/domain/paths/normalize'
import { type Policy, type ProjectRule, ruleKey } from '@/lib/domain/policy'
import { findRuleProblem } from '@/lib/domain/rules/problems'
import { maskSecrets } from '@/lib/domain/secrets/mask'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { checkModeIds } from '../modes/table'
import { writeAdministration } from '../write-administration'
import { findOwnProject, findProject, type ProjectRecord } from './record'

export async function getPolicy({ caller }: Call, input: InputOf<'getPolicy'>): Promise<VersionedPolicy> {
  const { policyVersion, policy } = await findOwnProject(database(), caller, input.project)
  return policyView(policyVersion, policy)
}

export function updatePolicy(
  call: Call,
  { project, version, ...given }: InputOf<'updatePolicy'>,
): Promise<VersionedPolicy> {
  const settings = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined))
  return changePolicy(call, project, ({ policy, policyVersion }) => {
    if (version !== undefined && version !== policyVersion) {
      const message = {
        en: `The policy is now at version ${policyVersion}, not ${version}. Read it again before changing it.`,
        zh: `策略现在是第 ${policyVersion} 版，不是第 ${version} 版。请重新查看后再修改。`,
      }
      throw new ActgateError('stale_revision', message, { newest: policyVersion })
    }
    return { ...policy, ...settings }
  })
}

export function addRule(call: Call, { project, ...rule }: InputOf<'addRule'>): Promise<VersionedPolicy> {
  return changePolicy(call, project, ({ policy }) => ({ ...policy, rules: [...policy.rules, rule] }))
}

/** The event holds the whole policy, so a decision's `policy_version` can always be looked up. */
function changePolicy(
  call: Call,
  nameOrId: string,
  change: (project: ProjectRecord) => Policy,
): Promise<VersionedPolicy> {
  return writeAdministration<VersionedPolicy>(call, async (tx) => {
    const project = await findProject(tx, nameOrId)
    const policy = await normalized(tx, change(project))
    refuseIneffectiveRules(policy.rules, project.policy.rules)
    const settings = Object.keys(policy) as (keyof Policy)[]
    const changed = settings.filter((setting) => !isDeepStrictEqual(policy[setting], project.policy[setting]))
    if (changed.length === 0) {
      return { unchanged: policyView(project.policyVersion, policy) }
    }
    const version = project.policyVersion + 1
    const standingApproverIds = JSON.stringify(approverIdsOf(policy, project, call.caller.user.id))
    await tx.project.update({
      where: { id: project.id },
      data: { policy: JSON.stringify(policy), policyVersion: version, standingApproverIds },
    })
    const details = { project_id: project.id, project: project.name, version, changed, policy }
    return { events: [{ event_type: 'policy_changed', details }], answer: policyView(version, policy) }
  })
}

/** A standing approval stays in the name of the admin who set it, until someone changes it. */
function approverIdsOf({ standing_approvals }: Policy, before: ProjectRecord, adminId: string): string[] {
  const known = JSON.parse(before.standingApproverIds) as string[]
  return standing_approvals.map(
    (entry) =>
      known[before.policy.standing_approvals.findIndex((each) => isDeepStrictEqual(each, entry))] ?? adminId,
  )
}

/** A rule may have been saved by an earlier release, or a stricter one may have been added since. */
function policyView(version: number, policy: Policy): VersionedPolicy {
  const ineffective = policy.rules.flatMap((rule, index) => {
    const reason = findRuleProblem(rule, policy.rules)
    return reason === null ? [] : { index, reason: reason[policy.language] }
  })
  return { version, policy, ...(ineffective.length > 0 ? { ineffective_rules: ineffective } : {}) }
}

/** Only new rules are checked, so that an old one never keeps an admin from saving. A stricter rule can always be added. */
function refuseIneffectiveRules(rules: readonly ProjectRule[], before: readonly ProjectRule[]): void {
  const known = new Set(before.map(ruleKey))
  const isKnown = (rule: ProjectRule): boolean => known.has(ruleKey(rule))
  const others = rules.filter((rule) => isKnown(rule) || rule.effect === 'always')
  for (const rule of rules.filter((each) => !isKnown(each))) {
    const problem = findRuleProblem(rule, others)
    if (problem) {
      const message = {
        en: `The rule ${JSON.stringify(rule.pattern)} would have no effect. ${problem.en}`,
        zh: `规则 ${JSON.stringify(rule.pattern)} 不会生效。${problem.zh}`,
      }
      throw new ActgateError('invalid_request', message, { field: 'pattern', pattern: rule.pattern })
    }
  }
}

async function normalized(tx: Transaction, policy: Policy): Promise<Policy> {
  const rules = new Map<string, ProjectRule>()
  for (const { kind, pattern, effect, modes } of policy.rules) {
    if (maskSecrets(pattern) !== pattern) {
      const message = {
        en: 'The pattern of a rule holds what looks like a secret. Put * in its place.',
        zh: '有一条规则的模式似乎含有密钥。请用 * 代替它。',
      }
      throw new ActgateError('invalid_request', message, { field: 'rules' })
    }
    const rule = { kind, pattern, effect, modes: modes && (await checkModeIds(tx, modes)) }
    rules.set(ruleKey(rule), rule)
  }
  const onePath = (path: string): string => normalizeScope([path]).join()
  return {
    ...policy,
    protected_paths: normalizeProtected(policy.protected_paths),
    companions: policy.companions.map((pair) => ({
      manifest: onePath(pair.manifest),
      companion: onePath(pair.companion),
    })),
    rules: [...rules.values()],
    standing_approvals: policy.standing_approvals.map((entry) => ({
      ...entry,
      paths: normalizeScope(entry.paths),
    })),
  }
}
