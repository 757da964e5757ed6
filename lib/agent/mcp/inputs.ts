import { z } from 'zod'
import { choice } from '@/lib/contracts/fields'
import { operations } from '@/lib/contracts/operations'
import { MODE_NAMES } from '@/lib/domain/mindsets'
import type { ToolName } from './tool-name'

const inRun = z.object({
  run_id: z
    .string()
    .optional()
    .meta({ description: 'Leave it out, unless you were told to join a certain run' }),
})

const {
  createRun,
  submitPlan,
  amendPlan,
  followUp,
  createRequest,
  updateTask,
  updateTasks,
  applyDiff,
  reportResult,
} = operations

const thenWait = inRun.extend({
  wait: z
    .boolean()
    .optional()
    .meta({ description: 'Go straight on to wait for the verdict, as wait_for_review does' }),
})

/** Each tool takes the fields of its route, with the run's id filled in for it. */
export const TOOL_INPUTS = {
  get_status: inRun,
  submit_plan: thenWait.extend(submitPlan.input.omit({ id: true }).shape),
  wait_for_review: inRun.extend({
    for_handoff: z
      .boolean()
      .optional()
      .meta({ description: 'For an Init agent while another agent executes: keep waiting during the Act' }),
    timeout: z
      .number()
      .min(0)
      .optional()
      .meta({ description: 'Seconds. Leave it out to wait as long as allowed' }),
  }),
  follow_up: thenWait.extend(followUp.input.omit({ id: true }).shape),
  request_files: thenWait.extend(amendPlan.input.omit({ id: true }).shape),
  request_command: thenWait.extend(createRequest.input.omit({ id: true }).shape),
  update_task: inRun.extend(updateTask.input.omit({ id: true }).partial().shape).extend({
    tasks: updateTasks.input.shape.tasks
      .optional()
      .meta({ description: 'Several, in place of `task` and `status`' }),
    add: z.boolean().optional().meta({ description: 'Add a new task, named by `task`' }),
  }),
  apply_diff: inRun.extend(applyDiff.input.omit({ id: true }).shape),
  report_result: inRun.extend(reportResult.input.omit({ id: true }).shape),
  switch_mode: z.object({ mode: choice(MODE_NAMES) }),
  start_run: createRun.input.pick({
    title: true,
    mode_id: true,
    base: true,
    session_key: true,
    project: true,
  }),
} satisfies Record<ToolName, z.ZodObject>

export type ToolInput<Name extends ToolName> = z.input<(typeof TOOL_INPUTS)[Name]>
