import { z } from 'zod'
import { LANGUAGES } from '@/lib/domain/language'
import { choice, text } from '../fields'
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
