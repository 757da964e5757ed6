import { randomUUID } from 'node:crypto'
import { afterAll } from 'vitest'
import type { OperationName, RequestOf } from '@/lib/contracts/operations'
import type { Policy } from '@/lib/domain/policy'
import type { Role } from '@/lib/domain/roles'
import { database } from '@/lib/infra/database/client'
import { authenticateToken } from '@/lib/services/access/authenticate'
import { insertMember } from '@/lib/services/members/add'
import { createProject } from '@/lib/services/projects/create'
import { loadProject } from '@/lib/services/projects/record'
import { prepareDatabase } from '@/lib/services/startup'
import { createToken, type NewToken } from '@/lib/services/tokens/create'
import { OPERATOR, writeAdministration } from '@/lib/services/write-administration'
import { perform } from '@/lib/transport/perform'
import { createRepository } from '../../support/git'
import { planText } from '../../support/plans'
import { removeScratchFolders } from '../../support/scratch'

await prepareDatabase()
afterAll(removeScratchFolders)

/** Calls any operation with a token: `agent('submitPlan', { id, markdown })`. */
export async function withToken(token: NewToken) {
  const created = await createToken(OPERATOR, token)
  const call = async <Name extends OperationName>(name: Name, request: RequestOf<Name>) =>
    perform(name, { caller: await authenticateToken(created.token) }, request)
  return Object.assign(call, { token: created.token, tokenId: created.id, email: token.user })
}

/** A new member, calling with a personal token. Nobody signs in here, so the slow password hash is left out. */
export async function person(role: Role) {
  const email = `${role}-${randomUUID().slice(0, 8)}@example.com`
  await writeAdministration(OPERATOR, async (tx) => {
    const { event } = await insertMember(tx, { email, role, passwordHash: 'unused' })
    return { events: [event], answer: null }
  })
  return withToken({ user: email })
}

/** A project of its own, with a real repository, an agent and a reviewer who does not own that agent. */
export async function workspace({ policy = {} as Partial<Policy>, withRepository = true } = {}) {
  const repository = createRepository({ 'src/a.ts': 'a\n', 'src/b.ts': 'b\n', 'README.md': '# Sample\n' })
  const project = await createProject(OPERATOR, {
    name: `project-${randomUUID().slice(0, 8)}`,
    repository_path: withRepository ? repository.path : null,
  })
  const merged = { ...(await loadProject(database(), project.id)).policy, ...policy }
  await database().project.update({ where: { id: project.id }, data: { policy: JSON.stringify(merged) } })
  const owner = await person('reviewer')
  const reviewer = await person('reviewer')
  const agent = await withToken({ user: owner.email, project: project.id })

  async function started(mode_id?: string) {
    return (await agent('createRun', { title: 'Greet by name', mode_id })).id
  }
  async function planned(plan: Parameters<typeof planText>[0] & { mode?: string } = {}) {
    const id = await started(plan.mode)
    await agent('submitPlan', { id, markdown: planText(plan) })
    return id
  }
  async function acting(plan: Parameters<typeof planned>[0] = {}) {
    const id = await planned(plan)
    await reviewer('act', { id, revision: 1 })
    return id
  }
  async function tape(id: string) {
    return (await reviewer('getTape', { id, limit: 2000 })).events
  }
  async function eventTypes(id: string) {
    return (await tape(id)).map((event) => event.event_type)
  }
  return { repository, project, owner, reviewer, agent, started, planned, acting, tape, eventTypes }
}

/** Moves the live Act's end into the past, as the clock would. */
export async function letActRunOut(runId: string) {
  const past = new Date(Date.now() - 1)
  await database().act.updateMany({ where: { runId, endedAt: null }, data: { expiresAt: past } })
  await database().run.updateMany({ where: { id: runId, phase: 'act' }, data: { actExpiresAt: past } })
}
