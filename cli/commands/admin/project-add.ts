import { resolve } from 'node:path'
import { projectOperations } from '@/lib/contracts/operations/projects'
import { ActgateError } from '@/lib/domain/errors'
import { createProject } from '@/lib/services/projects/create'
import { OPERATOR } from '@/lib/services/write-administration'
import { withDatabase } from '../../database'
import { type OutputOptions, print } from '../../output'

interface ProjectAddOptions extends OutputOptions {
  repo?: string
  language?: string
}

export async function projectAdd(name: string, options: ProjectAddOptions): Promise<void> {
  const { data, error } = projectOperations.createProject.input.safeParse({
    name,
    language: options.language,
    // The server runs in another folder, so a relative path is settled here.
    repository_path: options.repo && resolve(options.repo),
  })
  if (error) {
    const problems = error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`)
    throw new ActgateError('invalid_request', problems.join('; '))
  }
  const project = await withDatabase(() => createProject(OPERATOR, data))
  print(options, project, `Added the project ${project.name}.`)
}
