import { addFilePatch, planText } from '../../support/plans'
import {
  ADMINS,
  ANY_CALLER,
  type Case,
  given,
  PEOPLE,
  PEOPLE_OF_PROJECT,
  PUBLIC,
  READERS_OF_PROJECT,
  WORKERS_OF_PROJECT,
} from './rights'
import { on, REQUEST } from './routes'

const forAll = (outcome: 'unauthorized' | 'not_found') => ({
  viewer: outcome,
  reviewer: outcome,
  admin: outcome,
  agent: outcome,
  foreign: outcome,
  outsider: outcome,
  nobody: outcome,
})

/** Every route outside the table of operations. */
export const OTHER_ROUTES: Record<string, Case> = {
  'GET /api/health': given(PUBLIC),
  'GET /api/ready': given(PUBLIC),
  'GET /api/v1/openapi.json': given(PUBLIC),
  'GET /manifest.webmanifest': given(PUBLIC),
  'GET /icon.svg': given(PUBLIC),
  'POST /api/mcp': given(ANY_CALLER, () => ({ jsonrpc: '2.0', id: 1, method: 'tools/list' })),
  // It takes a token of its own, and no member's.
  'GET /api/metrics': given(forAll('unauthorized')),
  // This server has no identity provider.
  'GET /api/auth/oidc': given(forAll('not_found')),
  'GET /api/auth/callback/oidc': given(forAll('not_found')),
}

export const MCP_TOOLS: Record<string, Case> = {
  get_status: given(WORKERS_OF_PROJECT, on('started')),
  wait_for_review: given(READERS_OF_PROJECT, on('planned', { timeout: 0 })),
  switch_mode: given(ANY_CALLER, () => ({ mode: 'planner' })),
  start_run: given(WORKERS_OF_PROJECT, (world) => ({ title: 'New', project: world.project.id })),
  submit_plan: given(WORKERS_OF_PROJECT, on('started', { markdown: planText() })),
  request_files: given(WORKERS_OF_PROJECT, on('acting', { files: ['b.txt'], reason: 'It is used.' })),
  follow_up: given(WORKERS_OF_PROJECT, on('acting', { change: 'Also greet at night.' })),
  request_command: given(WORKERS_OF_PROJECT, on('started', REQUEST)),
  update_task: given(WORKERS_OF_PROJECT, on('acting', { task: 'Check the output', status: 'in_progress' })),
  apply_diff: given(WORKERS_OF_PROJECT, on('acting', { patch: addFilePatch('new.txt') })),
  report_result: given(WORKERS_OF_PROJECT, on('acting', { status: 'failed', summary: 'No luck.' })),
}

/** Each of these server actions must give a browser just what the route gives that member's token. */
export const ACTIONS: Record<string, string> = {
  act: 'POST /runs/{id}/act',
  answerRequest: 'POST /runs/{id}/requests/{request}/answer',
  eraseText: 'POST /runs/{id}/erasures',
  review: 'POST /runs/{id}/reviews',
  editPlan: 'POST /runs/{id}/edits',
  revoke: 'POST /runs/{id}/revoke',
  closeRun: 'POST /runs/{id}/close',
  reopenRun: 'POST /runs/{id}/reopen',
  changeMode: 'POST /runs/{id}/mode',
  dismissHandoff: 'POST /runs/{id}/dismissals',
  sendMessage: 'POST /runs/{id}/messages',
  swapRun: 'POST /runs/{id}/swap',
  claimChanges: 'POST /runs/{id}/claims',
  reviewChanges: 'POST /runs/{id}/change-reviews',
  revertCommits: 'POST /runs/{id}/reverts',
  reviewViolation: 'POST /runs/{id}/violations/{seq}/review',
  claimCheckedFiles: 'POST /checks/{id}/claims',
  requestReview: 'POST /runs/{id}/review-requests',
  deleteRun: 'DELETE /runs/{id}',
  updateDefaultPolicy: 'PATCH /policy',
  updateSignIn: 'PATCH /sign-in',
  subscribe: 'POST /notifications/subscriptions',
  unsubscribe: 'POST /notifications/cancellations',
  addMode: 'POST /modes',
  createProject: 'POST /projects',
  updateProject: 'PATCH /projects/{project}',
  updatePolicy: 'PATCH /projects/{project}/policy',
  addRule: 'POST /projects/{project}/rules',
  createWebhook: 'POST /webhooks',
  updateWebhook: 'PATCH /webhooks/{id}',
  removeWebhook: 'DELETE /webhooks/{id}',
  replaceWebhookSecret: 'POST /webhooks/{id}/secret',
  testWebhook: 'POST /webhooks/{id}/test',
  retryDelivery: 'POST /webhooks/{id}/deliveries/{delivery}/retry',
  updateMember: 'PATCH /members/{id}',
  removeMember: 'DELETE /members/{id}',
  createPasswordReset: 'POST /members/{id}/password-resets',
  createInvitation: 'POST /invitations',
  revokeInvitation: 'DELETE /invitations/{id}',
  createToken: 'POST /tokens',
  updateToken: 'PATCH /tokens/{id}',
  revokeToken: 'DELETE /tokens/{id}',
  confirmConnection: 'POST /connections',
}

/** A page that a role may not see is not found. */
const ADMIN_PAGE = { ...ADMINS, viewer: 'not_found', reviewer: 'not_found', outsider: 'not_found' } as const

export const PAGES: Record<string, Case> = {
  '/sign-in': given(PUBLIC),
  '/invitation/[secret]': given(PUBLIC, () => ({ secret: 'a-guess' })),
  '/password-reset/[secret]': given(PUBLIC, () => ({ secret: 'a-guess' })),
  '/': given(PEOPLE),
  '/runs': given(PEOPLE),
  '/runs/[id]': given(PEOPLE_OF_PROJECT, (world) => world.run),
  '/checks/[id]': given(PEOPLE_OF_PROJECT, on('check')),
  '/activity': given(PEOPLE),
  '/projects/[project]/trial': given(PEOPLE_OF_PROJECT, (world) => ({ project: world.project.id })),
  '/settings/projects/default-policy': given(PEOPLE),
  '/audit': given(PEOPLE),
  '/modes': given(PEOPLE),
  '/connect': given(PEOPLE, () => ({ hash: 'a'.repeat(64) })),
  '/connect/rules': given(PEOPLE_OF_PROJECT, (world) => ({ project: world.project.id, rule: 'npm test' })),
  '/settings': given(PEOPLE),
  '/settings/projects/[project]': given(PEOPLE_OF_PROJECT, (world) => ({ project: world.project.id })),
  '/settings/members': given(PEOPLE),
  '/settings/tokens': given(PEOPLE),
  '/settings/account': given(PEOPLE),
  '/settings/webhooks': given(ADMIN_PAGE),
  '/settings/webhooks/[webhook]': given(ADMIN_PAGE, async (world) => ({
    webhook: (await world.webhook()).id,
  })),
}
