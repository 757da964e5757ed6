// A project's policy is the default policy with the project's own settings on top.
import {
  DEFAULT_POLICY,
  POLICY_SETTINGS,
  type Policy,
  type PolicySetting,
  type ProjectRule,
  ruleKey,
} from './policy'

export const POLICY_SOURCES = ['built_in', 'default', 'project'] as const
export type PolicySource = (typeof POLICY_SOURCES)[number]

/** What one level sets itself. `protected_paths` and `never_rules` add to the level below, and the rest replace it. */
export type Overrides = Partial<Policy> & { never_rules?: ProjectRule[] }

function isNever({ effect }: ProjectRule): boolean {
  return effect === 'never'
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other)
}

function distinctRules(rules: readonly ProjectRule[]): ProjectRule[] {
  return [...new Map(rules.map((rule) => [ruleKey(rule), rule])).values()]
}

/** The policy in force. A level that replaces the rules still keeps the `never` rules below it. */
export function withOverrides(inherited: Policy, { never_rules = [], ...own }: Overrides): Policy {
  return {
    ...inherited,
    ...own,
    protected_paths: [...new Set([...inherited.protected_paths, ...(own.protected_paths ?? [])])],
    rules: distinctRules([
      ...(own.rules ?? inherited.rules),
      ...inherited.rules.filter(isNever),
      ...never_rules,
    ]),
  }
}

/** The overrides after an admin has given some settings and handed others back to the level below. */
export function changeOverrides(
  inherited: Policy,
  before: Overrides,
  given: Partial<Policy>,
  inherit: readonly PolicySetting[],
): Overrides {
  const after: Overrides = { ...before }
  for (const setting of inherit) delete after[setting]
  if (inherit.includes('rules')) delete after.never_rules
  const { protected_paths: paths, rules, ...replacing } = given
  // A list that was read and sent back holds the inherited entries too. They do not become the project's own by that.
  if (paths) {
    const own = paths.filter(
      (path) => !inherited.protected_paths.includes(path) || after.protected_paths?.includes(path),
    )
    if (own.length > 0) after.protected_paths = own
    else delete after.protected_paths
  }
  if (rules) {
    const wasOwn = new Set([...(after.rules ?? []), ...(after.never_rules ?? [])].map(ruleKey))
    const isInherited = new Set(inherited.rules.filter(isNever).map(ruleKey))
    const own = rules.filter((rule) => !isInherited.has(ruleKey(rule)) || wasOwn.has(ruleKey(rule)))
    const allowing = (all: readonly ProjectRule[]): string[] =>
      all.filter((rule) => !isNever(rule)).map(ruleKey)
    const replaces = after.rules !== undefined || !isSame(allowing(own), allowing(inherited.rules))
    delete after.never_rules
    if (replaces) after.rules = own
    else if (own.some(isNever)) after.never_rules = own.filter(isNever)
  }
  return { ...after, ...replacing }
}

/** The overrides of a project that was set up before there was a default policy. */
export function overridesIn(policy: Policy): Overrides {
  const differing = POLICY_SETTINGS.filter((setting) => !isSame(policy[setting], DEFAULT_POLICY[setting]))
  return changeOverrides(
    DEFAULT_POLICY,
    {},
    Object.fromEntries(differing.map((each) => [each, policy[each]])),
    [],
  )
}

/** Where each setting comes from. A list that adds up is the project's once the project has added to it. */
export function sourcesOf(defaults: Overrides, own: Overrides): Record<PolicySetting, PolicySource> {
  const sets = (level: Overrides, setting: PolicySetting): boolean =>
    setting in level || (setting === 'rules' && 'never_rules' in level)
  const sourceOf = (setting: PolicySetting): PolicySource => {
    if (sets(own, setting)) return 'project'
    return sets(defaults, setting) ? 'default' : 'built_in'
  }
  return Object.fromEntries(POLICY_SETTINGS.map((each) => [each, sourceOf(each)])) as Record<
    PolicySetting,
    PolicySource
  >
}

export function changedSettings(before: Policy, after: Policy): PolicySetting[] {
  return POLICY_SETTINGS.filter((setting) => !isSame(before[setting], after[setting]))
}
