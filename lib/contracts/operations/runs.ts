import { z } from 'zod'
import { LIMITS } from '@/lib/domain/limits'
import { OUTCOMES, RUN_TRAITS, WAITING_FOR } from '@/lib/domain/phase/state'
import { PHASES } from '@/lib/domain/phase/table'
import {
  booleanParameter,
  choice,
  download,
  identifier,
  line,
  numberParameter,
  onRun,
  ownerParameter,
  pageSize,
  period,
  text,
} from '../fields'
import { defineOperations } from '../operation'
import { runSchema, runSummarySchema } from '../resources/run'
import { tapeEventSchema } from '../resources/tape'

const runWithEventsSchema = z.object({ run: runSchema, events: z.array(tapeEventSchema) })

export const runOperations = defineOperations({
  createRun: {
    method: 'POST',
    path: '/runs',
    summary: 'Start a run, in Plan. A known `session_key` answers 200 with its run',
    permission: 'report',
    misnamedFields: { mode: 'mode_id' },
    status: 201,
    input: z.object({
      title: line(2000),
      mode_id: text.max(200).nullish(),
      base: line(500).nullish(),
      branch: line(500).nullish(),
      session_key: text.min(1).max(500).nullish(),
      client: line(100).nullish(),
      previous_run_id: identifier.nullish().meta({
        description: "The conversation's run before it was cleared, which a person may swap back in",
      }),
      project: identifier.nullish().meta({ description: 'Its name or id. An agent token implies it' }),
    }),
    output: runSchema.extend({ resumed: z.boolean() }),
  },
  listRuns: {
    method: 'GET',
    path: '/runs',
    summary: 'List runs, newest first. `from` and `to` bound their start',
    permission: 'read',
    input: z.object({
      search: text.max(200).optional().meta({
        description: "Words that must all be in the title or the run's plans, or a whole id or branch",
      }),
      project: identifier.optional(),
      mode: identifier.optional(),
      phase: choice(PHASES).optional(),
      waiting_for: choice(WAITING_FOR).optional(),
      status: choice(OUTCOMES, { revoked: 'stopped' }).optional(),
      branch: text.max(500).optional(),
      owner: ownerParameter,
      ...period,
      has: choice(RUN_TRAITS).optional(),
      hide_empty: booleanParameter
        .optional()
        .meta({ description: 'Leave out runs with no plan and no change' }),
      cursor: text.max(500).optional(),
      limit: pageSize(50, 200),
    }),
    output: z.object({ runs: z.array(runSummarySchema), next: z.string().nullable() }),
  },
  getInbox: {
    method: 'GET',
    path: '/inbox',
    summary: 'The runs that wait for a person, longest first, and those in Act',
    permission: 'read',
    input: z.object({
      mine: booleanParameter
        .optional()
        .meta({ description: 'Only your runs, and those that need your review' }),
      limit: pageSize(50, 200),
    }),
    output: z.object({
      waiting: z.array(runSummarySchema),
      waiting_count: z.number(),
      everyones_waiting_count: z.number().meta({ description: 'The count without `mine`' }),
      acting: z.array(runSummarySchema),
      acting_count: z.number(),
      has_runs: z.boolean(),
    }),
  },
  getRun: {
    method: 'GET',
    path: '/runs/{id}',
    summary: 'Read a run',
    permission: 'read',
    input: onRun,
    output: runSchema,
  },
  updateRun: {
    method: 'PATCH',
    path: '/runs/{id}',
    summary: "Set a run's title, or the branch that its agent is on",
    permission: 'report',
    input: onRun.extend({ title: line(2000).nullish(), branch: line(500).nullish() }),
    output: runSchema,
  },
  deleteRun: {
    method: 'DELETE',
    path: '/runs/{id}',
    summary: 'Remove a run for good. Its id and last hash stay on the administration tape',
    permission: 'administer',
    input: onRun,
    output: z.object({ id: z.string(), seq: z.number(), hash: z.string() }),
  },
  swapRun: {
    method: 'POST',
    path: '/runs/{id}/swap',
    summary: 'Send a cleared conversation back to its previous run. Answers with that run',
    permission: 'review',
    input: onRun,
    output: runSchema,
  },
  wait: {
    method: 'GET',
    path: '/runs/{id}/wait',
    summary: 'Wait for a verdict, a message, a handoff or a change of phase',
    permission: 'read',
    input: onRun.extend({
      after: numberParameter
        .optional()
        .meta({ description: 'A `seq`. Without it, an agent gets what it has not yet been told' }),
      peek: booleanParameter.optional().meta({ description: 'The events do not count as told' }),
      timeout: z.coerce
        .number<number>()
        .min(0)
        .default(LIMITS.waitSeconds)
        .meta({ description: `Seconds; more than ${LIMITS.waitSeconds} counts as ${LIMITS.waitSeconds}` }),
    }),
    output: runWithEventsSchema,
  },
  getBriefing: {
    method: 'POST',
    path: '/runs/{id}/briefings',
    summary: "Words for the agent, in the project's language. Each piece of news is given to a token once",
    permission: 'report',
    input: onRun.extend({
      detail: choice(['news', 'status', 'start']).default('status').meta({
        description:
          '`news` is empty unless something happened. `status` adds the phase, plan and tasks, and `start` the core behaviour',
      }),
      whole: z.boolean().nullish().meta({ description: 'Do not shorten the text to fit a hook' }),
    }),
    output: runWithEventsSchema.extend({ text: z.string() }),
  },
  streamEvents: {
    method: 'GET',
    path: '/events',
    summary: 'Server-sent events: `ready` on connecting or after a gap, then `run` for each run that changes',
    permission: 'read',
    produces: 'text/event-stream',
    input: z.object({}),
    output: download,
  },
})
