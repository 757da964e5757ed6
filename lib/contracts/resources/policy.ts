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

/** `npm run docs` puts these descriptions in the manual. */
export const policySchema = z.object({
  language: choice(LANGUAGES, { zh_cn: 'zh', en_us: 'en' }).meta({
    description:
      'Actgate speaks to agents in this language. With `zh`, it also tells them to answer in Chinese',
  }),
  protected_paths: pathList.max(1000).meta({
    description:
      'No plan can grant these paths, which are written as in `.gitignore`. A change also applies to live Acts',
  }),
  companions: z
    .array(z.object({ manifest: text.max(4096), companion: text.max(4096) }))
    .max(200)
    .meta({
      description:
        'When a plan names the `manifest`, the `companion` joins its scope. A change applies from the next revision',
    }),
  reply_format: choice(REPLY_FORMATS).meta({
    description:
      "`repair` corrects the form of an agent's reply for the dashboard. `enforce` also sends the agent back, once a turn",
  }),
  independent_review: z.boolean().meta({
    description:
      'Nobody can approve a run to which they or their agent submitted a revision, or allow a request of their own agent',
  }),
  act_time_limit_minutes: z.number().int().min(1).max(LONGEST_ACT_MINUTES).meta({
    description: 'An Act expires after this many minutes. A change applies from the next Act',
  }),
  rules: z.array(ruleSchema).max(MOST_RULES).meta({
    description:
      'Each rule lets a command or a tool pass `always` or `after_act`, or refuses it with `never`',
  }),
  shipping: z
    .boolean()
    .meta({ description: 'After an Act, its work may be committed, pushed and put in a pull request' }),
  follow_ups: z
    .boolean()
    .meta({ description: "A reviewer may let an Act cover the user's further requests" }),
  standing_approvals: z
    .array(z.object({ paths: pathList.min(1).max(100), max_files: z.number().int().min(1).max(1000) }))
    .max(100)
    .meta({ description: 'A plan for at most `max_files` files, all within `paths`, needs no review' }),
  required_approvals: approvalCount.meta({
    description: 'An Act needs approvals from this many different people',
  }),
  review_rules: z.array(reviewRuleSchema).max(500).meta({
    description:
      'An Act that could reach `paths` needs this many `approvals` from `reviewers`, or from any reviewer if that list is empty',
  }),
  enforcement: choice(ENFORCEMENTS, { watching: 'watch', enforcing: 'enforce' }).meta({
    description: 'With `watch`, a call that lacks only an Act or a scope is permitted and recorded',
  }),
  retention_days: z.number().int().min(1).max(36_500).nullable().meta({
    description:
      'A run that is over is removed after this many days without an event. Null keeps runs for ever',
  }),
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
