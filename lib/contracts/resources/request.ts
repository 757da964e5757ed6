import { z } from 'zod'
import { ALLOWANCES, REQUEST_STATUSES } from '@/lib/domain/requests'
import { timestamp } from '../fields'
import { ruleSchema } from './policy'

export const commandRequestSchema = z
  .object({
    id: z.string(),
    command: z
      .string()
      .nullable()
      .meta({ description: 'With secrets masked. Null when a tool is asked for' }),
    tool: z.string().nullable(),
    masked: z.boolean().meta({ description: 'Whether a secret in the command was masked' }),
    cwd: z.string().nullable().meta({ description: "The command's folder, relative to the root" }),
    root: z.string().nullable().meta({ description: 'The absolute path of the work tree, when it is known' }),
    reason: z.string(),
    status: z.enum(REQUEST_STATUSES),
    allow: z.enum(ALLOWANCES).nullable(),
    answered_by: z.string().nullable(),
    proposed_rule: ruleSchema
      .nullable()
      .meta({ description: 'A rule that would allow this call and its like' }),
    seq: z.number(),
    created_at: timestamp,
  })
  .meta({ id: 'Request' })
export type CommandRequest = z.infer<typeof commandRequestSchema>
