import { z } from 'zod'
import { timestamp } from '../fields'

export const reviewSchema = z
  .object({
    revision: z.number(),
    verdict: z.enum(['comment', 'request_changes']),
    body: z.string(),
    comments: z.array(
      z.object({
        quote: z.string(),
        body: z.string(),
        prefix: z.string().optional(),
        suffix: z.string().optional(),
      }),
    ),
    answers: z.array(z.object({ question: z.string(), answer: z.string() })).optional(),
    reviewer: z.object({ id: z.string(), name: z.string() }),
    seq: z.number(),
    created_at: timestamp,
  })
  .meta({ id: 'Review' })
export type Review = z.infer<typeof reviewSchema>
