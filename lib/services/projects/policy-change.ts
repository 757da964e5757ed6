// What changing a project's policy and changing the default policy have in common.
import { isDeepStrictEqual } from 'node:util'
import type { InputOf } from '@/lib/contracts/operations'
import type { VersionedPolicy } from '@/lib/contracts/resources/policy'
import { ActgateError } from '@/lib/domain/errors'
import { normalizeProtected, normalizeScope } from '@/lib/domain/paths/normalize'
import { type Policy, type ProjectRule, type ReviewRule, ruleKey } from '@/lib/domain/policy'
import { changeOverrides, type Overrides, withOverrides } from '@/lib/domain/policy-inheritance'
import { findRuleProblem } from '@/lib/domain/rules/problems'
import { maskSecrets } from '@/lib/domain/secrets/mask'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { joinList, localize } from '@/lib/i18n/translate'
import type { Transaction } from '@/lib/infra/database/client'
import { checkModeIds } from '../modes/table'

export type PolicyChange = InputOf<'updateDefaultPolicy'>

/** The default policy, or one project's. */
export interface PolicyLevel {
  version: number
  overrides: Overrides
  policy: Policy
  /** For each standing approval, the admin who set it. */
  standingApproverIds: string[]
}

/** The level's overrides after a change that an admin has sent. */
export async function overridesAfter(
  tx: Transaction,
  level: PolicyLevel,
  inherited: Policy,
  { version, inherit = [], ...settings }: PolicyChange,
): Promise<Overrides> {
  if (version !== undefined && version !== level.version) {
    const message = localize(ERROR_TEXT, 'policy.staleVersion', { current: level.version, version })
    throw new ActgateError('stale_revision', message, { newest: level.version })
  }
  const given = Object.entries(settings).filter(([, value]) => value !== undefined)
  const whole = await normalized(tx, { ...level.policy, ...Object.fromEntries(given) })
  const changes = Object.fromEntries(given.map(([setting]) => [setting, whole[setting as keyof Policy]]))
  const overrides = changeOverrides(inherited, level.overrides, changes, inherit)
  refuseIneffectiveRules(withOverrides(inherited, overrides).rules, [
    ...level.policy.rules,
    ...inherited.rules,
  ])
  return overrides
}

/** A standing approval stays in the name of the admin who set it, until someone changes it. */
export function approverIdsOf(
  { standing_approvals }: Policy,
  known: readonly PolicyLevel[],
  adminId: string,
): string[] {
  const idIn = (level: PolicyLevel, entry: unknown): string | undefined =>
    level.standingApproverIds[
      level.policy.standing_approvals.findIndex((each) => isDeepStrictEqual(each, entry))
    ]
  return standing_approvals.map((entry) => known.map((level) => idIn(level, entry)).find(Boolean) ?? adminId)
}

/** A rule may have been saved by an earlier release, or a stricter one may have been added since. */
export function policyView(
  { version, policy }: PolicyLevel,
  origins: Pick<VersionedPolicy, 'inherited' | 'sources'>,
): VersionedPolicy {
  const ineffective = policy.rules.flatMap((rule, index) => {
    const reason = findRuleProblem(rule, policy.rules)
    return reason === null ? [] : { index, reason: reason[policy.language] }
  })
  return {
    version,
    policy,
    ...origins,
    ...(ineffective.length > 0 ? { ineffective_rules: ineffective } : {}),
  }
}

/** Only new rules are checked, so that an old one never keeps an admin from saving. A stricter rule can always be added. */
function refuseIneffectiveRules(rules: readonly ProjectRule[], before: readonly ProjectRule[]): void {
  const known = new Set(before.map(ruleKey))
  const isKnown = (rule: ProjectRule): boolean => known.has(ruleKey(rule))
  const others = rules.filter((rule) => isKnown(rule) || rule.effect === 'always')
  for (const rule of rules.filter((each) => !isKnown(each))) {
    const problem = findRuleProblem(rule, others)
    if (problem) {
      const message = localize(ERROR_TEXT, 'policy.ruleWithoutEffect', {
        pattern: JSON.stringify(rule.pattern),
        problem,
      })
      throw new ActgateError('invalid_request', message, { field: 'pattern', pattern: rule.pattern })
    }
  }
}

async function normalized(tx: Transaction, policy: Policy): Promise<Policy> {
  const rules = new Map<string, ProjectRule>()
  for (const { kind, pattern, effect, modes } of policy.rules) {
    if (maskSecrets(pattern) !== pattern) {
      const message = localize(ERROR_TEXT, 'policy.secretInRule')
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
    review_rules: policy.review_rules.map(normalizedReviewRule),
  }
}

function normalizedReviewRule(rule: ReviewRule): ReviewRule {
  const { approvals } = rule
  const reviewers = [...new Set(rule.reviewers)]
  const paths = normalizeProtected(rule.paths)
  if (reviewers.length === 0 || approvals <= reviewers.length) return { paths, approvals, reviewers }
  const message = localize(ERROR_TEXT, 'policy.tooFewReviewers', {
    path: paths[0] ?? '',
    approvals,
    reviewers: joinList(reviewers),
  })
  throw new ActgateError('invalid_request', message, { field: 'review_rules' })
}
