import { z } from 'zod'
import { timestamp } from '../fields'

export const feedbackSchema = z
  .object({
    handoff_type: z.literal('execute_to_init'),
    trigger_reason: z.string(),
    problem_details: z.string(),
    modification_suggestions: z.array(z.string()),
    execution_output_dir: z.string().optional(),
    category: z.string().optional(),
    timestamp,
  })
  .meta({ id: 'FeedbackFromExecute' })
export type Feedback = z.infer<typeof feedbackSchema>

export const handoffSchema = z
  .object({
    id: z.string(),
    revision: z.number().meta({ description: 'The revision that Execute was working under' }),
    feedback_from_execute: feedbackSchema,
    open: z.boolean(),
    answered_by_revision: z.number().nullable(),
    dismissed_by: z.string().nullable(),
    dismissal_reason: z.string().nullable(),
    seq: z.number(),
  })
  .meta({ id: 'Handoff' })
export type Handoff = z.infer<typeof handoffSchema>
