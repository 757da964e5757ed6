import { randomBytes } from 'node:crypto'
import { confirmationCode } from '@/lib/domain/connection/sign-in'
import { addFilePatch, planText } from '../../support/plans'
import {
  ADMINS,
  ANY_CALLER,
  type Case,
  given,
  PEOPLE,
  PEOPLE_OF_PROJECT,
  READERS_OF_PROJECT,
  REVIEWERS,
  REVIEWERS_OF_PROJECT,
  WORKERS_OF_PROJECT,
} from './rights'
import { unique, type World } from './world'

type Subject = 'started' | 'planned' | 'acting' | 'handedOff' | 'edited' | 'check' | 'webhook' | 'newMember'

/** A request about something new in that state. */
export const on =
  (subject: Subject, fields = {}) =>
  async (world: World) => ({ ...(await world[subject]()), ...fields })

const inProject =
  (fields = {}) =>
  (world: World) => ({ project: world.project.id, ...fields })

const readsRun = (fields = {}) => given(READERS_OF_PROJECT, (world) => ({ ...world.run, ...fields }))

const peopleWithOrWithoutProject = [given(PEOPLE), given(PEOPLE_OF_PROJECT, inProject())]

export const REQUEST = { command: 'npm publish', reason: 'It is ready.' }
const toolCall = { tool: 'Write', kind: 'write', paths: ['new.txt'] }
const terminalAct = (owner: 'reviewer' | 'admin', isOn: boolean) => async (world: World) => ({
  ...(await world.agentTokenOf(owner)),
  terminal_act: isOn,
})

