import { z } from 'zod'
import { PHASES } from '@/lib/domain/phase/table'
import { timestamp } from '../fields'
import { tapeEventSchema } from './tape'

export const timelinePageSchema = z
  .object({
    entries: z
      .array(
        z.object({
          event: tapeEventSchema,
          count: z.number().meta({ description: 'Above 1 for a run of reads that starts with `event`' }),
          last_timestamp: timestamp,
        }),
      )
      .meta({ description: 'Oldest first. A search may give none and still have more to look through' }),
    from: z.number().meta({ description: 'The first `seq` looked at. While above 1, pass it as `before`' }),
    to: z.number().meta({ description: 'The last `seq` looked at. Pass it as `after`' }),
  })
  .meta({ id: 'TimelinePage' })
export type TimelinePage = z.infer<typeof timelinePageSchema>

const stretchSchema = z.object({
  phase: z.enum(PHASES),
  seq: z.number().meta({ description: 'The event that began it' }),
  started_at: timestamp,
  ended_at: timestamp.meta({ description: "For the last one, the time of the tape's last event" }),
})
export type PhaseStretch = z.infer<typeof stretchSchema>

const markSchema = z.object({
  kind: z.enum(['violation', 'handoff']),
  early_try: z.boolean().optional().meta({ description: 'The violation was only a try before an Act' }),
  seq: z.number(),
  timestamp,
  count: z.number().meta({ description: 'On a long tape, neighbours share the mark of the first' }),
})
export type TapeMark = z.infer<typeof markSchema>

export const tapeOverviewSchema = z
  .object({ phases: z.array(stretchSchema), marks: z.array(markSchema) })
  .meta({ id: 'TapeOverview' })
export type TapeOverview = z.infer<typeof tapeOverviewSchema>
