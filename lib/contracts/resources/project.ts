import { z } from 'zod'
import { LANGUAGES } from '@/lib/domain/language'
import { timestamp } from '../fields'

export const projectSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    language: z.enum(LANGUAGES),
    repository_path: z.string().nullable(),
    created_at: timestamp,
  })
  .meta({ id: 'Project' })
export type Project = z.infer<typeof projectSchema>
