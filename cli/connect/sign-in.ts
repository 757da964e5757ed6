import { hostname } from 'node:os'
import { basename } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { AnswerOf } from '@/lib/contracts/operations'
import type { Project } from '@/lib/contracts/resources/project'
import { confirmationCode } from '@/lib/domain/connection/sign-in'
import { ActgateError, isActgateError } from '@/lib/domain/errors'
import { sha256 } from '@/lib/domain/tape/chain'
import { newTokenSecret } from '@/lib/infra/auth/token'
import { createClient } from '@/sdk/client'
import { readStoredConnection } from '../connection/store'
import type { Site } from './site'

const POLL_MS = 1000
const SIGN_IN_MINUTES = 10
const ANSWER_MS = 20_000

export interface AgentToken {
  token: string
  project: Project
}

export interface SignIn {
  site: Site
  url: string
  /** A name or an id. */
  project: string | undefined
  showLink(link: string, code: string): void
}

/** Null for a token that the server does not know. */
export async function callerOf(
  url: string,
  token: string,
  retryMs = 0,
): Promise<AnswerOf<'getCaller'> | null> {
  try {
    return await createClient({ url, token, retryMs }).getCaller(
      {},
      { signal: AbortSignal.timeout(ANSWER_MS) },
    )
  } catch (error) {
    if (isActgateError(error) && error.code === 'unauthorized') return null
    if (isActgateError(error)) throw error
    throw new ActgateError('unavailable', `${url} did not answer within ${ANSWER_MS / 1000} seconds.`)
  }
}

/** From ACTGATE_TOKEN, from this repository's earlier connection, or else from the browser. */
export async function obtainToken(signIn: SignIn): Promise<AgentToken> {
  const given = process.env.ACTGATE_TOKEN?.trim()
  if (given) return fromGivenToken(signIn, given)
  const stored = readStoredConnection(signIn.site.repository)
  // A token is never sent to another server than the one that it came from.
  const project = stored?.url === signIn.url && (await callerOf(signIn.url, stored.token))?.project
  return project && isNamed(project, signIn.project) ? { token: stored.token, project } : fromBrowser(signIn)
}

function isNamed({ id, name }: Project, wanted: string | undefined): boolean {
  return wanted === undefined || wanted === id || wanted.toLowerCase() === name.toLowerCase()
}

async function fromGivenToken(signIn: SignIn, token: string): Promise<AgentToken> {
  const { url, site } = signIn
  const caller = await callerOf(url, token)
  if (!caller)
    throw new ActgateError(
      'unauthorized',
      `${url} does not know the token in ACTGATE_TOKEN, or it was revoked.`,
    )
  if (caller.project) {
    if (isNamed(caller.project, signIn.project)) return { token, project: caller.project }
    throw new ActgateError(
      'invalid_request',
      `The token in ACTGATE_TOKEN is for the project ${caller.project.name}.`,
    )
  }
  // A person's own token can approve plans, so the agent gets one of its own.
  const client = createClient({ url, token })
  const { projects } = await client.listProjects()
  const wanted = signIn.project ?? (projects.length === 1 ? undefined : basename(site.mainRoot))
  const project = projects.find((each) => isNamed(each, wanted))
  if (!project) {
    const known = projects.map(({ name }) => name).join(', ') || 'there is none yet'
    throw new ActgateError('invalid_request', `Name the project with --project: ${known}.`)
  }
  const created = await client.createToken({ project: project.id, name: tokenName(site) })
  return { token: created.token, project }
}

async function fromBrowser({ site, url, project, showLink }: SignIn): Promise<AgentToken> {
  const token = newTokenSecret()
  const hash = sha256(token)
  // Fails now if no Actgate answers there.
  await callerOf(url, token)
  const query = new URLSearchParams({
    hash,
    project: project ?? basename(site.mainRoot),
    name: tokenName(site),
  })
  showLink(`${url}/connect?${query}`, confirmationCode(hash))

  const deadline = Date.now() + SIGN_IN_MINUTES * 60_000
  while (Date.now() < deadline) {
    await sleep(POLL_MS)
    const caller = await callerOf(url, token, ANSWER_MS / 2)
    if (caller?.project) return { token, project: caller.project }
  }
  throw new ActgateError(
    'unauthorized',
    `Nobody confirmed within ${SIGN_IN_MINUTES} minutes. Nothing was changed.`,
  )
}

function tokenName(site: Site): string {
  return `${basename(site.mainRoot)} on ${hostname()}`.replace(/\s+/g, ' ').slice(0, 100)
}
