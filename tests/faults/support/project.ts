import { expect } from 'vitest'
import { addMember, admin, apiClient, emailOf } from '../../support/accounts'
import { createRepository, type ScratchRepository } from '../../support/git'
import { planText } from '../../support/plans'
import { scratchFolder } from '../../support/scratch'
import { type ServerOptions, startServer } from '../../support/server'
import { type Answer, type Ask, send } from './http'

export const A_READ = { tool: 'Bash', kind: 'shell', command: 'git status' }

/** The built server, with an admin, a project on a scratch repository and an agent's token. */
export async function servedRepository(
  options: ServerOptions = {},
  repository: ScratchRepository = createRepository(),
) {
  const env = { ACTGATE_RATE_LIMIT: '0', TMPDIR: scratchFolder(), ...options.env }
  const server = await startServer({ ...options, env })
  await addMember(server, 'admin')
  const person = apiClient(server, await admin(server, ['token', 'add', '--user', emailOf('admin')]))
  const project = await person.post('/projects', { name: 'sample', repository_path: repository.path })
  const newAgent = async () =>
    apiClient(server, (await person.post('/tokens', { name: 'agent', project: project.id })).token)
  const agent = await newAgent()

  const ask = (request: Omit<Ask, 'token'>): Promise<Answer> =>
    send(server.url, { token: agent.token, ...request })
  const newRun = async (): Promise<string> => (await agent.post('/runs', { title: 'Sample' })).id

  async function runInAct(files = ['src/']): Promise<string> {
    const id = await newRun()
    await agent.post(`/runs/${id}/plans`, { markdown: planText(), files })
    await person.post(`/runs/${id}/act`, { revision: 1 })
    return id
  }

  /** Fails unless every chain in the database is whole. */
  async function verify(): Promise<{ tapes: number; events: number }> {
    const verdict = JSON.parse(await admin(server, ['verify', '--json']))
    expect(verdict.problems).toEqual([])
    return verdict
  }

  async function tapeOf(id: string) {
    const events = []
    for (let after = 0; after !== null; ) {
      const page = await person.get(`/runs/${id}/tape?limit=1000&after=${after}`)
      events.push(...page.events)
      after = page.next
    }
    return events
  }

  const { TMPDIR: temporaryFolder } = env
  return {
    ...{ server, repository, temporaryFolder, project, person, agent },
    ...{ newAgent, ask, newRun, runInAct, verify, tapeOf },
  }
}

export type Served = Awaited<ReturnType<typeof servedRepository>>
