import { ActgateError } from '@/lib/domain/errors'
import { normalizeEmail } from '@/lib/domain/members/email'
import { sha256 } from '@/lib/domain/tape/chain'
import type { EventDraft } from '@/lib/domain/tape/events'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { newTokenSecret } from '@/lib/infra/auth/token'
import type { Transaction } from '@/lib/infra/database/client'
import type { Call, Caller } from '../access/caller'
import { hiddenProjectIdsOf } from '../access/membership'
import { newId } from '../ids'
import { checkModeIds } from '../modes/table'
import { findProject, projectNotFound, refuseIfArchived } from '../projects/record'
import { type AdministrationCall, writeAdministration } from '../write-administration'

export interface NewToken {
  /** The owner's email address. */
  user: string
  /** A name or an id. With it the token is an agent's; without, the owner's own. */
  project?: string | null | undefined
  modes?: readonly string[] | null | undefined
  name?: string | null | undefined
  machine?: boolean | null | undefined
  parentId?: string
  /** An ISO 8601 time. */
  expires_at?: string | null | undefined
}

export interface CreatedToken {
  id: string
  name: string
  /** Shown once; only its hash is stored. */
  token: string
}

export async function createToken(call: AdministrationCall, input: NewToken): Promise<CreatedToken> {
  const email = normalizeEmail(input.user)
  if (input.modes && (!input.project || input.modes.length === 0)) {
    const message = localize(ERROR_TEXT, 'tokens.onlyAgentTokenHasModes')
    throw new ActgateError('invalid_request', message, { field: 'modes' })
  }
  if (input.machine && (!input.project || input.modes)) {
    const message = localize(ERROR_TEXT, 'tokens.cannotSignMachineIn')
    throw new ActgateError('invalid_request', message, { field: 'machine' })
  }

  return writeAdministration(call, async (tx, now) => {
    const token = newTokenSecret()
    const { id, name, event } = await insertToken(tx, { ...input, user: email }, sha256(token), now)
    return { events: [event], answer: { id, name, token }, shownOnce: true }
  })
}

export async function insertToken(
  tx: Transaction,
  input: NewToken,
  hash: string,
  now: Date,
): Promise<{ id: string; name: string; event: EventDraft<'token_created'> }> {
  const owner = await tx.user.findUnique({ where: { email: input.user } })
  if (!owner || owner.removedAt) {
    throw new ActgateError('not_found', `${input.user} is not a member.`)
  }
  const project = input.project ? await findProject(tx, input.project) : null
  if (project && (await hiddenProjectIdsOf(tx, owner)).includes(project.id))
    throw projectNotFound(input.project ?? '')
  if (project) refuseIfArchived(project)
  const projectId = project?.id ?? null
  const expiresAt = input.expires_at ? new Date(input.expires_at) : null
  if (expiresAt && expiresAt <= now) {
    const message = localize(ERROR_TEXT, 'tokens.expiryInPast')
    throw new ActgateError('invalid_request', message, { field: 'expires_at' })
  }
  const modes = input.modes ? await checkModeIds(tx, input.modes) : null
  const id = newId('token')
  const name = input.name || (projectId ? `${owner.name}'s agent` : `${owner.name}'s token`)
  await tx.token.create({
    data: {
      id,
      name,
      projectId,
      hash,
      userId: owner.id,
      modes: modes && JSON.stringify(modes),
      machine: input.machine === true,
      parentId: input.parentId,
      expiresAt,
      createdAt: now,
    },
  })
  const details = {
    token_id: id,
    name,
    owner: owner.email,
    project_id: projectId,
    modes,
    ...(input.machine ? { machine: true as const } : {}),
    ...(expiresAt ? { expires_at: expiresAt.toISOString() } : {}),
    ...(input.parentId ? { parent_id: input.parentId } : {}),
  }
  return { id, name, event: { event_type: 'token_created', details } }
}

export function createOwnToken(call: Call, input: Omit<NewToken, 'user'>): Promise<CreatedToken> {
  return createToken(call, {
    ...input,
    user: call.caller.user.email,
    expires_at: expiryWithin(call.caller, input.expires_at),
  })
}

/** A token that expires cannot make one that outlives it. */
export function expiryWithin({ token }: Caller, wanted?: string | null): string | null {
  return [wanted, token?.expiresAt?.toISOString()].filter(Boolean).sort()[0] ?? null
}
