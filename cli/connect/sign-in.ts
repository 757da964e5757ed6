import { hostname } from 'node:os'
import { basename } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { AnswerOf } from '@/lib/contracts/operations'
import type { Project } from '@/lib/contracts/resources/project'
import { confirmationCode } from '@/lib/domain/connection/sign-in'
import { ActgateError, isActgateError } from '@/lib/domain/errors'
import { sha256 } from '@/lib/domain/tape/chain'
import { newTokenSecret } from '@/lib/infra/auth/token'
import { apiClient } from '../connection/api'
import { isNamed, tokenName } from '../connection/join'
import type { Network } from '../connection/network'
import { readSharedFile } from '../connection/shared-file'
import { type Connection, connectionsTo, isSameServer, readStoredConnection } from '../connection/store'
import type { Site } from './site'

const POLL_MS = 1000
const SIGN_IN_MINUTES = 10
const ANSWER_MS = 20_000

type Caller = AnswerOf<'getCaller'>

export interface AgentToken {
  token: string
  project: Project
  /** Missing when the machine is signed in for this one project only. */
  machineToken?: string | undefined
}

export interface SignIn {
  site: Site
  url: string
  network: Network
  /** The name or id that `--project` gave. */
  project: string | undefined
  /** `canNameProject` says that the machine is signed in, and only the project is in doubt. */
  showLink(link: string, code: string, canNameProject: boolean): void
}

/** Null for a token that the server does not know. */
export async function callerOf(connection: Connection, retryMs = 0): Promise<Caller | null> {
  try {
    return await apiClient(connection, retryMs).getCaller({}, { signal: AbortSignal.timeout(ANSWER_MS) })
  } catch (error) {
    if (isActgateError(error) && error.code === 'unauthorized') return null
    if (isActgateError(error)) throw error
    throw new ActgateError(
      'unavailable',
      `${connection.url} did not answer within ${ANSWER_MS / 1000} seconds.`,
    )
  }
}

/**
 * From ACTGATE_TOKEN, from this repository's earlier connection, from the machine's sign-in, or else from the browser.
 * A stored token is never sent to another server than the one that it came from.
 */
export async function obtainToken(signIn: SignIn): Promise<AgentToken> {
  const { site, url } = signIn
  const machine = await machineSignIn(signIn)
  const given = process.env.ACTGATE_TOKEN?.trim()
  if (given) return fromGivenToken(signIn, given, machine)

  const stored = readStoredConnection(site.repository)
  const own = stored && isSameServer(stored.url, url) ? stored : null
  const wanted = signIn.project ?? own?.project?.id ?? sharedProject(signIn) ?? basename(site.mainRoot)
  const others = connectionsTo(url).filter(({ project }) => project && isNamed(project, wanted))
  for (const { token } of [...(own ? [own] : []), ...others]) {
    const project = (await callerOf({ ...signIn, token }))?.project
    if (project && isNamed(project, signIn.project ?? project.id))
      return { token, project, machineToken: machine?.token }
  }
  return (
    (machine && (await fromMachine(signIn, machine.token, wanted))) ??
    fromBrowser(signIn, wanted, machine?.token)
  )
}

function sharedProject({ site, url }: SignIn): string | undefined {
  const shared = readSharedFile(site.root)
  return shared && isSameServer(shared.url, url) ? shared.project : undefined
}

async function machineSignIn(signIn: SignIn): Promise<{ token: string; caller: Caller } | null> {
  for (const token of new Set(connectionsTo(signIn.url).flatMap(({ machineToken }) => machineToken ?? []))) {
    const caller = await callerOf({ ...signIn, token })
    if (caller) return { token, caller }
  }
  return null
}

/** Null when no project has that name or id. */
async function fromMachine(signIn: SignIn, machineToken: string, wanted: string): Promise<AgentToken | null> {
  try {
    const request = { project: wanted, name: tokenName(signIn.site.mainRoot) }
    const { token, project } = await apiClient({ ...signIn, token: machineToken }).connectProject(request)
    return { token, project, machineToken }
  } catch (error) {
    if (isActgateError(error) && error.code === 'not_found') return null
    throw error
  }
}

async function fromGivenToken(
  signIn: SignIn,
  token: string,
  machine: { token: string; caller: Caller } | null,
): Promise<AgentToken> {
  const { url, site } = signIn
  const caller = await callerOf({ ...signIn, token })
  if (!caller) {
    throw new ActgateError(
      'unauthorized',
      `${url} does not know the token in ACTGATE_TOKEN, or it was revoked.`,
    )
  }
  if (caller.project) {
    const { project } = caller
    if (isNamed(project, signIn.project ?? project.id)) {
      return { token, project, machineToken: caller.machine ? token : machine?.token }
    }
    throw new ActgateError(
      'invalid_request',
      `The token in ACTGATE_TOKEN is for the project ${project.name}.`,
    )
  }
  // A person's own token can approve plans, so the agent gets one of its own.
  const client = apiClient({ ...signIn, token })
  const { projects } = await client.listProjects()
  const only = projects.length === 1 ? projects[0]?.id : undefined
  const wanted = signIn.project ?? sharedProject(signIn) ?? only ?? basename(site.mainRoot)
  const project = projects.find((each) => isNamed(each, wanted))
  if (!project) {
    const known = projects.map(({ name }) => name).join(', ') || 'there is none yet'
    throw new ActgateError('invalid_request', `Name the project with --project: ${known}.`)
  }
  const further =
    machine?.caller.user.id === caller.user.id && (await fromMachine(signIn, machine.token, project.id))
  if (further) return further
  const created = await client.createToken({ project: project.id, name: machineName(), machine: true })
  return { token: created.token, project, machineToken: created.token }
}

async function fromBrowser(
  signIn: SignIn,
  wanted: string,
  machineToken: string | undefined,
): Promise<AgentToken> {
  const { site, url, showLink } = signIn
  const token = newTokenSecret()
  const hash = sha256(token)
  // Fails now if no Actgate answers there.
  await callerOf({ ...signIn, token })
  const query = new URLSearchParams({
    hash,
    project: wanted,
    ...(machineToken ? { name: tokenName(site.mainRoot) } : { name: machineName(), machine: 'true' }),
  })
  showLink(`${url}/connect?${query}`, confirmationCode(hash), machineToken !== undefined)

  const deadline = Date.now() + SIGN_IN_MINUTES * 60_000
  while (Date.now() < deadline) {
    await sleep(POLL_MS)
    const caller = await callerOf({ ...signIn, token }, ANSWER_MS / 2)
    if (caller?.project)
      return { token, project: caller.project, machineToken: caller.machine ? token : machineToken }
  }
  throw new ActgateError(
    'unauthorized',
    `Nobody confirmed within ${SIGN_IN_MINUTES} minutes. Nothing was changed.`,
  )
}

function machineName(): string {
  return `Agents on ${hostname()}`.slice(0, 100)
}
