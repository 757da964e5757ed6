import { randomUUID } from 'node:crypto'
import { type ActgateClient, createClient } from '@/sdk/client'
import { type ServerOptions, startServer, type TestServer } from '@/tests/support/server'
import { PLAN, sampleCall } from './calls'
import { send } from './http'

/** The built program on loopback, with the token of an admin. */
export interface Site {
  server: TestServer
  api: string
  token: string
  person: ActgateClient
}

export const PROJECT = 'project-0'

/** Default settings, but for a rate limit that is counted and never reached. */
export function serve(options: ServerOptions): Promise<TestServer> {
  return startServer({ ...options, env: { ACTGATE_RATE_LIMIT: '1000000', ...options.env } })
}

export function siteOf(server: TestServer, token: string): Site {
  return { server, token, api: `${server.url}/api/v1`, person: createClient({ url: server.url, token }) }
}

export interface Agent {
  token: string
  /** Starts a run whose plan waits for review. */
  plan(): Promise<{ id: string; seq: number }>
}

export async function addAgent({ server, person }: Site): Promise<Agent> {
  const { token } = await person.createToken({ project: PROJECT })
  const client = createClient({ url: server.url, token })
  return {
    token,
    async plan() {
      const { id } = await client.createRun({ title: 'Greet by name' })
      await client.submitPlan({ id, markdown: PLAN })
      return client.getRun({ id })
    },
  }
}

export type Decide = () => Promise<void>

/** An agent in Act that asks the gate as the hook does. Each answer must be right, and have its event. */
export async function addCaller(site: Site, waitingRunId?: string): Promise<Decide> {
  const { token, plan } = await addAgent(site)
  const { id, seq: seqAtAct } = await site.person.act({ id: waitingRunId ?? (await plan()).id, revision: 1 })
  let calls = 0
  const recorded = new Set<number>()
  return async () => {
    const { request, decision } = sampleCall(calls)
    calls += 1
    const headers = request.kind === 'read' ? {} : { 'idempotency-key': randomUUID() }
    const text = await send(`${site.api}/runs/${id}/tool-calls`, { token, headers, body: request })
    const answer = JSON.parse(text) as { decision: string; seq: number }
    if (answer.decision !== decision || !(answer.seq > seqAtAct) || recorded.has(answer.seq)) {
      throw new Error(`The gate answered ${text} to ${JSON.stringify(request)}.`)
    }
    recorded.add(answer.seq)
  }
}
