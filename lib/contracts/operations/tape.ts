import { z } from 'zod'
import { EVENT_KINDS } from '@/lib/domain/tape/kinds'
import { choice, download, numberParameter, onRun, pageSize, text } from '../fields'
import { defineOperations } from '../operation'
import { tapeEventSchema } from '../resources/tape'
import { tapeOverviewSchema, timelinePageSchema } from '../resources/timeline'

const next = z.number().nullable().meta({ description: 'Pass as `after`; null at the end' })
const pageOfEvents = z.object({ events: z.array(tapeEventSchema), next })

export const tapeOperations = defineOperations({
  getTape: {
    method: 'GET',
    path: '/runs/{id}/tape',
    summary: "Read a run's tape, oldest first",
    permission: 'read',
    input: onRun.extend({ after: numberParameter.default(0), limit: pageSize(500, 2000) }),
    output: pageOfEvents,
  },
  getTimeline: {
    method: 'GET',
    path: '/runs/{id}/timeline',
    summary: "Read a run's tape in either direction: filtered and searched, or with its runs of reads folded",
    permission: 'read',
    input: onRun.extend({
      after: numberParameter.optional().meta({ description: 'Read forwards from here' }),
      before: numberParameter
        .optional()
        .meta({ description: 'Without `after`, read backwards from here, or else from the end' }),
      kind: choice(EVENT_KINDS).optional(),
      search: text.max(200).optional().meta({ description: 'Words that must all be in the event' }),
      limit: pageSize(100, 500),
    }),
    output: timelinePageSchema,
  },
  getTapeOverview: {
    method: 'GET',
    path: '/runs/{id}/tape/overview',
    summary: "A run's phases over time, and where its violations and handoffs are",
    permission: 'read',
    input: onRun,
    output: tapeOverviewSchema,
  },
  exportTape: {
    method: 'GET',
    path: '/runs/{id}/tape.jsonl',
    summary: "Export a run's tape: one event a line, then a signed checkpoint",
    permission: 'read',
    produces: 'application/x-ndjson',
    input: onRun,
    output: download,
  },
  checkChain: {
    method: 'GET',
    path: '/runs/{id}/tape/chain',
    summary: "Check the hashes and links of one stretch of a run's tape",
    permission: 'read',
    input: onRun.extend({
      after: numberParameter.optional().meta({ description: 'A `seq`. Without it, the newest events' }),
      limit: pageSize(1000, 10_000),
    }),
    output: z.object({
      after: z.number(),
      last: z.number().meta({ description: 'The stretch is the events after `after`, up to this one' }),
      seq: z.number().meta({ description: "The tape's last event" }),
      problem: z.object({ seq: z.number().nullable(), message: z.string() }).nullable(),
      erasures: z
        .array(
          z.object({
            seq: z.number(),
            erased_at: z.string(),
            erased_by: z.string(),
            events: z.array(z.number()),
          }),
        )
        .optional()
        .meta({ description: 'Which events had text erased, and by whom. Missing when none had' }),
      next,
    }),
  },
  eraseText: {
    method: 'POST',
    path: '/runs/{id}/erasures',
    summary: "Remove a secret from a run's events and from every table that copies them",
    permission: 'administer',
    input: onRun.extend({
      text: text.max(20_000).meta({ description: 'Each of its lines is erased wherever it stands' }),
    }),
    output: z.object({
      seq: z
        .number()
        .nullable()
        .meta({ description: 'The event that records the erasure. Null when nothing held the text' }),
      events: z.array(z.number()).meta({ description: 'The `seq` of each event that held it' }),
      rows: z.number().meta({ description: 'How many other rows held it' }),
    }),
  },
  getAdministrationTape: {
    method: 'GET',
    path: '/administration/tape',
    summary: 'Read the changes to projects, policy, modes, members and tokens',
    permission: 'audit',
    input: z.object({
      order: choice(['oldest', 'newest']).default('oldest').meta({ description: 'Which come first' }),
      after: numberParameter.optional(),
      limit: pageSize(500, 2000),
    }),
    output: pageOfEvents,
  },
  exportAdministrationTape: {
    method: 'GET',
    path: '/administration/tape.jsonl',
    summary: 'Export the administration tape: one event a line, then a signed checkpoint',
    permission: 'audit',
    produces: 'application/x-ndjson',
    input: z.object({}),
    output: download,
  },
  getSigningKey: {
    method: 'GET',
    path: '/public-key',
    summary: 'The public key that verifies exports and checkpoints',
    permission: 'read',
    input: z.object({}),
    output: z.object({ algorithm: z.literal('Ed25519'), public_key: z.string() }),
  },
})