/** Every route under /api/v1. */
export const ROUTES: Record<string, Case | Case[]> = {
  'GET /me': given(ANY_CALLER),
  'GET /public-key': given(ANY_CALLER),
  'GET /events': given(ANY_CALLER),
  'GET /inbox': [given(ANY_CALLER), given(ANY_CALLER, () => ({ mine: true }))],
  'GET /runs': [given(ANY_CALLER), given(READERS_OF_PROJECT, inProject())],
  'POST /runs': given(WORKERS_OF_PROJECT, inProject({ title: 'New' })),

  'GET /runs/{id}': readsRun(),
  'GET /runs/{id}/wait': readsRun({ after: 0, timeout: 0 }),
  'GET /runs/{id}/plans': readsRun(),
  'GET /runs/{id}/plans/{revision}': readsRun({ revision: 1 }),
  'GET /runs/{id}/reviews': readsRun(),
  'GET /runs/{id}/handoffs': readsRun(),
  'GET /runs/{id}/conversation': readsRun(),
  'GET /runs/{id}/tasks/{task}/evidence': readsRun({ task: 'Check the output' }),
  'GET /runs/{id}/unaccounted': readsRun(),
  'GET /runs/{id}/changes': readsRun(),
  'GET /runs/{id}/changes/{change}/patch': given(READERS_OF_PROJECT, async ({ agent, run }) => {
    const { changes } = await agent.get(`/runs/${run.id}/changes`)
    return { ...run, change: changes[0].id, path: 'new.txt' }
  }),
  'GET /runs/{id}/result': readsRun(),
  'GET /runs/{id}/result.patch': readsRun(),
  'GET /runs/{id}/result/files': readsRun(),
  'GET /runs/{id}/result/diff': readsRun({ path: 'new.txt' }),
  'GET /runs/{id}/overlaps': readsRun(),
  'GET /runs/{id}/tape': readsRun(),
  'GET /runs/{id}/tape.jsonl': readsRun(),
  'GET /runs/{id}/tape/chain': readsRun(),
  'GET /runs/{id}/tape/overview': readsRun(),
  'GET /runs/{id}/timeline': readsRun(),

  // A briefing hands over the agent's news, so it is more than a read.
  'POST /runs/{id}/briefings': given(WORKERS_OF_PROJECT, on('started')),
  'PATCH /runs/{id}': given(WORKERS_OF_PROJECT, on('started', { branch: 'topic' })),
  'POST /runs/{id}/plans': given(WORKERS_OF_PROJECT, on('started', { markdown: planText() })),
  'POST /runs/{id}/amendments': given(
    WORKERS_OF_PROJECT,
    on('acting', { files: ['b.txt'], reason: 'It is used.' }),
  ),
  'POST /runs/{id}/follow-ups': given(WORKERS_OF_PROJECT, on('acting', { change: 'Also greet at night.' })),
  'POST /runs/{id}/conversation-ends': given(WORKERS_OF_PROJECT, on('started')),
  'PATCH /runs/{id}/tasks': given(
    WORKERS_OF_PROJECT,
    on('acting', { tasks: [{ task: 'task_1', status: 'done' }] }),
  ),
  'POST /runs/{id}/messages': given(WORKERS_OF_PROJECT, on('started', { text: 'Hello' })),
  'POST /runs/{id}/responses': given(WORKERS_OF_PROJECT, on('started', { text: 'Hello' })),
  'POST /runs/{id}/turn-ends': given(WORKERS_OF_PROJECT, on('started')),
  'POST /runs/{id}/refusals': given(
    WORKERS_OF_PROJECT,
    on('started', { tool: 'Write', reason: 'Away', refused_at: '2027-01-01T00:00:00.000Z' }),
  ),
  'POST /runs/{id}/exit-codes': given(WORKERS_OF_PROJECT, on('started', { command: 'make', exit_code: 1 })),
  'POST /runs/{id}/undos': given(
    WORKERS_OF_PROJECT,
    on('started', { files: [{ path: 'new.txt', changes: [] }] }),
  ),
  'POST /runs/{id}/tool-calls': given(WORKERS_OF_PROJECT, on('started', toolCall)),
  'POST /runs/{id}/requests': given(WORKERS_OF_PROJECT, on('started', REQUEST)),
  'POST /runs/{id}/work-tree-reports': given(WORKERS_OF_PROJECT, on('started', { branch: 'topic' })),
  'POST /runs/{id}/diffs': given(WORKERS_OF_PROJECT, on('acting', { patch: addFilePatch('new.txt') })),
  'POST /runs/{id}/tasks': given(WORKERS_OF_PROJECT, on('acting', { name: 'Tidy up' })),
  'PATCH /runs/{id}/tasks/{task}': given(
    WORKERS_OF_PROJECT,
    on('acting', { task: 'Check the output', status: 'in_progress' }),
  ),
  'POST /runs/{id}/results': given(
    WORKERS_OF_PROJECT,
    on('acting', { status: 'failed', summary: 'No luck.' }),
  ),

  'POST /runs/{id}/act': given(REVIEWERS_OF_PROJECT, on('planned', { revision: 1 })),
  'POST /runs/{id}/edits': given(
    REVIEWERS_OF_PROJECT,
    on('planned', { revision: 1, markdown: planText({ goal: 'Wave.' }) }),
  ),
  'POST /runs/{id}/reviews': given(
    REVIEWERS_OF_PROJECT,
    on('planned', { revision: 1, verdict: 'comment', body: 'Why?' }),
  ),
  'POST /runs/{id}/requests/{request}/answer': given(REVIEWERS_OF_PROJECT, async ({ agent, started }) => {
    const { id } = await started()
    return { id, request: (await agent.post(`/runs/${id}/requests`, REQUEST)).id, allow: 'once' }
  }),
  'POST /runs/{id}/revoke': given(REVIEWERS_OF_PROJECT, on('acting')),
  'POST /runs/{id}/close': given(REVIEWERS_OF_PROJECT, on('acting')),
  'POST /runs/{id}/reopen': given(REVIEWERS_OF_PROJECT, on('started')),
  'POST /runs/{id}/mode': given(REVIEWERS_OF_PROJECT, on('started', { mode_id: 'debug' })),
  'POST /runs/{id}/dismissals': given(
    REVIEWERS_OF_PROJECT,
    on('handedOff', { reason: 'The plan is right.' }),
  ),
  'POST /runs/{id}/claims': given(REVIEWERS_OF_PROJECT, on('edited', { paths: ['mine.txt'] })),
  'POST /runs/{id}/change-reviews': given(REVIEWERS_OF_PROJECT, on('started', { seen_seq: 1 })),
  'POST /runs/{id}/reverts': given(REVIEWERS_OF_PROJECT, async ({ agent, acting }) => {
    const { id } = await acting()
    await agent.post(`/runs/${id}/diffs`, { patch: addFilePatch('new.txt') })
    return { id }
  }),
  'POST /runs/{id}/swap': given(REVIEWERS_OF_PROJECT, (world) =>
    world.started({ previous_run_id: world.run.id }),
  ),
  'POST /runs/{id}/violations/{seq}/review': given(REVIEWERS_OF_PROJECT, async ({ agent, started }) => {
    const { id } = await started()
    await agent.post(`/runs/${id}/tool-calls`, toolCall)
    return { id, seq: (await agent.get(`/runs/${id}`)).seq }
  }),

  'GET /runs/{id}/reviewers': given(PEOPLE_OF_PROJECT, (world) => world.run),
  // The run's owner is the admin.
  'POST /runs/{id}/review-requests': given(
    { ...REVIEWERS_OF_PROJECT, reviewer: 'forbidden' },
    async (world) => ({
      ...(await world.planned()),
      reviewer: world.members.reviewer.email,
    }),
  ),
  'DELETE /runs/{id}': given(ADMINS, on('planned')),
  'POST /runs/{id}/erasures': given(ADMINS, async ({ started }) => ({
    ...(await started({ title: 'A secret' })),
    text: 'secret',
  })),

  'POST /checks': [
    given(WORKERS_OF_PROJECT, (world) => world.checkRequest()),
    // A token's own project, with a run that may be another's.
    given(WORKERS_OF_PROJECT, async (world) => ({
      ...world.checkRequest(),
      project: null,
      runs: [(await world.started()).id],
    })),
  ],
  'GET /checks/{id}': given(READERS_OF_PROJECT, on('check')),
  'POST /checks/{id}/claims': given(REVIEWERS_OF_PROJECT, on('check')),

  'GET /violations': peopleWithOrWithoutProject,
  'GET /violations.csv': peopleWithOrWithoutProject,
  'GET /violations/groups': peopleWithOrWithoutProject,
  'GET /violations/summary': peopleWithOrWithoutProject,
  'GET /approvals': peopleWithOrWithoutProject,
  'GET /approvals.csv': peopleWithOrWithoutProject,
  'GET /administration/tape': given(PEOPLE, () => ({ limit: 2000 })),
  // An export verifies only as a whole, so it cannot leave a project out.
  'GET /administration/tape.jsonl': given({ ...PEOPLE, outsider: 'forbidden' }),
  'GET /activity': peopleWithOrWithoutProject,
  'GET /activity.csv': peopleWithOrWithoutProject,
  'GET /projects/{project}/trial': given(PEOPLE_OF_PROJECT, inProject()),

  'GET /policy': given(PEOPLE),
  'PATCH /policy': given(ADMINS, () => ({ protected_paths: [unique()] })),
  'GET /sign-in': given(PEOPLE),
  'PATCH /sign-in': given(ADMINS, () => ({ password: true })),
  'GET /notifications': given(PEOPLE),
  'POST /notifications/subscriptions': given(
    REVIEWERS,
    (world) => world.pushService.addBrowser().subscription,
  ),
  'POST /notifications/cancellations': given(PEOPLE, (world) => ({ endpoint: world.pushService.origin })),

  'GET /modes': given(ANY_CALLER),
  'GET /modes/use': given(PEOPLE),
  'POST /modes': given(ADMINS, () => ({ id: unique('mode'), description: 'Sample', changes_code: false })),
  'POST /switch-mode': given(ANY_CALLER, () => ({ mode: 'planner' })),

  'GET /projects': given(ANY_CALLER),
  'POST /projects': given(ADMINS, () => ({ name: unique() })),
  'PATCH /projects/{project}': given(ADMINS, async ({ members }) => {
    const { id } = await members.admin.api.post('/projects', { name: unique() })
    return { project: id, name: unique() }
  }),
  'GET /projects/{project}/policy': given(READERS_OF_PROJECT, inProject()),
  'PATCH /projects/{project}/policy': given(ADMINS, (world) =>
    inProject({ protected_paths: [unique()] })(world),
  ),
  'POST /projects/{project}/rules': given(ADMINS, (world) =>
    inProject({ pattern: unique(), effect: 'always' })(world),
  ),

  'GET /webhooks': given(ADMINS),
  'POST /webhooks': given(ADMINS, (world) => world.webhookRequest),
  'PATCH /webhooks/{id}': given(ADMINS, on('webhook', { enabled: false })),
  'DELETE /webhooks/{id}': given(ADMINS, on('webhook')),
  'POST /webhooks/{id}/secret': given(ADMINS, on('webhook')),
  'POST /webhooks/{id}/test': given(ADMINS, on('webhook')),
  'GET /webhooks/{id}/deliveries': given(ADMINS, on('webhook')),
  'POST /webhooks/{id}/deliveries/{delivery}/retry': given(ADMINS, async ({ members, webhook }) => {
    const { id } = await webhook()
    return { id, delivery: (await members.admin.api.post(`/webhooks/${id}/test`)).id }
  }),

  'GET /members': given(PEOPLE),
  'PATCH /members/{id}': given(ADMINS, on('newMember', { role: 'reviewer' })),
  'DELETE /members/{id}': given(ADMINS, on('newMember')),
  'POST /members/{id}/password-resets': given(ADMINS, ({ members }) => ({ id: members.reviewer.id })),
  'GET /invitations': given(ADMINS),
  'POST /invitations': given(ADMINS, () => ({ email: `${unique()}@example.com`, role: 'admin' })),
  'DELETE /invitations/{id}': given(ADMINS, async (world) => ({ id: (await world.invite()).id })),

  'GET /tokens': given(PEOPLE),
  'POST /tokens': given(REVIEWERS_OF_PROJECT, inProject()),
  'PATCH /tokens/{id}': [
    given(REVIEWERS_OF_PROJECT, terminalAct('reviewer', false)),
    given({ ...REVIEWERS_OF_PROJECT, reviewer: 'not_found' }, terminalAct('admin', false)),
    given({ ...ADMINS, admin: 'forbidden', outsider: 'not_found' }, terminalAct('reviewer', true), {
      reviewer: 'ok',
    }),
  ],
  'DELETE /tokens/{id}': [
    given({ ...PEOPLE_OF_PROJECT, reviewer: 'not_found' }, (world) => world.agentTokenOf('viewer')),
    given({ ...PEOPLE_OF_PROJECT, viewer: 'not_found' }, (world) => world.agentTokenOf('reviewer')),
  ],
  // No token of this world is a machine's.
  'POST /connections/projects': given({ ...ADMINS, admin: 'forbidden' }, inProject()),
  'GET /connections/{token_hash}': given(ANY_CALLER, () => ({ token_hash: 'a'.repeat(64) })),
  'POST /connections': given(REVIEWERS_OF_PROJECT, (world) => {
    const hash = randomBytes(32).toString('hex')
    return inProject({ token_hash: hash, code: confirmationCode(hash) })(world)
  }),
}
