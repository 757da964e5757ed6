import { z } from 'zod'
import { LIMITS } from '@/lib/domain/limits'
import { VALIDATION_TEXT } from '@/lib/i18n/catalogs/validation'
import { identifier, line, prose, text, wholeNumber } from '../fields'
import { defineOperations } from '../operation'
import { checkSchema } from '../resources/check'
import {
  fileTransitionSchema,
  gitPath,
  hasDistinctPaths,
  objectId,
  packedLinesSchema,
} from '../resources/work-tree'

const onCheck = z.object({ id: identifier.meta({ description: "The check's id" }) })

const seconds = z.number().int().meta({ description: 'In seconds since the epoch' })
const lineNumbers = z.array(wholeNumber).max(LIMITS.hashedLines).default([])

const branchFileSchema = fileTransitionSchema.extend({
  renamed_from: gitPath.nullish().meta({ description: 'The deleted file that `lines` are counted from' }),
  earlier_paths: z
    .array(gitPath)
    .max(20)
    .default([])
    .meta({ description: 'Its names before the base renamed it' }),
  binary: z.boolean().default(false),
  lines: packedLinesSchema.nullish().meta({
    description:
      'Without them, recorded changes must lead from the old content to the new with nothing in between',
  }),
  added_at: lineNumbers.meta({ description: "The added lines' numbers in the new text" }),
  removed_at: lineNumbers.meta({ description: "The removed lines' numbers in the old text" }),
  versions: z
    .array(objectId.nullable())
    .max(1000)
    .default([])
    .meta({ description: "What it held in the branch's commits, oldest first" }),
  base_commits: z
    .array(z.object({ time: seconds, blob: objectId.nullable(), lines: packedLinesSchema.nullish() }))
    .max(1000)
    .default([])
    .meta({
      description: "What the base's commits did to it. They show which recorded work is merged already",
    }),
})

export const checkOperations = defineOperations({
  checkBranch: {
    method: 'POST',
    path: '/checks',
    summary: "Judge a branch's changed files against what its runs recorded, and record the verdict",
    permission: 'report',
    status: 201,
    fieldLimits: { files: { subject: 'check', bytes: LIMITS.checkBytes } },
    input: z.object({
      project: identifier
        .nullish()
        .meta({ description: 'Its name or id. An agent token or a run implies it' }),
      branch: line(500).nullish(),
      base_branch: line(500).nullish(),
      base: objectId.meta({ description: 'The merge base' }),
      head: objectId,
      runs: z.array(identifier).max(200).default([]).meta({ description: "In place of the branch's runs" }),
      trailer_runs: z
        .array(identifier)
        .max(1000)
        .default([])
        .meta({ description: "Named by the commits' `Actgate-Run` trailers. Unknown ones are ignored" }),
      commits: z.array(objectId).max(1000).default([]).meta({ description: "The branch's own commits" }),
      base_since: seconds
        .nullish()
        .meta({ description: 'Set if the base has older commits than `base_commits`' }),
      files: z
        .array(branchFileSchema)
        .max(LIMITS.checkFiles)
        .refine(hasDistinctPaths, VALIDATION_TEXT.en.rules.distinctPaths)
        .meta({ description: 'A rename is a deletion and an addition' }),
    }),
    output: checkSchema,
  },
  getCheck: {
    method: 'GET',
    path: '/checks/{id}',
    summary: 'Read a check',
    permission: 'read',
    input: onCheck,
    output: checkSchema,
  },
  claimCheckedFiles: {
    method: 'POST',
    path: '/checks/{id}/claims',
    summary: 'Claim the lines that failed a check as your own work',
    permission: 'review',
    input: onCheck.extend({
      paths: z
        .array(text.max(4096))
        .min(1)
        .max(LIMITS.checkFiles)
        .nullish()
        .meta({ description: 'By default all that failed the check, apart from open drift' }),
      note: prose.max(10_000).nullish(),
    }),
    output: checkSchema,
  },
})
