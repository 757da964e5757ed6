import type { Project } from '@/lib/contracts/resources/project'
import { ActgateError } from '@/lib/domain/errors'
import type { EventDraft } from '@/lib/domain/tape/events'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Transaction } from '@/lib/infra/database/client'
import { findMember } from '../members/record'

interface AccessChange {
  restricted?: boolean | undefined
  members?: string[] | undefined
  seen_members?: string[] | undefined
}

function areSame(one: readonly string[], other: readonly string[]): boolean {
  return [...new Set(one)].sort().join() === [...new Set(other)].sort().join()
}

/** Sets who sees a project. It gives no event when nothing changes. */
export async function changeAccess(
  tx: Transaction,
  before: Project,
  { restricted = before.restricted, members = before.members, seen_members }: AccessChange,
): Promise<EventDraft<'project_access_changed'>[]> {
  if (seen_members && !areSame(seen_members, before.members)) {
    throw new ActgateError('stale_revision', localize(ERROR_TEXT, 'projects.membersChanged'))
  }
  if (restricted === before.restricted && areSame(members, before.members)) return []
  const projectId = before.id
  const emails = [...new Set(members)].sort()
  await tx.project.update({ where: { id: projectId }, data: { restricted } })
  await tx.projectMember.deleteMany({ where: { projectId } })
  for (const email of emails) {
    await tx.projectMember.create({ data: { projectId, userId: (await findMember(tx, { email })).id } })
  }
  const details = { project_id: projectId, name: before.name, restricted, members: emails }
  return [{ event_type: 'project_access_changed', details }]
}
