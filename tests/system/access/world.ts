import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { apiClient, emailOf, PASSWORD, type Role, scratchRepository } from '../../support/accounts'
import { addFilePatch, HANDOFF, planText } from '../../support/plans'
import { startPushService } from '../../support/push-service'
import { reportedFile } from '../../support/reported-file'
import { startServer } from '../../support/server'
import { callAction, postLink } from '../../support/server-actions'

export const METRICS_TOKEN = 'sample-metrics-token'
/** In the name of the home project and the title of its runs, so that a leak shows. */
export const PRIVATE = 'Confidential'

export const unique = (prefix = 'name') => `${prefix}-${randomUUID().slice(0, 8)}`
const bearer = (token: string) => ({ authorization: `Bearer ${token}` })

/** A server with a restricted project, an open one, and one of each kind of caller, all made as people would make them. */
export async function createWorld() {
  const receiver = createServer((_request, response) => response.end())
    .listen(0, '127.0.0.1')
    .unref()
  await once(receiver, 'listening')
  const pushService = await startPushService()
  const server = await startServer({
    env: {
      ACTGATE_RATE_LIMIT: '0',
      ACTGATE_METRICS_TOKEN: METRICS_TOKEN,
      ACTGATE_PUSH_SERVICES: pushService.origin,
    },
  })

  async function join(link: string, email: string) {
    const { cookie } = await postLink(server, link, { email, password: PASSWORD })
    const { value } = await callAction(server, 'createToken', [{}], { cookie })
    const api = apiClient(server, value.data.token)
    return { cookie, api, email, id: (await api.get('/me')).user.id }
  }
  const admin = await join(/http\S+\/invitation\/\S+/.exec(server.output)[0], emailOf('admin'))
  const invite = (role: Role = 'viewer') =>
    admin.api.post('/invitations', { email: `${unique(role)}@example.com`, role })
  const member = (role: Role) => invite(role).then(({ url, email }) => join(url, email))
  const setRole = (id: string, role: Role) => admin.api.patch(`/members/${id}`, { role })

  // A viewer makes no token, but keeps those from an earlier role.
  const [reviewer, viewer, outsider, removed] = await Promise.all(
    (['reviewer', 'reviewer', 'reviewer', 'admin'] as const).map(member),
  )
  await setRole(viewer.id, 'viewer')
  await admin.api.request('DELETE', `/members/${removed.id}`)
  const revoked = await admin.api.post('/tokens')
  await admin.api.request('DELETE', `/tokens/${revoked.id}`)

  const project = await admin.api.post('/projects', {
    name: PRIVATE,
    repository_path: scratchRepository().path,
    restricted: true,
    members: [reviewer.email, viewer.email],
  })
  const elsewhere = await admin.api.post('/projects', { name: 'Elsewhere' })
  // An admin owns both, so that any right that leaks from owner to agent shows.
  const agentOf = async ({ id }) =>
    apiClient(server, (await admin.api.post('/tokens', { project: id })).token)
  const [agent, foreign] = [await agentOf(project), await agentOf(elsewhere)]

  const started = async (fields = {}) => ({
    id: (await agent.post('/runs', { title: PRIVATE, ...fields })).id,
  })
  async function then(run: Promise<{ id: string }>, path: string, body: object, by = agent) {
    const { id } = await run
    await by.post(`/runs/${id}/${path}`, body)
    return { id }
  }
  const planned = () => then(started(), 'plans', { markdown: planText({ files: ['new.txt'] }) })
  const acting = () => then(planned(), 'act', { revision: 1 }, reviewer.api)
  // So that the audit has something to hide.
  await then(planned(), 'tool-calls', { tool: 'Write', kind: 'write', paths: [`${PRIVATE}.txt`] })
  const commit = 'a'.repeat(40)
  const checkRequest = () => ({
    project: project.id,
    base: commit,
    head: commit,
    files: [reportedFile(unique(), 'a')],
  })
  const webhookRequest = { project: project.id, url: `http://127.0.0.1:${receiver.address().port}/` }

  return {
    server,
    project,
    members: { admin, reviewer, viewer },
    agent,
    /** The headers of each caller. */
    callers: {
      stranger: {},
      'revoked token': bearer(revoked.token),
      "removed admin's token": bearer(removed.api.token),
      "removed admin's browser": { cookie: removed.cookie },
      "another project's token": bearer(foreign.token),
      'agent token': bearer(agent.token),
      "viewer's token": bearer(viewer.api.token),
      "reviewer's token": bearer(reviewer.api.token),
      "admin's token": bearer(admin.api.token),
      "outsider's token": bearer(outsider.api.token),
      "outsider's browser": { cookie: outsider.cookie },
      "viewer's browser": { cookie: viewer.cookie },
      "reviewer's browser": { cookie: reviewer.cookie },
      "admin's browser": { cookie: admin.cookie },
    },
    /** A run with a plan, an Act and a commit, for calls that only read. */
    run: await then(acting(), 'diffs', { patch: addFilePatch('new.txt') }),
    started,
    planned,
    acting,
    handedOff: () => then(acting(), 'results', { status: 'need_layer1_fix', context_for_handoff: HANDOFF }),
    edited: () => then(started(), 'work-tree-reports', { files: [reportedFile('mine.txt', unique())] }),
    checkRequest,
    check: async () => ({ id: (await agent.post('/checks', checkRequest())).id }),
    webhookRequest,
    webhook: async () => ({ id: (await admin.api.post('/webhooks', webhookRequest)).id }),
    invite,
    pushService,
    async newMember() {
      const { url, email } = await invite()
      await postLink(server, url, { password: PASSWORD })
      return { id: (await admin.api.get('/members')).members.find((each) => each.email === email).id }
    },
    async agentTokenOf(role: Role) {
      const owner = { admin, reviewer, viewer }[role]
      if (role === 'viewer') await setRole(owner.id, 'reviewer')
      const { id } = await owner.api.post('/tokens', { project: project.id })
      if (role === 'viewer') await setRole(owner.id, 'viewer')
      return { id }
    },
    /** Moves with any write: the end of the administration tape, the newest run, and the named run's tape. */
    async state(id?: string) {
      const paths = [
        '/administration/tape?order=newest&limit=1',
        '/runs?limit=1',
        ...(id?.startsWith('run_') ? [`/runs/${id}`] : []),
      ]
      const [{ events }, { runs }, run] = await Promise.all(paths.map(admin.api.get))
      return [events[0].seq, runs[0].id, run?.seq]
    },
  }
}

export type World = Awaited<ReturnType<typeof createWorld>>
export type CallerName = keyof World['callers']
