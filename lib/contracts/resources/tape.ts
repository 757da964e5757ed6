import { z } from 'zod'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { timestamp } from '../fields'

/** Open on the wire, since later versions add event types; exact in TypeScript. */
export const tapeEventSchema = z
  .object({
    event_id: z.string(),
    seq: z.number(),
    timestamp,
    event_type: z.string(),
    actor: z.object({
      type: z.enum(['person', 'agent', 'system']),
      id: z.string(),
      name: z.string(),
      email: z.string().optional(),
    }),
    details: z.record(z.string(), z.unknown()),
    prev_hash: z.string(),
    hash: z.string(),
  })
  .meta({ id: 'TapeEvent' }) as unknown as z.ZodType<TapeEvent>

/** What the event stream sends, as the data of a `run` event, whenever a run changes. */
export const runNoticeSchema = z.object({ run_id: z.string(), seq: z.number() })
export type RunNotice = z.infer<typeof runNoticeSchema>
