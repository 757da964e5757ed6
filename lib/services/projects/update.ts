import type { InputOf } from '@/lib/contracts/operations'
import type { Project } from '@/lib/contracts/resources/project'
import { findRepository } from '@/lib/infra/git/repository'
import { deliver } from '@/lib/infra/notifier'
import type { Call } from '../access/caller'
import { type AdministrationEvents, writeAdministration } from '../write-administration'
import { changeAccess } from './access'
import { findProject, loadProject, projectView, requireFreeName } from './record'

export async function updateProject(call: Call, input: InputOf<'updateProject'>): Promise<Project> {
  const givenPath = input.repository_path && (await findRepository(input.repository_path))

  const updated = await writeAdministration<Project>(call, async (tx, now) => {
    const project = await findProject(tx, input.project)
    const before = await projectView(tx, project)
    const { name = before.name, archived = before.archived } = input
    const repositoryPath = givenPath === undefined ? project.repositoryPath : givenPath
    const where = { id: project.id }
    const about = { project_id: project.id, name }
    const events: AdministrationEvents[number][] = await changeAccess(tx, { ...before, name }, input)
    if (name !== project.name || repositoryPath !== project.repositoryPath) {
      await requireFreeName(tx, name, project.id)
      await tx.project.update({ where, data: { name, repositoryPath } })
      events.push({ event_type: 'project_changed', details: { ...about, repository_path: repositoryPath } })
    }
    if (archived !== before.archived) {
      await tx.project.update({ where, data: { archivedAt: archived ? now : null } })
      events.push({ event_type: 'project_archived', details: { ...about, archived } })
    }
    const [first, ...rest] = events
    if (!first) return { unchanged: before }
    return { events: [first, ...rest], answer: await projectView(tx, await loadProject(tx, project.id)) }
  })
  // Open pages read everything again, since they may have gained or lost this project.
  deliver('resync')
  return updated
}
