import { z } from 'zod'
import { LANGUAGES } from '@/lib/domain/language'
import { VALIDATION_TEXT } from '@/lib/i18n/catalogs/validation'
import { choice, line, text } from '../fields'
import { defineOperations } from '../operation'

export const modeSchema = z
  .object({
    id: z.string(),
    description: z.string(),
    built_in: z.boolean(),
    allows_diff: z.boolean(),
    allows_commit: z.boolean(),
  })
  .meta({ id: 'Mode' })
export type ModeEntry = z.infer<typeof modeSchema>

export const modeOperations = defineOperations({
  listModes: {
    method: 'GET',
    path: '/modes',
    summary: 'The table of modes',
    permission: 'read',
    input: z.object({}),
    output: z.object({ modes: z.array(modeSchema) }),
  },
  addMode: {
    method: 'POST',
    path: '/modes',
    summary: 'Add a mode. It can never produce a diff',
    permission: 'administer',
    status: 201,
    input: z.object({
      id: text
        .trim()
        .toLowerCase()
        .regex(/^[a-z][a-z0-9_-]{0,39}$/, VALIDATION_TEXT.en.rules.modeId),
      description: line(200),
      changes_code: z.boolean().meta({ description: 'Whether it needs to change code. True is refused' }),
    }),
    output: modeSchema,
  },
  getModeUse: {
    method: 'GET',
    path: '/modes/use',
    summary: 'For each mode, the runs that are in it and the violations that happened in it',
    permission: 'audit',
    input: z.object({}),
    output: z.object({
      modes: z.array(
        z.object({ id: z.string(), runs: z.number(), violations: z.number(), early_tries: z.number() }),
      ),
    }),
  },
  switchMode: {
    method: 'POST',
    path: '/switch-mode',
    summary: 'Get a mindset. It is advice: it keeps no state and grants nothing',
    permission: 'read',
    input: z.object({
      mode: text.max(200),
      language: choice(LANGUAGES).nullish().meta({ description: "By default the project's, or English" }),
    }),
    output: z.object({ mode: z.string(), mindset: z.string() }),
  },
})
