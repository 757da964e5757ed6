// An example of each operation that is not a GET, with the state that it needs.

import type { OperationName, RequestOf } from '@/lib/contracts/operations'
import { confirmationCode } from '@/lib/domain/connection/sign-in'
import { database } from '@/lib/infra/database/client'
import { storeSetting } from '@/lib/services/settings'
import { addFilePatch, HANDOFF, planText } from '../../support/plans'
import { newBrowser } from '../../support/push-service'
import { reportedFile } from '../../support/reported-file'
import { letActRunOut, person, withToken, workspace } from '../support/workspace'

export interface Attempt<Name extends OperationName = OperationName> {
  by: { token: string }
  input: RequestOf<Name>
  /** The code with which it is refused, on the record. */
  refusal?: string
  removedEvents?: number
}

const space = await workspace()
const { agent, reviewer, owner, started, planned, acting } = space
const admin = await person('admin')
const project = space.project.id
export const { repository } = space

const WRITE = { tool: 'Write', kind: 'write' as const, paths: ['src/a.ts'] }
const REQUEST = { command: 'npm publish', reason: 'It is ready.' }
const HAND_OFF = { status: 'need_layer1_fix', context_for_handoff: HANDOFF } as const

async function after(run: Promise<string>, step: (id: string) => Promise<unknown>) {
  const id = await run
  await step(id)
  return id
}

const memberId = async () => (await (await person('reviewer'))('getCaller', {})).user.id
const patchOf = (path: string) => ({ patch: addFilePatch(path) })
const withCommit = () =>
  after(acting({ files: ['new.ts'], tasks: ['One'] }), (id) =>
    agent('applyDiff', { id, ...patchOf('new.ts') }),
  )

async function driftReport(path: string) {
  const id = await acting()
  const { seq } = await agent('checkToolCall', { id, tool: 'Bash', kind: 'shell', command: 'make' })
  return { id, call_seq: seq, files: [reportedFile(path, 'drift')] }
}

function branchOf(runs: string[], path: string) {
  return { runs, base: repository.head(), head: repository.head(), files: [reportedFile(path, 'mine')] }
}

async function tokenWithTerminalAct() {
  const { tokenId: id } = await withToken({ user: owner.email, project })
  await database().token.update({ where: { id }, data: { terminalAct: true } })
  return id
}

const RECEIVER = { project, url: 'http://127.0.0.1:9/never-sent' }
const webhookId = async () => (await admin('createWebhook', RECEIVER)).id

type Examples = { [Name in OperationName]?: () => Promise<Attempt<Name> | Attempt<Name>[]> }

