import { z } from 'zod'
import { FILE_STATUSES, OMISSIONS } from '@/lib/domain/changes/file-change'
import { TEST_OUTCOMES } from '@/lib/domain/tasks/evidence'
import { timestamp } from '../fields'
import { actSchema } from './plan'
import { commandRequestSchema } from './request'
import { taskSchema } from './task'

const netFileSchema = z
  .object({
    path: z.string(),
    old_path: z.string().nullable().meta({ description: 'Set on a rename' }),
    status: z.enum(FILE_STATUSES),
    old_mode: z.string().nullable(),
    new_mode: z.string().nullable(),
    binary: z.boolean(),
    additions: z.number(),
    deletions: z.number(),
    drift: z.boolean().meta({ description: 'Some of it is open drift' }),
    omitted: z.enum(OMISSIONS).nullable().meta({ description: 'Why `result.patch` cannot hold it' }),
    diff_id: z
      .string()
      .nullable()
      .meta({ description: 'It changes whenever the diff does. Null when none is kept' }),
  })
  .meta({ id: 'NetFile' })
export type NetFileView = z.infer<typeof netFileSchema>

export const netChangeSchema = z.object({
  files: z.array(netFileSchema).meta({ description: "The net change, without other people's edits" }),
  additions: z.number(),
  deletions: z.number(),
  untouched: z.array(z.string()).meta({ description: 'The approved paths under which nothing changed' }),
  act_count: z.number(),
  seq: z.number().meta({ description: 'The event of the last change that it includes' }),
  reviewed_seq: z.number().nullable().meta({ description: 'The `seq` that the caller last reviewed' }),
})
export type NetChange = z.infer<typeof netChangeSchema>

const exitCode = z.number().nullable().meta({ description: 'Null when the client did not report it' })

const executorBranchSchema = z.object({
  name: z.string(),
  commit: z.string().meta({ description: "The run's last commit" }),
  subject: z.string().nullable(),
  is_undo: z.boolean().meta({ description: 'That commit takes the earlier ones back' }),
  state: z
    .enum(['current', 'behind', 'diverged', 'missing'])
    .meta({ description: '`current` if the branch holds it' }),
  ref: z.string().nullable().meta({ description: 'What holds the commits that the branch lacks' }),
  merge_command: z.string().meta({ description: "It merges all of the run's commits" }),
})
export type ExecutorBranch = z.infer<typeof executorBranchSchema>

export const resultSchema = netChangeSchema
  .extend({
    run_id: z.string(),
    url: z.string(),
    title: z.string(),
    acts: z
      .array(actSchema.extend({ number: z.number() }))
      .meta({ description: 'Those that the result is of' }),
    tasks: z.array(taskSchema),
    commands: z
      .array(
        z.object({
          seq: z.number(),
          command: z.string(),
          cwd: z.string().nullable(),
          kind: z.enum(['read', 'sandboxed', 'permitted']),
          exit_code: exitCode,
        }),
      )
      .meta({ description: 'Oldest first, from the last 1,000 calls. A read is listed only if it failed' }),
    tests: z
      .array(
        z.object({
          seq: z.number(),
          command: z.string(),
          exit_code: exitCode,
          outcome: z.enum(TEST_OUTCOMES),
        }),
      )
      .meta({ description: 'The last result of each test command in each folder, failures first' }),
    drift: z.object({ open: z.number(), closed: z.number() }).meta({ description: 'In files' }),
    requests: z.array(commandRequestSchema),
    branch: executorBranchSchema.nullable().meta({ description: 'Set when the executor has made commits' }),
    undo_command: z.string().nullable().meta({ description: 'Set when the run has changed a work tree' }),
    undone: z
      .object({ by: z.string(), at: timestamp })
      .nullable()
      .meta({ description: 'Set while the last thing that happened to its changes is an undo' }),
  })
  .meta({ id: 'RunResult' })
export type RunResult = z.infer<typeof resultSchema>
