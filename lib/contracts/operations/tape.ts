import { z } from 'zod'
import { EVENT_KINDS } from '@/lib/domain/tape/kinds'
import { choice, numberParameter, onRun, pageSize, text } from '../fields'
import { defineOperations } from '../operation'
import { tapeEventSchema } from '../resources/tape'
import { tapeOverviewSchema, timelinePageSchema } from '../resources/timeline'

export const tapeOperations = defineOperations({
  getTape: {
    method: 'GET',
    path: '/runs/{id}/tape',
    summary: "Read a run's tape, oldest first",
    permission: 'read',
    input: onRun.extend({ after: numberParameter.default(0), limit: pageSize(500, 2000) }),
    output: z.object({
      events: z.array(tapeEventSchema),
      next: z.number().nullable().meta({ description: 'Pass as `after`; null at the end' }),
    }),
  },
  getTimeline: {
    method: 'GET',
    path: '/runs/{id}/timeline',
    summary: "Read a run's tape in either direction: filtered and searched, or with its runs of reads folded",
    permission: 'read',
    input: onRun.extend({
      after: numberParameter.optional().meta({ description: 'Read forwards from here' }),
      before: numberParameter
        .optional()
        .meta({ description: 'Without `after`, read backwards from here, or else from the end' }),
      kind: choice(EVENT_KINDS).optional(),
      search: text.max(200).optional().meta({ description: 'Words that must all be in the event' }),
      limit: pageSize(100, 500),
    }),
    output: timelinePageSchema,
  },
  getTapeOverview: {
    method: 'GET',
    path: '/runs/{id}/tape/overview',
    summary: "A run's phases over time, and where its violations and handoffs are",
    permission: 'read',
    input: onRun,
    output: tapeOverviewSchema,
  },
})
