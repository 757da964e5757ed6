import { z } from 'zod'
import { numberParameter, onRun, pageSize } from '../fields'
import { defineOperations } from '../operation'
import { tapeEventSchema } from '../resources/tape'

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
})
