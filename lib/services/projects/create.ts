import type { InputOf } from '@/lib/contracts/operations'
import type { Project } from '@/lib/contracts/resources/project'
import { ActgateError } from '@/lib/domain/errors'
import { DEFAULT_POLICY } from '@/lib/domain/policy'
import { findRepository } from '@/lib/infra/git/repository'
import { newId } from '../ids'
import { type AdministrationCall, writeAdministration } from '../write-administration'
import { isSameName, projectRecord, projectView } from './record'

export async function createProject(
  call: AdministrationCall,
  input: InputOf<'createProject'>,
): Promise<Project> {
  const repositoryPath = input.repository_path ? await findRepository(input.repository_path) : null
  const policy = { ...DEFAULT_POLICY, language: input.language ?? DEFAULT_POLICY.language }

  return writeAdministration(call, async (tx, now) => {
    const known = await tx.project.findMany({ select: { name: true } })
    if (known.some((project) => isSameName(project.name, input.name))) {
      throw new ActgateError(
        'already_exists',
        `A project named ${JSON.stringify(input.name)} already exists.`,
      )
    }
    const row = await tx.project.create({
      data: {
        id: newId('project'),
        name: input.name,
        repositoryPath,
        policy: JSON.stringify(policy),
        createdAt: now,
      },
    })
    const details = { project_id: row.id, name: row.name, repository_path: repositoryPath, policy }
    return { events: [{ event_type: 'project_added', details }], answer: projectView(projectRecord(row)) }
  })
}
