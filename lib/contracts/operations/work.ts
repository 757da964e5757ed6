import { z } from 'zod'
import { LIMITS } from '@/lib/domain/limits'
import { TASK_STATUSES } from '@/lib/domain/tasks/status'
import { choice, line, numberParameter, omittable, onRun, pageSize, prose, text } from '../fields'
import { defineOperations } from '../operation'
import { handoffSchema } from '../resources/handoff'
import { runSchema } from '../resources/run'
import { tapeEventSchema } from '../resources/tape'

const onTask = onRun.extend({ task: text.min(1).meta({ description: "The task's id, or its name" }) })

const taskStatus = choice(TASK_STATUSES, {
  canceled: 'cancelled',
  completed: 'done',
  pending: 'not_started',
  未开始: 'not_started',
  等待中: 'waiting',
  进行中: 'in_progress',
  已完成: 'done',
  已取消: 'cancelled',
  出现问题: 'problem',
})

const taskUpdate = z.object({
  task: onTask.shape.task,
  status: taskStatus,
  note: prose.max(10_000).nullish(),
})
const taskUpdates = z.array(taskUpdate).max(1000)

// The fields are optional here so that a missing one is refused with advice, in the project's language.
const handoffContextSchema = z.object({
  trigger_reason: omittable(prose).meta({
    description: 'Required. One sentence on what is wrong with the design',
  }),
  problem_details: omittable(prose).meta({ description: 'Required. The full account' }),
  modification_suggestions: omittable(z.union([z.array(prose), prose])).meta({
    description: 'Required. One or more, each saying what to change and to what',
  }),
  execution_output_dir: omittable(prose).meta({ description: 'Where the output is. Kept as text' }),
  category: omittable(text).meta({
    description: 'business_rules, tool_definition, checker_design, coverage_gap or other',
  }),
})

export const workOperations = defineOperations({
  applyDiff: {
    method: 'POST',
    path: '/runs/{id}/diffs',
    summary: "Send a patch through the gate. If permitted, it becomes one commit on the run's branch",
    permission: 'report',
    status: 201,
    fieldLimits: {
      patch: { subject: 'patch', bytes: LIMITS.patchBytes },
      patch_base64: { subject: 'patch', bytes: LIMITS.patchBytes, encoding: 'base64' },
    },
    input: onRun.extend({
      patch: z.string().nullish().meta({ description: 'A unified diff, with paths from the root' }),
      patch_base64: z.string().nullish().meta({ description: 'The same, for a patch that is not UTF-8' }),
      message: prose.max(100_000).nullish().meta({ description: 'The commit message' }),
    }),
    output: z.object({
      commit: z.string(),
      branch: z.string(),
      files: z.array(z.string()),
      ref: z.string().nullable().meta({ description: 'The ref that holds the commit, if one does yet' }),
      notice: z.string().nullable().meta({ description: 'Why the branch did not move, and what to do' }),
    }),
  },
  addTask: {
    method: 'POST',
    path: '/runs/{id}/tasks',
    summary: 'Add a task',
    permission: 'report',
    input: onRun.extend({ name: line(2000) }),
    output: runSchema,
  },
  updateTask: {
    method: 'PATCH',
    path: '/runs/{id}/tasks/{task}',
    summary: "Set a task's status. `problem` ends any Act",
    permission: 'report',
    input: onRun.extend(taskUpdate.shape),
    output: runSchema,
  },
  updateTasks: {
    method: 'PATCH',
    path: '/runs/{id}/tasks',
    summary: 'Set several tasks at once. During an Act, finishing one starts the next',
    permission: 'report',
    input: onRun.extend({ tasks: taskUpdates }),
    output: runSchema,
  },
  getTaskEvidence: {
    method: 'GET',
    path: '/runs/{id}/tasks/{task}/evidence',
    summary: 'The changes and commands recorded while a task was in progress',
    permission: 'read',
    input: onTask.extend({ after: numberParameter.default(0), limit: pageSize(100, 1000) }),
    output: z.object({
      events: z.array(tapeEventSchema),
      next: z.number().nullable(),
      exit_codes: z
        .record(z.string(), z.number())
        .meta({ description: "How those commands ended, by their event's `seq`, where the client said" }),
    }),
  },
  reportResult: {
    method: 'POST',
    path: '/runs/{id}/results',
    summary: 'End the Act with a result. `need_layer1_fix` hands a design fault back to Init',
    permission: 'report',
    input: onRun.extend({
      status: choice(['completed', 'failed', 'need_layer1_fix']),
      summary: prose.nullish(),
      tasks: omittable(taskUpdates).meta({ description: 'Statuses to set first' }),
      context_for_handoff: omittable(handoffContextSchema),
    }),
    output: runSchema,
  },
  listHandoffs: {
    method: 'GET',
    path: '/runs/{id}/handoffs',
    summary: "List a run's handoffs, oldest first",
    permission: 'read',
    input: onRun,
    output: z.object({ handoffs: z.array(handoffSchema) }),
  },
})
