import { z } from 'zod'
import { download, identifier, ownerParameter, period, person } from '../fields'
import { defineOperations } from '../operation'
import { policySchema, ruleSchema } from '../resources/policy'

const count = z.number()

const figuresSchema = z.object({
  runs: count.meta({ description: 'Those with a plan or a change' }),
  completed: count,
  failed: count,
  stopped: count,
  files_changed: count.meta({ description: "The sum of each run's net change, as are the lines" }),
  lines_added: count,
  lines_removed: count,
  median_wait_seconds: count
    .nullable()
    .meta({ description: 'From a revision to the Act that people gave it' }),
  approvals_per_finished_run: count.nullable(),
  runs_with_drift: count,
  runs_undone: count,
})

const ofOwner = { owner: person.nullable() }
const ofProject = { project: z.object({ id: z.string(), name: z.string() }) }
const activityFilter = z.object({ project: identifier.optional(), owner: ownerParameter, ...period })

export const activityOperations = defineOperations({
  getActivity: {
    method: 'GET',
    path: '/activity',
    summary: 'Sum up the runs that started in a period, by person and by project',
    permission: 'audit',
    input: activityFilter,
    output: z.object({
      total: figuresSchema,
      people: z.array(figuresSchema.extend(ofOwner)),
      projects: z.array(figuresSchema.extend(ofProject)),
    }),
  },
  exportActivity: {
    method: 'GET',
    path: '/activity.csv',
    summary: 'Export the same figures: the total, then a row for each person and each project',
    permission: 'audit',
    produces: 'text/csv',
    input: activityFilter,
    output: download,
  },
  getTrialReport: {
    method: 'GET',
    path: '/projects/{project}/trial',
    summary:
      'What enforcing would have stopped while the project was only watched, and what would have let it pass',
    permission: 'audit',
    input: z.object({ project: identifier, ...period }),
    output: z.object({
      runs: count.meta({ description: 'The runs in which enforcing would have stopped a call' }),
      without_act: count,
      outside_scope: count,
      sandboxed: count.meta({
        description: 'Commands that would have run in the sandbox, with no interruption',
      }),
      partial: z.boolean().meta({ description: 'The period holds more calls than one report reads' }),
      stopped: z.array(
        z.object({
          code: z.enum(['act_required', 'scope_violation']),
          operation: z.string(),
          command: z.string().nullable(),
          paths: z.array(z.string()),
          count,
          run_id: z.string(),
          seq: count,
        }),
      ),
      rules: z.array(z.object({ rule: ruleSchema, calls: count })),
      standing_approvals: z.array(policySchema.shape.standing_approvals.element.extend({ runs: count })),
    }),
  },
})
