import { z } from 'zod'
import { FILE_VERDICTS } from '@/lib/domain/changes/verdict'
import { ENFORCEMENTS } from '@/lib/domain/policy'
import { timestamp } from '../fields'
import { storedTransitionSchema } from './work-tree'

const checkedFileSchema = storedTransitionSchema.extend({
  verdict: z.enum(FILE_VERDICTS),
  run_id: z.string().nullable().meta({
    description:
      "The run whose record decides it. On an unaccounted file, another branch's run that recorded it",
  }),
  missing_lines: z.object({ added: z.array(z.number()), removed: z.array(z.number()) }).meta({
    description: 'The first lines that nobody answers for, by their numbers in the new text and in the old',
  }),
  unclaimed: z.array(z.enum(['drift', 'other'])).meta({
    description: "What is left to claim: a run's open drift, and any other change",
  }),
  claimed_by: z.string().nullable().meta({ description: 'Also set by a claim made after the check' }),
})
export type CheckedFile = z.infer<typeof checkedFileSchema>

export const checkSchema = z
  .object({
    id: z.string(),
    url: z.string().meta({ description: 'Its page, where a person can claim files' }),
    project: z.object({ id: z.string(), name: z.string(), enforcement: z.enum(ENFORCEMENTS) }),
    branch: z.string().nullable(),
    base: z.string().meta({ description: 'The merge base' }),
    head: z.string(),
    strict: z.boolean().meta({ description: 'False on a check of the first release that let `edited` pass' }),
    passed: z.boolean(),
    watched: z
      .boolean()
      .meta({ description: 'It passed only because the project was watched and not enforced' }),
    counts: z.object({
      approved: z.number(),
      edited: z.number(),
      claimed: z.number(),
      unaccounted: z.number(),
    }),
    runs: z
      .array(
        z.object({
          id: z.string(),
          title: z.string(),
          url: z.string(),
          has_work: z.boolean().meta({ description: 'The branch holds changes that it made' }),
        }),
      )
      .meta({ description: 'Their tapes record the verdict. With none, the administration tape does' }),
    files: z.array(checkedFileSchema),
    created_at: timestamp,
  })
  .meta({ id: 'Check' })
export type Check = z.infer<typeof checkSchema>
