import { z } from 'zod'
import { TASK_STATUSES } from '@/lib/domain/tasks/status'
import { timestamp } from '../fields'

export const taskSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    status: z.enum(TASK_STATUSES),
    note: z.string().nullable(),
    status_since: timestamp.meta({ description: 'When it took this status, or when a new Act resumed it' }),
    working_ms: z.number().meta({ description: 'Time in progress before `status_since`' }),
    waiting_ms: z
      .number()
      .meta({ description: 'Time waiting, in a problem or between Acts before `status_since`' }),
    evidence_count: z
      .number()
      .meta({ description: 'Changes and commands recorded while it was in progress' }),
    failed_count: z.number().meta({ description: 'How many of the commands among the evidence failed' }),
    unverified: z.boolean().meta({ description: 'Done, with no evidence' }),
  })
  .meta({ id: 'Task' })
export type Task = z.infer<typeof taskSchema>
