import type { InputOf } from '@/lib/contracts/operations'
import type { Project } from '@/lib/contracts/resources/project'
import { findRepository } from '@/lib/infra/git/repository'
import type { Call } from '../access/caller'
import { writeAdministration } from '../write-administration'
import { findProject, projectView, requireFreeName } from './record'

export async function updateProject(call: Call, input: InputOf<'updateProject'>): Promise<Project> {
  const givenPath = input.repository_path && (await findRepository(input.repository_path))

  return writeAdministration<Project>(call, async (tx) => {
    const project = await findProject(tx, input.project)
    const name = input.name ?? project.name
    const repositoryPath = givenPath === undefined ? project.repositoryPath : givenPath
    if (name === project.name && repositoryPath === project.repositoryPath) {
      return { unchanged: projectView(project) }
    }
    await requireFreeName(tx, name, project.id)
    await tx.project.update({ where: { id: project.id }, data: { name, repositoryPath } })
    return {
      events: [
        {
          event_type: 'project_changed',
          details: { project_id: project.id, name, repository_path: repositoryPath },
        },
      ],
      answer: projectView({ ...project, name, repositoryPath }),
    }
  })
}
