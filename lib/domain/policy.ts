import type { Language } from './language'

export const REPLY_FORMATS = ['repair', 'enforce', 'off'] as const
export type ReplyFormat = (typeof REPLY_FORMATS)[number]

export const ENFORCEMENTS = ['enforce', 'watch'] as const
export type Enforcement = (typeof ENFORCEMENTS)[number]

export const RULE_EFFECTS = ['always', 'after_act', 'never'] as const
export type RuleEffect = (typeof RULE_EFFECTS)[number]

export interface ProjectRule {
  kind: 'command' | 'tool'
  /** A command pattern such as `pnpm --filter * test`, or a tool's name. */
  pattern: string
  effect: RuleEffect
  /** Null for every mode. */
  modes: string[] | null
}

/** Equal for two rules exactly when they say the same. */
export function ruleKey({ kind, pattern, effect, modes }: ProjectRule): string {
  return JSON.stringify([kind, pattern, effect, modes])
}

/** A plan that names at most `max_files` files, all within `paths`, needs no review. */
export interface StandingApproval {
  paths: string[]
  max_files: number
}

/** An Act that could reach `paths` needs this many approvals from `reviewers`, or from anyone if there are none. */
export interface ReviewRule {
  paths: string[]
  approvals: number
  /** Email addresses. */
  reviewers: string[]
}

/** Stored, sent and recorded in this very shape, hence the snake_case. */
export interface Policy {
  language: Language
  protected_paths: string[]
  companions: { manifest: string; companion: string }[]
  reply_format: ReplyFormat
  independent_review: boolean
  act_time_limit_minutes: number
  rules: ProjectRule[]
  shipping: boolean
  follow_ups: boolean
  standing_approvals: StandingApproval[]
  required_approvals: number
  review_rules: ReviewRule[]
  enforcement: Enforcement
  /** Null keeps runs for ever. */
  retention_days: number | null
}

export type PolicySetting = keyof Policy

/** What holds where neither the default policy nor the project sets anything. */
export const DEFAULT_POLICY: Readonly<Policy> = Object.freeze({
  language: 'en',
  protected_paths: [],
  companions: [],
  reply_format: 'repair',
  independent_review: false,
  act_time_limit_minutes: 12 * 60,
  rules: [],
  shipping: true,
  follow_ups: true,
  standing_approvals: [],
  required_approvals: 1,
  review_rules: [],
  enforcement: 'enforce',
  retention_days: null,
})

export const POLICY_SETTINGS = Object.keys(DEFAULT_POLICY) as [PolicySetting, ...PolicySetting[]]
