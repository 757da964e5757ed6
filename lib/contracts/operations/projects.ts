import { z } from 'zod'
import { LANGUAGES } from '@/lib/domain/language'
import { ROLES } from '@/lib/domain/roles'
import { choice, line, text } from '../fields'
import { defineOperations } from '../operation'
import { projectSchema } from '../resources/project'

export const projectOperations = defineOperations({
  getCaller: {
    method: 'GET',
    path: '/me',
    summary: 'Who the token or session belongs to, and what it reaches',
    permission: 'read',
    input: z.object({}),
    output: z.object({
      type: z.enum(['person', 'agent']),
      user: z.object({ id: z.string(), name: z.string(), email: z.string(), role: z.enum(ROLES) }),
      project: projectSchema.nullable(),
      modes: z.array(z.string()).nullable(),
      terminal_act: z.boolean(),
    }),
  },
  listProjects: {
    method: 'GET',
    path: '/projects',
    summary: 'List projects',
    permission: 'read',
    input: z.object({}),
    output: z.object({ projects: z.array(projectSchema) }),
  },
  createProject: {
    method: 'POST',
    path: '/projects',
    summary: 'Add a project',
    permission: 'administer',
    status: 201,
    input: z.object({
      name: line(100),
      repository_path: text
        .min(1)
        .max(4096)
        .nullish()
        .meta({ description: 'A git repository on the server' }),
      language: choice(LANGUAGES, { zh_cn: 'zh', en_us: 'en' }).nullish(),
    }),
    output: projectSchema,
  },
})
