import { ActgateError } from '@/lib/domain/errors'
import { type CallerKind, holdersOf, may, type Permission, type Role } from '@/lib/domain/roles'
import type { Actor } from '@/lib/domain/tape/events'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { joinList, localize } from '@/lib/i18n/translate'

export interface CallerToken {
  id: string
  name: string
  /** Set on an agent token, which reaches this project only. */
  projectId: string | null
  modes: string[] | null
  terminalAct: boolean
  /** It can get agent tokens for its owner's other projects. */
  machine: boolean
  lastUsedAt: Date | null
  expiresAt: Date | null
}

export interface Caller {
  /** The person, or the owner of the agent's token. */
  user: { id: string; name: string; email: string; role: Role }
  /** Null for a browser session. */
  token: CallerToken | null
  sessionId?: string
  /** The restricted projects that this person may not see. For an agent token, only its own is looked at. */
  hiddenProjectIds: readonly string[]
}

export interface Idempotency {
  key: string
  requestHash: string
}

/** Who is calling a service, and how. */
export interface Call {
  caller: Caller
  idempotency?: Idempotency | undefined
  /** Aborts when the caller hangs up. */
  signal?: AbortSignal | undefined
}

/** The project that an agent token is confined to; null for a person. */
export function projectOf(caller: Caller): string | null {
  return caller.token?.projectId ?? null
}

export function isAgent(caller: Caller): boolean {
  return projectOf(caller) !== null
}

export function kindOf(caller: Caller): CallerKind {
  return isAgent(caller) ? 'agent' : caller.user.role
}

export function callerId(caller: Caller): string {
  return caller.token?.id ?? caller.user.id
}

export function personActor({ user }: Caller): Actor {
  return { type: 'person', id: user.id, name: user.name, email: user.email }
}

export function actorOf(caller: Caller): Actor {
  if (caller.token && isAgent(caller)) {
    return { type: 'agent', id: caller.token.id, name: caller.token.name, email: caller.user.email }
  }
  return personActor(caller)
}

export function authorize(caller: Caller, permission: Permission): void {
  const kind = kindOf(caller)
  if (may(kind, permission)) {
    return
  }
  const roles = holdersOf(permission).filter((holder) => holder !== 'agent')
  throw new ActgateError(
    'forbidden',
    localize(ERROR_TEXT, 'access.needsRole', { roles: joinList(roles, 'or'), kind }),
  )
}

export function authorizeMode(caller: Caller, modeId: string): void {
  const modes = caller.token?.modes
  if (modes && !modes.includes(modeId)) {
    const message = localize(ERROR_TEXT, 'access.tokenLimitedToModes', { modes: joinList(modes), modeId })
    throw new ActgateError('forbidden', message, { modes, mode_id: modeId })
  }
}

export function reaches(caller: Caller, projectId: string): boolean {
  const ownProject = projectOf(caller)
  return (ownProject === null || ownProject === projectId) && !caller.hiddenProjectIds.includes(projectId)
}

/** A condition on a project's id. */
export type ProjectCondition = { equals?: string; notIn?: string[] } | undefined

/** The condition that `reaches` tests. It is undefined for someone who sees every project. */
export function reachedProjects(caller: Caller): ProjectCondition {
  const ownProject = projectOf(caller)
  const hidden = caller.hiddenProjectIds.length > 0 ? { notIn: [...caller.hiddenProjectIds] } : undefined
  return ownProject === null ? hidden : { equals: ownProject, ...hidden }
}

/**
 * Refuses an agent token whose owner has no access to its restricted project. Without this, the error would be "run not
 * found".
 */
export function requireOwnProject(caller: Caller): void {
  if (!caller.hiddenProjectIds.includes(projectOf(caller) ?? '')) return
  throw new ActgateError(
    'not_found',
    localize(ERROR_TEXT, 'access.restrictedProject', { email: caller.user.email }),
  )
}
