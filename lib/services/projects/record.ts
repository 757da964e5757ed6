import type { Project } from '@/lib/contracts/resources/project'
import { ActgateError } from '@/lib/domain/errors'
import { DEFAULT_POLICY, type Policy } from '@/lib/domain/policy'
import type { Transaction } from '@/lib/infra/database/client'
import type { Project as ProjectRow } from '@/lib/infra/database/models'

export interface ProjectRecord extends Omit<ProjectRow, 'policy'> {
  policy: Policy
}

export function projectRecord(row: ProjectRow): ProjectRecord {
  // A policy stored before a setting existed gets that setting's default.
  return { ...row, policy: { ...DEFAULT_POLICY, ...(JSON.parse(row.policy) as Partial<Policy>) } }
}

export async function loadProject(reader: Transaction, id: string): Promise<ProjectRecord> {
  return projectRecord(await reader.project.findUniqueOrThrow({ where: { id } }))
}

export function isSameName(one: string, other: string): boolean {
  return one.normalize('NFKC').trim().toLowerCase() === other.normalize('NFKC').trim().toLowerCase()
}

/** By id, or by name in any letter case. */
export async function findProject(reader: Transaction, nameOrId: string): Promise<ProjectRecord> {
  const known = await reader.project.findMany({ select: { id: true, name: true } })
  const match = known.find((project) => project.id === nameOrId || isSameName(project.name, nameOrId))
  if (!match) {
    throw projectNotFound(nameOrId)
  }
  return loadProject(reader, match.id)
}

export function projectNotFound(nameOrId: string): ActgateError {
  return new ActgateError('not_found', `There is no project named ${JSON.stringify(nameOrId)}.`)
}

export function projectView(project: ProjectRecord): Project {
  return {
    id: project.id,
    name: project.name,
    language: project.policy.language,
    repository_path: project.repositoryPath,
    created_at: project.createdAt.toISOString(),
  }
}
