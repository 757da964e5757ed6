import { ActgateError } from '@/lib/domain/errors'
import { holdersOf, may, type Permission, type Role, type Standing } from '@/lib/domain/roles'
import type { Actor } from '@/lib/domain/tape/events'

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
}

export interface Caller {
  /** The person, or the owner of the agent's token. */
  user: { id: string; name: string; email: string; role: Role }
  /** Null for a browser session. */
  token: CallerToken | null
  sessionId?: string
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

/** The project that an agent token is confined to; null for a person, who reaches them all. */
export function projectOf(caller: Caller): string | null {
  return caller.token?.projectId ?? null
}

export function isAgent(caller: Caller): boolean {
  return projectOf(caller) !== null
}

export function standingOf(caller: Caller): Standing {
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
  const standing = standingOf(caller)
  if (may(standing, permission)) {
    return
  }
  const roles = holdersOf(permission).filter((holder) => holder !== 'agent')
  const actual = standing === 'agent' ? 'This is an agent token.' : `Your role is ${standing}.`
  throw new ActgateError('forbidden', {
    en: `This needs a person whose role is ${roles.join(' or ')}. ${actual}`,
    zh: `这项操作需要角色为 ${roles.join(' 或 ')} 的成员。${standing === 'agent' ? '这是智能体令牌。' : `你的角色是 ${standing}。`}`,
  })
}

export function authorizeMode(caller: Caller, modeId: string): void {
  const modes = caller.token?.modes
  if (modes && !modes.includes(modeId)) {
    const message = {
      en: `This token is limited to runs in ${modes.join(', ')} mode, and the run's mode is ${modeId}.`,
      zh: `这个令牌只能用于 ${modes.join('、')} 模式的运行，而本次运行的模式是 ${modeId}。`,
    }
    throw new ActgateError('forbidden', message, { modes, mode_id: modeId })
  }
}

export function reaches(caller: Caller, projectId: string): boolean {
  const ownProject = projectOf(caller)
  return ownProject === null || ownProject === projectId
}
