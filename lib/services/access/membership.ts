// Who sees a restricted project: admins, and the members named on it.
import type { Person } from '@/lib/contracts/fields'
import { holdersOf, may, type Role } from '@/lib/domain/roles'
import type { Transaction } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'

export const PERSON = { id: true, name: true, email: true } as const

export async function hiddenProjectIdsOf(
  reader: Transaction,
  user: { id: string; role: string },
): Promise<string[]> {
  if (may(user.role as Role, 'administer')) return []
  const where = { restricted: true, members: { none: { userId: user.id } } }
  return (await reader.project.findMany({ where, select: { id: true } })).map(({ id }) => id)
}

export function whoSees(project: { id: string; restricted: boolean }): Prisma.UserWhereInput {
  const isNamed = { OR: [{ role: 'admin' }, { projects: { some: { projectId: project.id } } }] }
  return { removedAt: null, ...(project.restricted && isNamed) }
}

export function whoReviews(project: { id: string; restricted: boolean }): Prisma.UserWhereInput {
  return { ...whoSees(project), role: { in: [...holdersOf('review')] } }
}

export function reviewersOf(
  reader: Transaction,
  project: { id: string; restricted: boolean },
): Promise<Person[]> {
  return reader.user.findMany({ where: whoReviews(project), select: PERSON, orderBy: { name: 'asc' } })
}
