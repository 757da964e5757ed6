import { z } from 'zod'
import { LANGUAGES } from '@/lib/domain/language'
import { ENFORCEMENTS, POLICY_SETTINGS, REPLY_FORMATS, RULE_EFFECTS } from '@/lib/domain/policy'
import { POLICY_SOURCES } from '@/lib/domain/policy-inheritance'
import { choice, emailAddress, pathList, text } from '../fields'

const LONGEST_ACT_MINUTES = 30 * 24 * 60
export const MOST_RULES = 1000

export const ruleSchema = z.object({
  kind: choice(['command', 'tool']).default('command'),
  pattern: text.trim().min(1).max(1000),
  effect: choice(RULE_EFFECTS),
  modes: z.array(text.max(200)).min(1).max(100).nullable().default(null),
})

const approvalCount = z.number().int().min(1).max(100)

const reviewRuleSchema = z.strictObject({
  paths: pathList.min(1).max(1000),
  approvals: approvalCount.default(1),
  reviewers: z.array(emailAddress).max(100).default([]).meta({ description: 'Empty for any reviewer' }),
})

export const policySchema = z.object({
  language: choice(LANGUAGES, { zh_cn: 'zh', en_us: 'en' }),
  protected_paths: pathList.max(1000),
  companions: z.array(z.object({ manifest: text.max(4096), companion: text.max(4096) })).max(200),
  reply_format: choice(REPLY_FORMATS),
  independent_review: z.boolean(),
  act_time_limit_minutes: z.number().int().min(1).max(LONGEST_ACT_MINUTES),
  rules: z.array(ruleSchema).max(MOST_RULES),
  shipping: z
    .boolean()
    .meta({ description: 'After an Act, its work may be committed, pushed and put in a pull request' }),
  follow_ups: z
    .boolean()
    .meta({ description: "A reviewer may let an Act cover the user's further requests" }),
  standing_approvals: z
    .array(z.object({ paths: pathList.min(1).max(100), max_files: z.number().int().min(1).max(1000) }))
    .max(100),
  required_approvals: approvalCount.meta({ description: 'How many different people an Act needs' }),
  review_rules: z.array(reviewRuleSchema).max(500).meta({ description: 'Paths that need certain people' }),
  enforcement: choice(ENFORCEMENTS, { watching: 'watch', enforcing: 'enforce' }).meta({
    description: '`watch` permits and records what lacks only an Act or a scope',
  }),
  retention_days: z
    .number()
    .int()
    .min(1)
    .max(36_500)
    .nullable()
    .meta({ description: 'Closed runs are removed after this many days without an event. Null keeps them' }),
})

export const versionedPolicySchema = z
  .object({
    version: z.number(),
    policy: policySchema,
    inherited: policySchema.meta({ description: 'What would hold if nothing were set at this level' }),
    sources: z
      .record(z.enum(POLICY_SETTINGS), z.enum(POLICY_SOURCES))
      .meta({ description: 'Where each setting comes from' }),
    ineffective_rules: z
      .array(z.object({ index: z.number(), reason: z.string() }))
      .optional()
      .meta({
        description:
          'The rules that never take effect, by their place in `rules`. Missing when there are none',
      }),
  })
  .meta({ id: 'Policy' })
export type VersionedPolicy = z.infer<typeof versionedPolicySchema>
