import { z } from 'zod'
import { LIMITS } from '@/lib/domain/limits'
import {
  line,
  numberParameter,
  omittable,
  onRun,
  pathList,
  prose,
  requiredProse,
  text,
  wholeNumber,
} from '../fields'
import { defineOperations } from '../operation'
import { actSchema, revisionSchema, revisionSummarySchema } from '../resources/plan'
import { taskSchema } from '../resources/task'

const submissionSchema = revisionSummarySchema.extend({
  tasks: z.array(taskSchema),
  advice: z.array(z.string()).meta({
    description:
      'What each missing part lacks, which paths are in doubt, and whether any steps did not become tasks',
  }),
  template: z.string().nullable().meta({ description: 'Given with an incomplete plan' }),
  handoff_open: z.boolean(),
  url: z.string(),
})
export type Submission = z.infer<typeof submissionSchema>

/** Models often send a list where a text is asked for. */
const partText = z.union([
  prose,
  z.array(prose).transform((items) => items.map((item) => `- ${item}`).join('\n')),
])

const partsSchema = z.strictObject({
  title: omittable(line(200)),
  requirements: omittable(partText).meta({ description: 'The request and the core problem' }),
  changes: omittable(z.array(z.object({ path: text.max(4096), change: line(10_000) })).max(5000)).meta({
    description: 'Every path that will change, from the root of the repository. The scope is exactly these',
  }),
  impact: omittable(partText).meta({ description: 'The effect on existing features' }),
  steps: omittable(z.array(line(2000)).max(LIMITS.planTasks)).meta({ description: 'The name of each task' }),
  risks: omittable(partText).meta({ description: 'What can go wrong, and the way back' }),
})

const root = omittable(text.max(4096)).meta({
  description: 'The absolute path of the work tree. Paths may then start with it',
})

export const planOperations = defineOperations({
  submitPlan: {
    method: 'POST',
    path: '/runs/{id}/plans',
    summary: 'Submit a revision of the plan. This ends any Act',
    permission: 'report',
    status: 201,
    fieldLimits: { markdown: { subject: 'plan', bytes: LIMITS.planBytes } },
    input: onRun.extend({
      parts: omittable(partsSchema).meta({
        description: 'With some left out, the newest revision supplies the rest',
      }),
      markdown: omittable(prose).meta({ description: 'The whole plan, in place of `parts`' }),
      root,
      files: pathList.nullish().meta({ description: 'Replaces the paths that the changes part names' }),
      questions: z
        .array(z.object({ question: line(500), options: z.array(line(500)).max(10).default([]) }))
        .max(10)
        .nullish()
        .meta({ description: 'Choices for the reviewer to make. The answers come with the verdict' }),
    }),
    output: submissionSchema,
  },
  editPlan: {
    method: 'POST',
    path: '/runs/{id}/edits',
    summary: "Correct the newest revision's text. This makes a revision in your name, and ends any Act",
    permission: 'review',
    status: 201,
    fieldLimits: { markdown: { subject: 'plan', bytes: LIMITS.planBytes } },
    input: onRun.extend({
      revision: wholeNumber.meta({ description: 'The revision that you edited' }),
      markdown: prose.meta({ description: 'Its whole text, corrected' }),
    }),
    output: submissionSchema,
  },
  amendPlan: {
    method: 'POST',
    path: '/runs/{id}/amendments',
    summary: 'Ask for more paths: a new revision with the same text. This ends an Act that has no follow-ups',
    permission: 'report',
    status: 201,
    input: onRun.extend({ files: pathList.min(1), reason: requiredProse, root }),
    output: submissionSchema,
  },
  followUp: {
    method: 'POST',
    path: '/runs/{id}/follow-ups',
    summary: "Add one sentence to the last approved plan, as a new revision with the last Act's paths",
    permission: 'report',
    status: 201,
    input: onRun.extend({
      change: line(2000).meta({ description: 'One sentence on what will change' }),
      files: pathList.nullish().meta({ description: "Paths that it needs besides the last Act's" }),
      root,
    }),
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
      shipping: z.boolean().meta({ description: 'An Act also lets the agent ship its work' }),
      follow_ups: z.object({ allowed: z.boolean(), preferred: z.boolean() }).meta({
        description: 'Whether the project allows follow-ups, and whether the caller chose them last time',
      }),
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
