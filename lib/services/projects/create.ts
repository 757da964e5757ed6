import type { InputOf } from '@/lib/contracts/operations'
import type { Project } from '@/lib/contracts/resources/project'
import { withOverrides } from '@/lib/domain/policy-inheritance'
import { findRepository } from '@/lib/infra/git/repository'
import { newId } from '../ids'
import { type AdministrationCall, writeAdministration } from '../write-administration'
import { changeAccess } from './access'
import { loadDefaultPolicy } from './default-policy'
import { loadProject, projectRecord, projectView, requireFreeName } from './record'

export async function createProject(
  call: AdministrationCall,
  input: InputOf<'createProject'>,
): Promise<Project> {
  const repositoryPath = input.repository_path ? await findRepository(input.repository_path) : null

  return writeAdministration(call, async (tx, now) => {
    await requireFreeName(tx, input.name)
    const defaults = await loadDefaultPolicy(tx)
    const { language } = input
    const overrides = language && language !== defaults.policy.language ? { language } : {}
    const policy = withOverrides(defaults.policy, overrides)
    const row = await tx.project.create({
      data: {
        id: newId('project'),
        name: input.name,
        repositoryPath,
        policy: JSON.stringify(policy),
        overrides: JSON.stringify(overrides),
        standingApproverIds: JSON.stringify(defaults.standingApproverIds),
        createdAt: now,
      },
    })
    const details = { project_id: row.id, name: row.name, repository_path: repositoryPath, policy }
    const access = await changeAccess(tx, await projectView(tx, projectRecord(row)), input)
    return {
      events: [{ event_type: 'project_added', details }, ...access],
      answer: await projectView(tx, await loadProject(tx, row.id)),
    }
  })
}