export const WRITES: Examples = {
  createRun: async () => ({ by: agent, input: { title: 'New', session_key: 'new' } }),
  updateRun: async () => ({ by: agent, input: { id: await started(), title: 'Renamed', branch: 'feature' } }),
  swapRun: async () => {
    const { id } = await agent('createRun', { title: 'Cleared', previous_run_id: await planned() })
    return { by: reviewer, input: { id } }
  },
  submitPlan: async () => ({
    by: agent,
    input: { id: await acting(), markdown: planText({ tasks: ['New'] }) },
  }),
  amendPlan: async () => ({ by: agent, input: { id: await acting(), files: ['more.ts'], reason: 'Needed' } }),
  followUp: async () => ({ by: agent, input: { id: await acting(), change: 'Also greet at night.' } }),
  closeRun: async () => ({ by: reviewer, input: { id: await acting() } }),
  deleteRun: async () => {
    const { id, seq } = await admin('getRun', { id: await planned() })
    return { by: admin, input: { id }, removedEvents: seq }
  },
  requestReview: async () => ({ by: owner, input: { id: await planned(), reviewer: reviewer.email } }),
  updateDefaultPolicy: async () => ({ by: admin, input: { protected_paths: ['vault/'] } }),
  updateSignIn: async () => {
    await storeSetting(database(), 'password_sign_in', false)
    return { by: admin, input: { password: true } }
  },
  reopenRun: async () => ({
    by: reviewer,
    input: { id: await after(planned(), (id) => reviewer('closeRun', { id })) },
  }),
  endConversation: async () => ({ by: agent, input: { id: await planned() } }),
  updateTasks: async () => ({
    by: agent,
    input: { id: await acting(), tasks: [{ task: 'task_1', status: 'done' }] },
  }),
  act: async () => [
    { by: reviewer, input: { id: await planned(), revision: 1 } },
    { by: reviewer, input: { id: await started(), revision: 1 }, refusal: 'no_plan' },
  ],
  review: async () => ({
    by: reviewer,
    input: { id: await acting(), revision: 1, verdict: 'request_changes', body: 'No' },
  }),
  revoke: async () => ({ by: reviewer, input: { id: await acting() } }),
  changeMode: async () => ({ by: reviewer, input: { id: await acting(), mode_id: 'design' } }),
  dismissHandoff: async () => {
    const id = await after(acting(), (id) => agent('reportResult', { id, ...HAND_OFF }))
    return { by: reviewer, input: { id, reason: 'The plan is right' } }
  },
  applyDiff: async () => [
    { by: agent, input: { id: await acting({ files: ['new.ts'] }), ...patchOf('new.ts') } },
    { by: agent, input: { id: await started('design'), ...patchOf('new.ts') }, refusal: 'mode_violation' },
    { by: agent, input: { id: await acting(), ...patchOf('new.ts') }, refusal: 'scope_violation' },
  ],
  checkToolCall: async () => [
    { by: agent, input: { id: await acting(), ...WRITE } },
    { by: agent, input: { id: await started(), tool: 'Bash', kind: 'shell', command: 'ls' } },
    { by: agent, input: { id: await after(acting(), letActRunOut), ...WRITE }, refusal: 'act_required' },
  ],
  recordRefusal: async () => ({
    by: agent,
    input: { id: await started(), tool: 'Write', reason: 'Away', refused_at: new Date().toISOString() },
  }),
  reportExitCode: async () => {
    const command = 'make'
    const id = await after(acting(), (id) =>
      agent('checkToolCall', { id, tool: 'Bash', kind: 'shell', command }),
    )
    return { by: agent, input: { id, command, exit_code: 2 } }
  },
  reviewChanges: async () => ({ by: reviewer, input: { id: await acting(), seen_seq: 1 } }),
  recordUndo: async () => ({ by: agent, input: { id: await acting(), files: [{ path: 'a', changes: [] }] } }),
  editPlan: async () => ({
    by: reviewer,
    input: { id: await acting(), revision: 1, markdown: planText({ goal: 'Wave.' }) },
  }),
  revertCommits: async () => ({ by: reviewer, input: { id: await withCommit() } }),
  createRequest: async () => ({ by: agent, input: { id: await acting(), ...REQUEST } }),
  answerRequest: async () => {
    const id = await acting()
    return {
      by: reviewer,
      input: { id, request: (await agent('createRequest', { id, ...REQUEST })).id, allow: 'once' },
    }
  },
  eraseText: async () => ({ by: admin, input: { id: await planned(), text: 'Greet' } }),
  addTask: async () => ({ by: agent, input: { id: await started(), name: 'Look around' } }),
  updateTask: async () => ({
    by: agent,
    input: { id: await acting({ tasks: ['One'] }), task: 'One', status: 'problem' },
  }),
  reportResult: async () => [
    { by: agent, input: { id: await withCommit(), status: 'completed' } },
    { by: agent, input: { id: await acting(), ...HAND_OFF } },
  ],
  reportWorkTree: async () => ({ by: agent, input: await driftReport('reported.ts') }),
  claimChanges: async () => {
    const report = await driftReport('claimed.ts')
    await agent('reportWorkTree', report)
    return { by: reviewer, input: { id: report.id, paths: ['claimed.ts'] } }
  },
  checkBranch: async () => [
    { by: agent, input: branchOf([await acting()], 'checked.ts') },
    { by: agent, input: branchOf([], 'checked.ts') },
  ],
  claimCheckedFiles: async () => {
    const { id } = await agent('checkBranch', branchOf([await acting()], 'mine.ts'))
    return { by: reviewer, input: { id } }
  },
  sendMessage: async () => [
    { by: reviewer, input: { id: await planned(), text: 'Act', revision: 1 } },
    { by: agent, input: { id: await acting(), text: 'Remove the footer instead' } },
  ],
  checkReply: async () => ({ by: agent, input: { id: await planned(), text: 'Here is the plan.' } }),
  endTurn: async () => {
    const id = await after(withCommit(), (id) => agent('updateTask', { id, task: 'One', status: 'done' }))
    return { by: agent, input: { id } }
  },
  reviewViolation: async () => {
    const id = await after(started(), (id) => agent('checkToolCall', { id, ...WRITE }))
    return { by: reviewer, input: { id, seq: 3, note: 'Harmless' } }
  },
  addMode: async () => ({ by: admin, input: { id: 'triage', description: 'Sorting', changes_code: false } }),
  createProject: async () => ({ by: admin, input: { name: 'another' } }),
  updateProject: async () => ({ by: admin, input: { project, name: 'renamed' } }),
  updatePolicy: async () => ({ by: admin, input: { project, protected_paths: ['infra/'] } }),
  addRule: async () => ({ by: admin, input: { project, pattern: 'pnpm test', effect: 'always' } }),
  createToken: async () => ({ by: reviewer, input: { project } }),
  connectProject: async () => ({
    by: await withToken({ user: owner.email, project, machine: true }),
    input: { project },
  }),
  updateToken: async () => ({ by: owner, input: { id: await tokenWithTerminalAct(), terminal_act: false } }),
  revokeToken: async () => ({ by: owner, input: { id: await tokenWithTerminalAct() } }),
  confirmConnection: async () => {
    const token_hash = 'ab12'.repeat(16)
    return { by: reviewer, input: { token_hash, code: confirmationCode(token_hash), project } }
  },
  updateMember: async () => ({ by: admin, input: { id: await memberId(), role: 'viewer' } }),
  removeMember: async () => ({ by: admin, input: { id: await memberId() } }),
  createPasswordReset: async () => ({ by: admin, input: { id: await memberId() } }),
  createInvitation: async () => ({ by: admin, input: { email: 'invited@example.com', role: 'viewer' } }),
  revokeInvitation: async () => {
    const { id } = await admin('createInvitation', { email: 'uninvited@example.com', role: 'viewer' })
    return { by: admin, input: { id } }
  },
  createWebhook: async () => ({ by: admin, input: RECEIVER }),
  updateWebhook: async () => ({ by: admin, input: { id: await webhookId(), enabled: false } }),
  removeWebhook: async () => ({ by: admin, input: { id: await webhookId() } }),
  replaceWebhookSecret: async () => ({ by: admin, input: { id: await webhookId() } }),
  testWebhook: async () => ({ by: admin, input: { id: await webhookId() } }),
  retryDelivery: async () => {
    const id = await webhookId()
    return { by: admin, input: { id, delivery: (await admin('testWebhook', { id })).id } }
  },
}

/** These decide nothing, and so record nothing. */
export const UNRECORDED = {
  switchMode: async () => ({ by: agent, input: { mode: 'planner' } }),
  subscribe: async () => ({
    by: reviewer,
    input: newBrowser('https://fcm.googleapis.com/never-sent').subscription,
  }),
  unsubscribe: async () => ({ by: reviewer, input: { endpoint: 'https://fcm.googleapis.com/never-sent' } }),
  getBriefing: async () => ({ by: agent, input: { id: await acting() } }),
} satisfies Examples
