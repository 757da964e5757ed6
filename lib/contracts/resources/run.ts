import { z } from 'zod'
import { LANGUAGES } from '@/lib/domain/language'
import { VERDICTS, WAITING_FOR } from '@/lib/domain/phase/state'
import { PHASES, RETURN_REASONS } from '@/lib/domain/phase/table'
import { ENFORCEMENTS } from '@/lib/domain/policy'
import { person, timestamp } from '../fields'
import { feedbackSchema } from './handoff'
import { actSchema, revisionSchema, revisionSummarySchema } from './plan'
import { commandRequestSchema } from './request'
import { taskSchema } from './task'

/** A run as lists give it: everything but the text of its plan. */
export const runSummarySchema = z
  .object({
    id: z.string(),
    url: z.string(),
    title: z.string(),
    project: z.object({
      id: z.string(),
      name: z.string(),
      language: z.enum(LANGUAGES),
      enforcement: z.enum(ENFORCEMENTS),
      archived: z.boolean(),
    }),
    owner: person.nullable().meta({ description: 'The person whose agent started it' }),
    client: z.string().nullable(),
    started_by: z.string(),
    previous_run_id: z
      .string()
      .nullable()
      .meta({ description: "The conversation's run before it was cleared" }),
    swapped_for: z.string().nullable().meta({ description: 'The run that the conversation went back to' }),
    branch: z.string().nullable(),
    base: z.string().nullable(),
    head_commit: z.string().nullable().meta({ description: "The executor's last commit" }),
    mode_id: z.string(),
    mode_defaulted: z.boolean(),
    allows_diff: z.boolean(),
    phase: z.enum(PHASES),
    return_reason: z.enum(RETURN_REASONS).nullable().meta({ description: 'Why the last Act ended' }),
    waiting_for: z.enum(WAITING_FOR).nullable(),
    also_waiting_for: z
      .enum(WAITING_FOR)
      .nullable()
      .meta({ description: 'While `waiting_for` is `request`: what the run waits for besides' }),
    requests: z
      .array(commandRequestSchema)
      .meta({ description: 'Those that wait for an answer, oldest first' }),
    waiting_since: timestamp.nullable(),
    plan: revisionSummarySchema.nullable(),
    verdict: z.enum(VERDICTS).nullable().meta({ description: 'On the newest revision' }),
    approval_count: z.number().meta({ description: 'The approvals that are not yet enough for an Act' }),
    act: actSchema.nullable().meta({ description: 'The live Act' }),
    last_act: actSchema.nullable().meta({ description: 'The most recent Act, live or ended' }),
    shipping_until: timestamp
      .nullable()
      .meta({ description: "Set while the last Act's work may be shipped" }),
    follow_ups_until: timestamp
      .nullable()
      .meta({ description: "Set while the user's further requests return the run to Act" }),
    closed: z.boolean(),
    conversation_ended: z.boolean(),
    tasks: z.array(taskSchema),
    progress_markdown: z.string(),
    feedback_from_execute: feedbackSchema.nullable(),
    handoff_open: z.boolean(),
    handoff_count: z.number(),
    stuck: z.boolean(),
    change_count: z.number(),
    violation_count: z.number(),
    early_try_count: z
      .number()
      .meta({ description: 'How many of the violations were only tries before an Act' }),
    open_drift_count: z.number(),
    working_ms: z.number().meta({ description: 'Time under Acts that have ended' }),
    waiting_ms: z.number().meta({ description: 'Time spent waiting for a person before `waiting_since`' }),
    seq: z.number(),
    created_at: timestamp,
    updated_at: timestamp,
  })
  .meta({ id: 'RunSummary' })
export type RunSummary = z.infer<typeof runSummarySchema>

const approvalStatusSchema = z.object({
  given: z.array(
    z.object({
      approver: person,
      files: z.array(z.string()),
      except: z.array(z.string()),
      note: z.string().nullable(),
    }),
  ),
  changes_requested_by: z
    .array(person)
    .meta({ description: 'Each blocks the Act until they approve, or a new revision comes' }),
  needed: z.array(
    z.object({
      count: z.number(),
      reviewers: z.array(z.object({ email: z.string(), name: z.string().nullable() })).meta({
        description:
          'Who may give them, or empty for any reviewer. The name is null for someone who cannot review here',
      }),
      paths: z.array(z.string()).meta({ description: 'Of the review rule that asks for them' }),
    }),
  ),
})
export type ApprovalStatus = z.infer<typeof approvalStatusSchema>

export const runSchema = runSummarySchema
  .extend({
    plan: revisionSchema.nullable(),
    approvals: approvalStatusSchema
      .nullable()
      .meta({ description: 'Set while an Act needs more than any one approval' }),
    asked_reviewers: z.array(person).meta({ description: 'The teammates who were asked to review' }),
    ending: z
      .object({ by: z.string(), reason: z.string().nullable() })
      .nullable()
      .meta({ description: 'When the last Act failed or was stopped: who ended it, and why' }),
  })
  .meta({ id: 'Run' })
export type Run = z.infer<typeof runSchema>
