import { z } from 'zod'
import { RETURN_REASONS } from '@/lib/domain/phase/table'
import { PLAN_PARTS } from '@/lib/domain/plan/part-names'
import { ACT_VIAS } from '@/lib/domain/tape/events'
import { person, timestamp } from '../fields'

const planPart = z.enum(PLAN_PARTS)

export const revisionSummarySchema = z
  .object({
    revision: z.number(),
    hash: z.string(),
    complete: z.boolean(),
    missing: z.array(planPart),
    gaps: z.array(z.object({ part: planPart, reason: z.enum(['absent', 'empty', 'no_table', 'no_paths']) })),
    locations: z.array(z.object({ part: planPart, line: z.number() })),
    files: z.array(z.string()),
    companions: z
      .array(z.object({ path: z.string(), manifest: z.string() }))
      .meta({ description: 'Lock files and the like, which an Act grants along with `files`' }),
    guessed_files: z
      .array(z.string())
      .meta({ description: 'Those of `files` that were only guessed from sentences' }),
    amendment_reason: z.string().nullable(),
    follow_up: z.string().nullable().meta({ description: 'The sentence that a follow-up adds' }),
    questions: z
      .array(
        z.object({
          question: z.string(),
          options: z.array(z.string()),
          answer: z.string().nullable(),
          answered_by: z.string().nullable(),
        }),
      )
      .meta({ description: 'What the agent asks the reviewer' }),
    edit_of: z
      .number()
      .nullable()
      .meta({ description: 'The revision that a reviewer edited to make this one' }),
    size: z.number().meta({ description: 'The length of the text, in characters' }),
    submitted_by: z.string(),
    seq: z.number(),
    created_at: timestamp,
  })
  .meta({ id: 'RevisionSummary' })
export type RevisionSummary = z.infer<typeof revisionSummarySchema>

export const revisionSchema = revisionSummarySchema.extend({ markdown: z.string() }).meta({ id: 'Revision' })
export type Revision = z.infer<typeof revisionSchema>

export const actSchema = z
  .object({
    id: z.string(),
    revision: z.number(),
    revision_hash: z.string(),
    files: z.array(z.string()).meta({ description: 'The paths that it grants' }),
    except: z.array(z.string()).meta({ description: 'The paths that stay closed, whatever `files` covers' }),
    note: z.string().nullable(),
    approver: z.object({ id: z.string(), name: z.string(), email: z.string() }),
    other_approvers: z
      .array(person)
      .meta({ description: "Those whose approvals came before the approver's" }),
    via: z.enum(ACT_VIAS),
    follow_ups: z.boolean().meta({ description: "It also covers the user's further requests" }),
    request: z.string().nullable().meta({ description: 'With `follow_up`: what the user asked for' }),
    seq: z.number(),
    created_at: timestamp,
    expires_at: timestamp,
    ended_at: timestamp.nullable(),
    end_reason: z.enum(RETURN_REASONS).nullable(),
    delivered: z.boolean().meta({ description: 'False while it is approved and the agent is idle' }),
  })
  .meta({ id: 'Act' })
export type Act = z.infer<typeof actSchema>
