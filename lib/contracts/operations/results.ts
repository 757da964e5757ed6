import { z } from 'zod'
import { LIMITS } from '@/lib/domain/limits'
import { VALIDATION_TEXT } from '@/lib/i18n/catalogs/validation'
import {
  download,
  identifier,
  numberParameter,
  onRun,
  prose,
  requiredProse,
  text,
  wholeNumber,
} from '../fields'
import { defineOperations } from '../operation'
import { netChangeSchema, resultSchema } from '../resources/result'
import { runSchema } from '../resources/run'
import { hasDistinctPaths } from '../resources/work-tree'
import { reportedFileSchema } from './work-tree'

const narrowed = onRun.extend({
  act: z.coerce.string<string | number>().trim().max(200).optional().meta({
    description: 'Only this Act, by its id or its number from 1',
  }),
  since: numberParameter.optional().meta({ description: 'Only what was recorded after this event' }),
})

const lineCommentSchema = z.object({
  path: text.min(1).max(4096),
  line: wholeNumber.min(1),
  side: z.enum(['old', 'new']).default('new').meta({ description: '`old` for a line that was removed' }),
  quote: prose.max(2000),
  body: requiredProse.max(10_000),
})

export const resultOperations = defineOperations({
  getResult: {
    method: 'GET',
    path: '/runs/{id}/result',
    summary: "A run's receipt: its net change, who approved it, and how its commands ended",
    permission: 'read',
    input: narrowed,
    output: resultSchema,
  },
  exportResultPatch: {
    method: 'GET',
    path: '/runs/{id}/result.patch',
    summary:
      'The net change as a patch for `git apply`. Comments at its top name the files that it cannot hold',
    permission: 'read',
    produces: 'text/x-diff; charset=utf-8',
    input: narrowed,
    output: download,
  },
  getNetChange: {
    method: 'GET',
    path: '/runs/{id}/result/files',
    summary: "A run's net change alone",
    permission: 'read',
    input: narrowed,
    output: netChangeSchema,
  },
  getNetPatch: {
    method: 'GET',
    path: '/runs/{id}/result/diff',
    summary: "One file's net diff, for display: secrets are masked",
    permission: 'read',
    input: narrowed.extend({
      path: text.min(1).max(4096),
      diff_id: identifier.optional().meta({ description: 'Only tells cached answers apart' }),
    }),
    output: z.object({ patch: z.string().nullable().meta({ description: 'Null when none is kept' }) }),
  },
  reviewChanges: {
    method: 'POST',
    path: '/runs/{id}/change-reviews',
    summary:
      "Mark a run's changes as reviewed, and send any comments on their lines to the agent as a follow-up",
    permission: 'review',
    input: onRun.extend({
      seen_seq: wholeNumber.meta({ description: 'The `seq` of the net change that was on the screen' }),
      comments: z.array(lineCommentSchema).max(100).default([]),
    }),
    output: runSchema,
  },
  listOverlaps: {
    method: 'GET',
    path: '/runs/{id}/overlaps',
    summary: "The project's other live Acts that cover paths of this run's newest plan",
    permission: 'read',
    input: onRun,
    output: z.object({
      runs: z.array(
        z.object({ id: z.string(), title: z.string(), url: z.string(), paths: z.array(z.string()) }),
      ),
    }),
  },
  recordUndo: {
    method: 'POST',
    path: '/runs/{id}/undos',
    summary: 'Record that `actgate undo` takes changes back in a work tree',
    permission: 'report',
    status: 201,
    fieldLimits: { files: { subject: 'undo', bytes: LIMITS.undoBytes } },
    input: onRun.extend({
      work_tree: identifier.nullish(),
      act: wholeNumber.nullish().meta({ description: 'The number of the one Act that is undone' }),
      redo: identifier.nullish().meta({ description: 'The earlier undo that this one takes back' }),
      files: z
        .array(
          reportedFileSchema.extend({
            changes: z
              .array(identifier)
              .meta({ description: 'The changes whose edit of this file is taken back' }),
          }),
        )
        .min(1)
        .max(LIMITS.undoFiles)
        .refine(hasDistinctPaths, VALIDATION_TEXT.en.rules.distinctPaths),
    }),
    output: z.object({ change_id: z.string() }),
  },
  revertCommits: {
    method: 'POST',
    path: '/runs/{id}/reverts',
    summary: "Add a commit to the executor's branch that takes the run's commits back",
    permission: 'review',
    status: 201,
    input: onRun.extend({
      seen_commit: identifier
        .nullish()
        .meta({ description: 'Refuses with `stale_revision` if there is a newer one' }),
      redo: z.boolean().default(false).meta({ description: 'Take the last such commit back instead' }),
    }),
    output: z.object({ commit: z.string() }),
  },
})
