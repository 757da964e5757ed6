import { z } from 'zod'
import { LANGUAGES } from '@/lib/domain/language'
import { ENFORCEMENTS } from '@/lib/domain/policy'
import { timestamp } from '../fields'

export const projectSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    language: z.enum(LANGUAGES),
    repository_path: z.string().nullable(),
    enforcement: z.enum(ENFORCEMENTS),
    restricted: z.boolean().meta({ description: 'Only admins and `members` see it' }),
    members: z.array(z.string()).meta({ description: 'Email addresses' }),
    archived: z.boolean(),
    created_at: timestamp,
  })
  .meta({ id: 'Project' })
export type Project = z.infer<typeof projectSchema>
