import type { Project } from '@/lib/contracts/resources/project'
import { ActgateError } from '@/lib/domain/errors'
import { notice } from '@/lib/domain/phase/notices'
import { DEFAULT_POLICY, type Policy } from '@/lib/domain/policy'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { Project as ProjectRow } from '@/lib/infra/database/models'
import { sql } from '@/lib/infra/database/sql'
import { type Caller, type ProjectCondition, reachedProjects, reaches } from '../access/caller'

export interface ProjectRecord extends Omit<ProjectRow, 'policy'> {
  policy: Policy
}

export function projectRecord(row: ProjectRow): ProjectRecord {
  // A policy stored before a setting existed gets that setting's default.
  return { ...row, policy: { ...DEFAULT_POLICY, ...(JSON.parse(row.policy) as Partial<Policy>) } }
}

export async function loadProject(reader: Transaction, id: string): Promise<ProjectRecord> {
  const row = await sql.projectById(reader, id)
  if (!row) {
    throw projectNotFound(id)
  }
  return projectRecord(row)
}

function isSameName(one: string, other: string): boolean {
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

/** As `findProject`, but a project that the caller does not reach is not found. */
export async function findOwnProject(
  reader: Transaction,
  caller: Caller,
  nameOrId: string,
): Promise<ProjectRecord> {
  const project = await findProject(reader, nameOrId)
  if (!reaches(caller, project.id)) {
    throw projectNotFound(nameOrId)
  }
  return project
}

/** The project that a filter names, or else all that the caller reaches. */
export async function projectCondition(
  caller: Caller,
  nameOrId: string | undefined,
): Promise<ProjectCondition> {
  return nameOrId
    ? { equals: (await findOwnProject(database(), caller, nameOrId)).id }
    : reachedProjects(caller)
}

export function refuseIfArchived({ archivedAt, name, policy }: ProjectRecord): void {
  if (archivedAt !== null)
    throw new ActgateError('forbidden', notice(policy.language, 'archived', { project: name }))
}

export async function requireFreeName(reader: Transaction, name: string, ownId?: string): Promise<void> {
  const known = await reader.project.findMany({ select: { id: true, name: true } })
  if (known.some((project) => project.id !== ownId && isSameName(project.name, name))) {
    throw new ActgateError(
      'already_exists',
      localize(ERROR_TEXT, 'projects.exists', { name: JSON.stringify(name) }),
    )
  }
}

export function projectNotFound(nameOrId: string): ActgateError {
  return new ActgateError(
    'not_found',
    localize(ERROR_TEXT, 'projects.notFound', { name: JSON.stringify(nameOrId) }),
  )
}

export async function projectView(reader: Transaction, project: ProjectRecord): Promise<Project> {
  const members = await reader.user.findMany({
    where: { removedAt: null, projects: { some: { projectId: project.id } } },
    select: { email: true },
    orderBy: { email: 'asc' },
  })
  return {
    id: project.id,
    name: project.name,
    language: project.policy.language,
    repository_path: project.repositoryPath,
    enforcement: project.policy.enforcement,
    restricted: project.restricted,
    members: members.map(({ email }) => email),
    archived: project.archivedAt !== null,
    created_at: project.createdAt.toISOString(),
  }
}
