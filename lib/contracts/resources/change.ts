import { z } from 'zod'
import { ATTRIBUTIONS, CHANGE_SOURCES, FILE_STATUSES, RESOLUTIONS } from '@/lib/domain/changes/file-change'
import { timestamp } from '../fields'

const changeSchema = z
  .object({
    id: z.string(),
    seq: z.number().meta({ description: 'Its event on the tape' }),
    source: z.enum(CHANGE_SOURCES),
    act: z.number().nullable().meta({ description: 'The number of the Act that it was made under, from 1' }),
    work_tree: z.string().nullable().meta({ description: "The client's key for the work tree" }),
    commit: z.string().nullable(),
    subject: z.string().nullable().meta({ description: 'The first line of its message' }),
    created_at: timestamp,
  })
  .meta({ id: 'Change' })
export type Change = z.infer<typeof changeSchema>

const resolution = z
  .enum(RESOLUTIONS)
  .nullable()
  .meta({ description: 'How drift or an unattributed change was closed; null while it is open' })

const fileEditSchema = z.object({
  change_id: z.string(),
  status: z.enum(FILE_STATUSES),
  attribution: z.enum(ATTRIBUTIONS),
  resolution,
  old_path: z.string().nullable(),
  old_blob: z.string().nullable(),
  new_blob: z.string().nullable(),
  old_mode: z.string().nullable(),
  new_mode: z.string().nullable(),
  undone_by: z.string().nullable().meta({ description: 'The change that has taken it back' }),
  same_content: z.boolean().meta({ description: 'Only the name or the file mode changed' }),
  binary: z.boolean(),
  additions: z.number(),
  deletions: z.number(),
})
export type FileEdit = z.infer<typeof fileEditSchema>

const changedFileSchema = z
  .object({
    path: z.string(),
    status: z.enum(FILE_STATUSES),
    attribution: z.enum(ATTRIBUTIONS).meta({ description: '`permitted` only if every edit was' }),
    resolution,
    claimed_by: z.array(z.string()).meta({ description: 'Who has claimed changes to it as their own work' }),
    edits: z.array(fileEditSchema).meta({ description: 'What each change did to it, oldest first' }),
  })
  .meta({ id: 'ChangedFile' })
export type ChangedFile = z.infer<typeof changedFileSchema>

export const runChangesSchema = z.object({
  changes: z.array(changeSchema).meta({ description: 'Oldest first' }),
  files: z.array(changedFileSchema).meta({ description: 'Those that no permit accounts for come first' }),
  untouched: z.array(z.string()).meta({
    description: "The last Act's paths (before any Act, the newest revision's) under which nothing changed",
  }),
})
export type RunChanges = z.infer<typeof runChangesSchema>
