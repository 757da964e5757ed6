import { z } from 'zod'
import { ATTRIBUTIONS } from '@/lib/domain/changes/file-change'
import { LIMITS } from '@/lib/domain/limits'
import { identifier, line, onRun, pathList, prose, wholeNumber } from '../fields'
import { defineOperations } from '../operation'
import { runSchema } from '../resources/run'
import {
  fileTransitionSchema,
  gitPath,
  hasDistinctPaths,
  unaccountedFileSchema,
} from '../resources/work-tree'

const reportedFileSchema = fileTransitionSchema.extend({
  binary: z.boolean().default(false),
  additions: wholeNumber.default(0),
  deletions: wholeNumber.default(0),
  patch: z.string().nullable().default(null).meta({ description: "The file's unified diff, for display" }),
  overlapping: z
    .array(z.object({ run_id: identifier, seq: wholeNumber }))
    .max(100)
    .optional()
    .meta({ description: 'Other permitted calls that were running, and could as well have made it' }),
})

export const workTreeOperations = defineOperations({
  reportWorkTree: {
    method: 'POST',
    path: '/runs/{id}/work-tree-reports',
    summary: 'Report the files that changed in a work tree, during a permitted call or between calls',
    permission: 'report',
    input: onRun.extend({
      call_seq: wholeNumber
        .nullish()
        .meta({ description: "The `seq` of the call's allow. Left out for changes between calls" }),
      unfinished: z.boolean().optional().meta({
        description: "The call's end was never seen, so what its permit does not cover is no drift",
      }),
      branch: line(500).nullish(),
      files: z
        .array(reportedFileSchema)
        .max(LIMITS.reportFiles)
        .refine(hasDistinctPaths, 'must name each path once')
        .default([]),
      restored: z
        .array(gitPath)
        .max(LIMITS.reportFiles)
        .default([])
        .meta({ description: 'Drifted files whose content is back' }),
    }),
    output: z.object({
      files: z
        .array(z.object({ path: z.string(), attribution: z.enum(ATTRIBUTIONS) }))
        .meta({ description: 'Content that is already accounted for is left out' }),
      open_drift: z.array(unaccountedFileSchema),
      notice: z.string().nullable().meta({ description: 'What to tell the agent' }),
    }),
  },
  listUnaccounted: {
    method: 'GET',
    path: '/runs/{id}/unaccounted',
    summary: "A run's open drift, and the unattributed changes that nobody has claimed",
    permission: 'read',
    input: onRun,
    output: z.object({
      drift: z.array(unaccountedFileSchema),
      unattributed: z.array(unaccountedFileSchema),
      seq: z.number(),
    }),
  },
  claimChanges: {
    method: 'POST',
    path: '/runs/{id}/claims',
    summary: 'Claim drift or unattributed changes as your own work. This closes the drift',
    permission: 'review',
    input: onRun.extend({
      paths: pathList.min(1),
      seen_seq: wholeNumber
        .nullish()
        .meta({ description: 'Refuses with `stale_revision` if one of the files changed after this event' }),
      note: prose.max(10_000).nullish(),
    }),
    output: runSchema,
  },
})
