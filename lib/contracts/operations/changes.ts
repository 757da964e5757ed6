import { z } from 'zod'
import { identifier, onRun, text } from '../fields'
import { defineOperations } from '../operation'
import { runChangesSchema } from '../resources/change'

export const changeOperations = defineOperations({
  getChanges: {
    method: 'GET',
    path: '/runs/{id}/changes',
    summary: 'The files that a run changed, against those that it planned to',
    permission: 'read',
    input: onRun,
    output: runChangesSchema,
  },
  getFilePatch: {
    method: 'GET',
    path: '/runs/{id}/changes/{change}/patch',
    summary: "One change's diff of one file, for display: secrets are masked",
    permission: 'read',
    input: onRun.extend({ change: identifier, path: text.min(1).max(4096) }),
    output: z.object({ patch: z.string().nullable().meta({ description: 'Null when none was kept' }) }),
  },
})
