import type { ApiClient } from '../../tests/support/accounts'
import { planText } from '../../tests/support/plans'
import { reportedFile } from '../../tests/support/reported-file'
import { CHINESE_PLAN, PLAN, REVISED_PLAN } from '../plan/support'
import { newFilePatch, setTask } from '../support/runs'
import { commitFiles } from '../support/sample-work'
import { type Edits, reportedEdits, runCommand } from '../support/work-tree'
import { LIMITED_LOGIN, LIMITER, REPOSITORY } from './code'
import type { Stage } from './stage'
import { playTeamStory } from './team'

export const STORY_MINUTES = 40

const TITLE = 'Slow down password guessing'

async function start(agent: ApiClient, title: string, client: string, markdown?: string) {
  const run = `/runs/${(await agent.post('/runs', { title, client })).id}`
  if (markdown) await agent.post(`${run}/plans`, { markdown })
  return run
}

async function approve({ reviewer, pass }: Stage, agent: ApiClient, run: string, note?: string) {
  pass(1.6)
  await reviewer.post(`${run}/act`, { revision: (await agent.get(run)).plan.revision, note })
  await agent.get(`${run}/wait?timeout=0`)
}

/** One run for each other thing that an inbox can hold. */
async function otherRuns(stage: Stage) {
  const { agent } = await stage.addProject('billing', 'en', 'Agent')
  async function approved(title: string, client: string, files: string[], tasks: string[]) {
    const run = await start(agent, title, client, planText({ goal: `${title}.`, files, tasks }))
    await approve(stage, agent, run)
    await setTask(agent, run, tasks[0], 'in_progress')
    stage.pass(6.3)
    return run
  }

  const handoff = await approved('Retry failed invoices', 'codex', ['src/invoices/'], ['Retry', 'Test it'])
  await agent.post(`${handoff}/results`, {
    status: 'need_layer1_fix',
    context_for_handoff: {
      trigger_reason: 'A retry after a timeout can charge a card twice.',
      problem_details:
        'The plan takes a timeout to mean that no charge was made. The gateway may still settle it.',
      modification_suggestions: [
        'In src/invoices/charge.ts, send the invoice id as the idempotency key.',
        'Before each retry, ask the gateway for the state of the last attempt.',
      ],
    },
  })

  const amendment = await approved('Round tax per line', 'opencode', ['src/tax.ts'], ['Round', 'Test it'])
  const call = { tool: 'Bash', kind: 'shell', command: 'npm run format' }
  const { seq } = await agent.post(`${amendment}/tool-calls`, call)
  const files = [
    reportedFile('src/tax.ts', 'export const taxOf = (cents: number) => Math.round(cents * RATE)'),
    reportedFile('deploy/site.yml', 'replicas: 2'),
  ]
  await agent.post(`${amendment}/work-tree-reports`, { call_seq: seq, files })
  await agent.post(`${amendment}/amendments`, {
    files: ['src/credit-notes.ts'],
    reason: 'Credit notes round tax with their own copy of the formula.',
  })

  const problem = await approved('Email receipts as PDF', 'gemini-cli', ['src/mail/'], ['Send a sample'])
  await setTask(agent, problem, 'Send a sample', 'problem', 'The mail sandbox refuses our key')
  const incomplete = await start(agent, 'Speed up the ledger', 'codex', '## Goal\n\nIt takes 9 s to open.')
  const empty = await start(agent, 'Why is the build slow?', 'claude-code')
  return { handoff, amendment, incomplete, empty }
}

