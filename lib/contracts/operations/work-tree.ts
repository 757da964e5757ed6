import { z } from 'zod'
import { ATTRIBUTIONS } from '@/lib/domain/changes/file-change'
import { LIMITS } from '@/lib/domain/limits'
import { VALIDATION_TEXT } from '@/lib/i18n/catalogs/validation'
import { identifier, line, onRun, pathList, prose, wholeNumber } from '../fields'
import { defineOperations } from '../operation'
import { runSchema } from '../resources/run'
import {
  fileTransitionSchema,
  gitPath,
  hasDistinctPaths,
  objectId,
  packedLinesSchema,
  unaccountedFileSchema,
} from '../resources/work-tree'

export const reportedFileSchema = fileTransitionSchema.extend({
  binary: z.boolean().default(false),
  additions: wholeNumber.default(0),
  deletions: wholeNumber.default(0),
  patch: z.string().nullable().default(null).meta({ description: "The file's unified diff, for display" }),
  lines: packedLinesSchema.nullish().meta({ description: 'By default they are read from `patch`' }),
  bridge: z.object({ old_blob: objectId.nullable(), patch: z.string() }).nullish().meta({
    description: "The diff from what this run's last call left in the file to `old_blob`, if the two differ",
  }),
  origin: z.enum(['merge', 'cherry_pick']).optional().meta({
    description: 'Git may have made this change by itself, while it merged or copied a commit',
  }),
  restores: z
    .boolean()
    .optional()
    .meta({ description: 'It only takes back drift or an unattributed change' }),
  overlapping: z
    .array(z.object({ run_id: identifier, seq: wholeNumber }))
    .max(100)
    .optional()
    .meta({ description: 'Other permitted calls that were running, and could as well have made it' }),
})

const closedPaths = z.array(gitPath).max(LIMITS.reportFiles).default([])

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
      head: objectId.nullish().meta({ description: 'The commit that was checked out before the changes' }),
      not_before: z.iso
        .datetime()
        .nullish()
        .meta({ description: 'A moment before the changes, by the clock that dates commits' }),
      work_tree: identifier.nullish().meta({ description: "Tells this work tree from the run's others" }),
      files: z
        .array(reportedFileSchema)
        .max(LIMITS.reportFiles)
        .refine(hasDistinctPaths, VALIDATION_TEXT.en.rules.distinctPaths)
        .default([]),
      restored: closedPaths.meta({ description: 'Files whose drift has been taken back' }),
      watched: z
        .object({
          paths: closedPaths,
          attribution: z.enum(['drift', 'unattributed']),
          now: z.enum(['restored', 'set_aside', 'elsewhere', 'returned']),
        })
        .optional()
        .meta({
          description:
            "What has become of open changes: taken back, gone with a stash or a branch, found to be another run's work, or back from that stash or branch",
        }),
    }),
    output: z.object({
      files: z
        .array(z.object({ path: z.string(), attribution: z.enum(ATTRIBUTIONS) }))
        .meta({ description: 'Content that is already accounted for is left out' }),
      open_drift: z
        .array(unaccountedFileSchema)
        .meta({ description: "While more than 100 files have drift, only that of this report's files" }),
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
      attribution: z.enum(['drift', 'unattributed']).nullish().meta({
        description: 'What to claim in a file that has both. By default its unattributed change',
      }),
      seen_seq: wholeNumber
        .nullish()
        .meta({ description: 'Refuses with `stale_revision` if one of the files changed after this event' }),
      note: prose.max(10_000).nullish(),
    }),
    output: runSchema,
  },
})
