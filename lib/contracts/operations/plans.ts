import { z } from 'zod'
import { LIMITS } from '@/lib/domain/limits'
import { numberParameter, onRun, pathList, prose, requiredProse } from '../fields'
import { defineOperations } from '../operation'
import { actSchema, revisionSchema, revisionSummarySchema } from '../resources/plan'
import { taskSchema } from '../resources/task'

const submissionSchema = revisionSummarySchema.extend({
  tasks: z.array(taskSchema),
  advice: z
    .array(z.string())
    .meta({ description: 'What each missing part lacks, and whether any rows did not become tasks' }),
  template: z.string().nullable().meta({ description: 'Given with an incomplete plan' }),
  handoff_open: z.boolean(),
  url: z.string(),
})
export type Submission = z.infer<typeof submissionSchema>

export const planOperations = defineOperations({
  submitPlan: {
    method: 'POST',
    path: '/runs/{id}/plans',
    summary: 'Submit a revision of the plan. This ends any Act',
    permission: 'report',
    status: 201,
    fieldLimits: { markdown: { subject: 'A plan', bytes: LIMITS.planBytes } },
    input: onRun.extend({
      markdown: prose,
      files: pathList.nullish().meta({ description: 'Replaces the paths that the changes part names' }),
    }),
    output: submissionSchema,
  },
  amendPlan: {
    method: 'POST',
    path: '/runs/{id}/amendments',
    summary: 'Ask for more paths: a new revision with the same text. This ends any Act',
    permission: 'report',
    status: 201,
    input: onRun.extend({ files: pathList.min(1), reason: requiredProse }),
    output: submissionSchema,
  },
  listRevisions: {
    method: 'GET',
    path: '/runs/{id}/plans',
    summary: "List a run's revisions and its Acts, oldest first",
    permission: 'read',
    input: onRun,
    output: z.object({
      revisions: z.array(revisionSummarySchema),
      acts: z.array(actSchema),
      protected_paths: z
        .array(z.string())
        .meta({ description: "The project's own list, which no Act can grant" }),
    }),
  },
  getRevision: {
    method: 'GET',
    path: '/runs/{id}/plans/{revision}',
    summary: 'Read one revision',
    permission: 'read',
    input: onRun.extend({ revision: numberParameter }),
    output: revisionSchema,
  },
})