/** A run that has done the same work in a work tree, and a check of its branch that fails. */
async function finishedRun(stage: Stage) {
  const { agent } = await stage.addProject('portal', 'en', 'claude-code')
  const run = await start(agent, TITLE, 'claude-code', REVISED_PLAN)
  await approve(stage, agent, run)
  const texts: Record<string, string> = REPOSITORY
  const editsOf = (files: Record<string, string>): Edits =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, [texts[path] ?? null, text]]))
  for (const [index, { id }] of (await agent.get(run)).tasks.entries()) {
    await setTask(agent, run, id, 'in_progress')
    stage.pass(1.5)
    await runCommand(
      agent,
      run,
      'npm test -- src/auth',
      index === 0 ? 1 : 0,
      editsOf([LIMITER, LIMITED_LOGIN][index] ?? {}),
    )
    await runCommand(agent, run, 'npm run lint', 0)
    await setTask(agent, run, id, 'done')
  }
  await agent.post(`${run}/results`, { status: 'completed' })
  const edited = {
    lines: { added: 'abcdefgh'.repeat(3), removed: '' },
    added_at: [14, 15, 22],
    new_blob: 'c'.repeat(40),
  }
  const [approved, login, ...others] = reportedEdits(
    editsOf({ ...LIMITER, ...LIMITED_LOGIN, 'notes.txt': 'mine\n' }),
  )
  const files = [approved, { ...login, ...edited }, ...others]
  const { id } = await agent.post('/checks', {
    runs: [run.slice(6)],
    branch: 'limiter',
    base: 'a'.repeat(40),
    head: 'b'.repeat(40),
    files,
  })
  return { finished: run, check: `/checks/${id}` }
}

/** Plays a morning's runs through the API, and gives the paths of their pages. */
export async function playStory(stage: Stage) {
  const { pass, reviewer } = stage
  const others = await otherRuns(stage)
  const { agent, repository } = await stage.addProject('storefront', 'en', 'claude-code', REPOSITORY)
  const call = (run: string, tool: string, kind: string, rest: object) =>
    agent.post(`${run}/tool-calls`, { tool, kind, ...rest })

  async function propose(agent: ApiClient) {
    const call = (run: string, tool: string, kind: string, rest: object) =>
      agent.post(`${run}/tool-calls`, { tool, kind, ...rest })
    const run = await start(agent, TITLE, 'claude-code')
    await agent.post(`${run}/messages`, { text: 'Someone is guessing passwords. Can we slow them down?' })
    for (const path of Object.keys(REPOSITORY)) await call(run, 'Read', 'read', { paths: [path] })
    pass(1.4)
    await agent.post(`${run}/plans`, { markdown: PLAN })
    await agent.post(`${run}/responses`, { text: 'I propose five failures a minute for each account.' })
    return run
  }

  const acting = await propose(agent)
  await call(acting, 'Edit', 'write', { paths: ['src/auth/login.ts'] })
  pass(2.2)
  await reviewer.post(`${acting}/reviews`, {
    revision: 1,
    verdict: 'request_changes',
    body: 'Good, apart from the outage case.',
    comments: [{ quote: 'fails closed', body: 'Nobody could sign in. Fall back to memory.' }],
  })
  pass(0.8)
  await agent.post(`${acting}/plans`, { markdown: REVISED_PLAN })
  await approve(stage, agent, acting, 'Keep the window in one constant.')
  for (const [task, files, minutes] of [
    ['Write the limiter', LIMITER, 4.2],
    ['Call it from the sign-in route', LIMITED_LOGIN, 2.7],
  ] as const) {
    await setTask(agent, acting, task, 'in_progress')
    pass(minutes)
    await commitFiles(agent, acting, repository, task, files)
    await call(acting, 'Bash', 'shell', { command: 'npm test -- src/auth' })
    await setTask(agent, acting, task, 'done')
  }
  await setTask(agent, acting, 'Record lockouts', 'in_progress')
  pass(0.6)
  await agent.request('POST', `${acting}/diffs`, { patch: newFilePatch('deploy/redis.yml', 'port: 6379') })

  const orders = await stage.addProject('orders', 'zh', 'dsh')
  const chinese = await start(orders.agent, '订单导出内存过高', 'dsh', CHINESE_PLAN)
  const overlapping = await propose(agent)
  const review = await propose((await stage.addProject('accounts', 'en', 'claude-code', REPOSITORY)).agent)
  const questions = await propose(agent)
  await agent.post(`${questions}/plans`, {
    parts: { impact: 'Someone who mistypes five times waits a minute.' },
    questions: [
      {
        question: 'What should a locked-out person see?',
        options: ['The time until they can try again', 'The usual "wrong password"'],
      },
      { question: 'Should staff accounts be limited too?', options: ['Yes', 'No'] },
    ],
  })
  const finished = await finishedRun(stage)
  const team = await playTeamStory(stage)
  pass(STORY_MINUTES)
  return { ...team, ...others, ...finished, acting, overlapping, questions, review, chinese }
}

export type Runs = Awaited<ReturnType<typeof playStory>>
