import { z } from 'zod'
import { VIOLATION_CODES, VIOLATION_KINDS } from '@/lib/domain/audit/kinds'
import {
  booleanParameter,
  choice,
  download,
  identifier,
  numberParameter,
  omittable,
  onRun,
  pageSize,
  period,
  prose,
  text,
} from '../fields'
import { defineOperations } from '../operation'
import {
  approvalSchema,
  violationGroupSchema,
  violationSchema,
  violationSummarySchema,
} from '../resources/audit'

const projectAndPeriod = z.object({
  project: identifier.optional().meta({ description: 'Its name or id' }),
  ...period,
})

const violationFilter = projectAndPeriod.extend({
  mode: identifier.optional(),
  code: choice(VIOLATION_CODES, { drift: 'drift_detected' }).optional(),
  kind: choice(VIOLATION_KINDS).optional(),
  actor: text.max(320).optional().meta({ description: "An id or a name, or the email of an agent's owner" }),
  reviewed: booleanParameter.optional(),
  early_tries: booleanParameter
    .optional()
    .meta({ description: 'Only the tries before an Act (`act_required`), or all but those' }),
})
export type ViolationFilter = z.output<typeof violationFilter>

const approvalFilter = projectAndPeriod.extend({
  approver: text.max(320).optional().meta({ description: 'An id, a name or an email' }),
})

const paging = { cursor: text.max(500).optional(), limit: pageSize(50, 200) }
const next = z.string().nullable().meta({ description: 'Pass as `cursor`; null at the end' })

export const auditOperations = defineOperations({
  listViolations: {
    method: 'GET',
    path: '/violations',
    summary: 'List blocked attempts and drift, newest first',
    permission: 'audit',
    input: violationFilter.extend({ group: identifier.optional(), ...paging }),
    output: z.object({ violations: z.array(violationSchema), next }),
  },
  exportViolations: {
    method: 'GET',
    path: '/violations.csv',
    summary: 'Export every violation that matches, newest first',
    permission: 'audit',
    produces: 'text/csv',
    input: violationFilter.extend({ group: identifier.optional() }),
    output: download,
  },
  listViolationGroups: {
    method: 'GET',
    path: '/violations/groups',
    summary: 'List violations with their repeats grouped: the same attempt in one run on one UTC day',
    permission: 'audit',
    input: violationFilter.extend(paging),
    output: z.object({ groups: z.array(violationGroupSchema), next }),
  },
  summarizeViolations: {
    method: 'GET',
    path: '/violations/summary',
    summary: 'Count violations by day, code, mode, project and actor',
    permission: 'audit',
    input: violationFilter,
    output: violationSummarySchema,
  },
  reviewViolation: {
    method: 'POST',
    path: '/runs/{id}/violations/{seq}/review',
    summary: 'Mark a violation as reviewed, on the tape. An earlier review stays as it is',
    permission: 'review',
    input: onRun.extend({
      seq: numberParameter,
      note: omittable(prose.trim().max(2000)),
      repeats: omittable(z.boolean()).meta({ description: 'Also its earlier repeats' }),
    }),
    output: z.object({ reviewed: z.number().meta({ description: 'How many were marked' }) }),
  },
  listApprovals: {
    method: 'GET',
    path: '/approvals',
    summary: 'Who approved which revision, for whose agent, and what followed; newest first',
    permission: 'audit',
    input: approvalFilter.extend(paging),
    output: z.object({ approvals: z.array(approvalSchema), next }),
  },
  exportApprovals: {
    method: 'GET',
    path: '/approvals.csv',
    summary: 'Export every approval that matches, newest first',
    permission: 'audit',
    produces: 'text/csv',
    input: approvalFilter,
    output: download,
  },
})
