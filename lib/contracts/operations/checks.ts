import { z } from 'zod'
import { LIMITS } from '@/lib/domain/limits'
import { identifier, line, prose, text } from '../fields'
import { defineOperations } from '../operation'
import { checkSchema } from '../resources/check'
import { fileTransitionSchema, hasDistinctPaths, objectId } from '../resources/work-tree'

const onCheck = z.object({ id: identifier.meta({ description: "The check's id" }) })

export const checkOperations = defineOperations({
  checkBranch: {
    method: 'POST',
    path: '/checks',
    summary: "Judge a branch's changed files against what its runs recorded, and record the verdict",
    permission: 'report',
    status: 201,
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
      strict: z.boolean().default(false),
      files: z
        .array(fileTransitionSchema)
        .max(LIMITS.checkFiles)
        .refine(hasDistinctPaths, 'must name each path once')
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
    summary: 'Claim files, exactly as a check saw them, as your own work',
    permission: 'review',
    input: onCheck.extend({
      paths: z
        .array(text.max(4096))
        .min(1)
        .max(LIMITS.checkFiles)
        .nullish()
        .meta({ description: 'By default, all that failed the check' }),
      note: prose.max(10_000).nullish(),
    }),
    output: checkSchema,
  },
})
