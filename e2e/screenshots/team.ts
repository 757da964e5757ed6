import { addMember, admin, apiClient, emailOf } from '../../tests/support/accounts'
import { PLAN } from '../plan/support'
import type { Stage } from './stage'

/** A project that is only watched, and one whose plan needs two people. */
export async function playTeamStory({ server, addProject, reviewer }: Stage) {
  await addMember(server, 'admin')
  const lead = apiClient(server, await admin(server, ['token', 'add', '--user', emailOf('admin')]))

  const handbook = await addProject('handbook', 'en', 'codex')
  await lead.patch('/projects/handbook/policy', { enforcement: 'watch' })
  let watched = ''
  for (const topic of ['installing', 'upgrades', 'backups']) {
    watched = `/runs/${(await handbook.agent.post('/runs', { title: `Describe ${topic}`, client: 'codex' })).id}`
    await handbook.agent.post(`${watched}/tool-calls`, {
      tool: 'Write',
      kind: 'write',
      paths: [`docs/${topic}.md`],
    })
    await handbook.agent.post(`${watched}/tool-calls`, {
      tool: 'Bash',
      kind: 'shell',
      command: 'npm run lint',
    })
  }

  const payments = await addProject('payments', 'en', 'claude-code')
  const restricted = await lead.patch('/projects/payments', {
    restricted: true,
    members: [emailOf('reviewer')],
  })
  await lead.patch('/projects/payments/policy', {
    required_approvals: 2,
    review_rules: [{ paths: ['src/auth/'], reviewers: [emailOf('admin')] }],
  })
  const shared = `/runs/${(await payments.agent.post('/runs', { title: 'Limit sign-in attempts', client: 'claude-code' })).id}`
  await payments.agent.post(`${shared}/plans`, { markdown: PLAN })
  await reviewer.post(`${shared}/act`, { revision: 1, note: 'The limits look right to me.' })
  await lead.post('/tokens', { name: 'CI', expires_at: new Date(Date.now() + 3 * 86_400_000).toISOString() })
  const { project } = await lead.get(watched)
  return {
    watched,
    shared,
    trial: `/projects/${project.id}/trial`,
    project: `/settings/projects/${restricted.id}`,
  }
}
