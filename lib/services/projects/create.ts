import type { InputOf } from '@/lib/contracts/operations'
import type { Project } from '@/lib/contracts/resources/project'
import { DEFAULT_POLICY } from '@/lib/domain/policy'
import { findRepository } from '@/lib/infra/git/repository'
import { newId } from '../ids'
import { type AdministrationCall, writeAdministration } from '../write-administration'
import { projectRecord, projectView, requireFreeName } from './record'

export async function createProject(
  call: AdministrationCall,
  input: InputOf<'createProject'>,
): Promise<Project> {
  const repositoryPath = input.repository_path ? await findRepository(input.repository_path) : null
  const policy = { ...DEFAULT_POLICY, language: input.language ?? DEFAULT_POLICY.language }

  return writeAdministration(call, async (tx, now) => {
    await requireFreeName(tx, input.name)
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
