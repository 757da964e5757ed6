import { z } from 'zod'
import { VIOLATION_KINDS } from '@/lib/domain/audit/kinds'
import { RULE_EFFECTS } from '@/lib/domain/policy'
import { timestamp } from '../fields'

const named = z.object({ id: z.string(), name: z.string() })
const person = named.extend({ email: z.string().nullable() })

/** The fields that link an audit entry to its run and to its event on the tape. */
const place = {
  run_id: z.string(),
  run_title: z.string(),
  seq: z.number(),
  url: z.string().meta({ description: "The event on the run's page" }),
  project: named,
}

export const violationSchema = z
  .object({
    ...place,
    event_id: z.string(),
    timestamp,
    kind: z.enum(VIOLATION_KINDS),
    code: z.string(),
    mode_id: z.string(),
    actor: person.meta({ description: "A person, or an agent's token with its owner's email" }),
    operation: z.string(),
    command: z.string().nullable().meta({ description: 'At most 2,000 characters; the tape has more' }),
    paths: z.array(z.string()).meta({ description: 'The first 20' }),
    path_count: z.number(),
    reason: z.string(),
    group_id: z.string(),
    review: z.object({ timestamp, reviewer: person, note: z.string().nullable() }).nullable(),
  })
  .meta({ id: 'Violation' })
export type Violation = z.infer<typeof violationSchema>

export const violationGroupSchema = z
  .object({
    id: z.string(),
    count: z.number(),
    unreviewed: z.number(),
    first_at: timestamp,
    newest: violationSchema,
    proposed_rule: z
      .object({
        kind: z.enum(['command', 'tool']),
        pattern: z.string(),
        effect: z.enum(RULE_EFFECTS),
        modes: z.array(z.string()).nullable(),
      })
      .nullable()
      .meta({ description: 'The narrowest project rule that would allow the call, if one can' }),
  })
  .meta({ id: 'ViolationGroup' })
export type ViolationGroup = z.infer<typeof violationGroupSchema>

const counts = z.object({ blocked: z.number(), drift: z.number(), unreviewed: z.number() })
export type ViolationCounts = z.infer<typeof counts>

const tally = counts.extend(named.shape)

export const violationSummarySchema = z.object({
  total: counts,
  days: z.array(counts.extend({ day: z.string() })).meta({ description: 'The UTC days that have any' }),
  codes: z.array(tally),
  modes: z.array(tally),
  projects: z.array(tally),
  actors: z.array(tally.extend(person.shape)),
})
export type ViolationSummary = z.infer<typeof violationSummarySchema>

export const approvalSchema = z
  .object({
    ...place,
    act_id: z.string(),
    approved_at: timestamp,
    approver: person,
    other_approvers: z.array(person),
    via: z
      .string()
      .meta({ description: '`browser`, `token`, `terminal`, `follow_up` or `standing_approval`' }),
    revision: z.number(),
    revision_hash: z.string(),
    submitted_by: z.string().meta({ description: 'The name of the agent or person' }),
    owner: person.nullable().meta({ description: 'Whose agent it was' }),
    self_approved: z.boolean().meta({ description: 'The owner is the only approver' }),
    waited_seconds: z.number().meta({ description: 'From submitting the revision to this Act' }),
    files: z.array(z.string()),
    except: z.array(z.string()),
    note: z.string().nullable(),
    ended_at: timestamp.nullable(),
    end_reason: z.string().nullable(),
    commits: z.array(z.string()).meta({ description: 'Recorded under this Act, oldest first' }),
    change_count: z.number().meta({ description: 'Commits and changes reported from a work tree' }),
    checks: z
      .array(z.object({ seq: z.number(), timestamp, passed: z.boolean(), commit: z.string() }))
      .meta({ description: 'The verdicts of `actgate check` on this run since the Act' }),
  })
  .meta({ id: 'Approval' })
export type Approval = z.infer<typeof approvalSchema>
