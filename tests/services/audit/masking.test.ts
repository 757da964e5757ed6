import { expect, test } from 'vitest'
import { addFilePatch, HANDOFF, planText } from '../../support/plans'
import { reportedFile } from '../../support/reported-file'
import { http } from '../support/http'
import { workspace } from '../support/workspace'
import { everyRow } from './support'

const SECRET = 'hunter2-7Qx9'
const text = `Connect to postgres://app:${SECRET}@db/shop with DB_PASSWORD=${SECRET} today`

test('a secret in any text of a run reaches no table and no commit message', async () => {
  const { agent, reviewer, repository } = await workspace()
  let sent = 0
  // Over HTTP and with a key, so that the answers kept for a retry are stored too.
  async function post({ token }: { token: string }, path: string, body: object, method = 'POST') {
    const answer = await http(method, path, { token, body, headers: { 'idempotency-key': `${sent++}` } })
    expect(answer.body.error).toBeUndefined()
    return answer.body
  }
  const run = `/runs/${(await post(agent, '/runs', { title: text })).id}`
  const call = { tool: 'Bash', kind: 'shell', command: `DB_PASSWORD=${SECRET} make` }
  const refused = await post(agent, `${run}/tool-calls`, call)
  await post(reviewer, `${run}/violations/${refused.seq}/review`, { note: text })
  await post(agent, `${run}/messages`, { text })
  await post(agent, `${run}/plans`, {
    markdown: planText({ goal: text, tasks: [text], files: ['new.ts'] }),
  })
  await post(agent, `${run}/amendments`, { files: ['more.ts'], reason: text })
  const comments = [{ quote: text, body: text, prefix: text, suffix: text }]
  await post(reviewer, `${run}/reviews`, { revision: 2, verdict: 'comment', body: text, comments })
  await post(reviewer, `${run}/act`, { revision: 2, note: text })
  const added = await post(agent, `${run}/tasks`, { name: `Also: ${text}` })
  await post(agent, `${run}/tasks/${added.tasks[0].id}`, { status: 'done', note: text }, 'PATCH')
  const { commit } = await post(agent, `${run}/diffs`, { patch: addFilePatch('new.ts', text), message: text })
  const conflict = await http('POST', `${run}/diffs`, {
    token: agent.token,
    body: { patch: `--- a/new.ts\n+++ b/new.ts\n@@ -1 +1 @@\n-DB_PASSWORD=${SECRET}\n+gone\n` },
    headers: { 'idempotency-key': 'conflict' },
  })
  expect(conflict.body.error.code).toBe('patch_conflict')
  await post(agent, `${run}/tool-calls`, { ...call, command: `date > PASSWORD=${SECRET}` })
  const { seq } = await post(agent, `${run}/tool-calls`, call)
  await post(agent, `${run}/work-tree-reports`, { call_seq: seq, files: [reportedFile('drift.ts', text)] })
  await post(reviewer, `${run}/claims`, { paths: ['drift.ts'], note: text })
  await post(agent, `${run}/responses`, { text })
  await post(agent, `${run}/results`, {
    status: 'need_layer1_fix',
    summary: text,
    context_for_handoff: {
      trigger_reason: text,
      problem_details: text,
      modification_suggestions: [`${HANDOFF.modification_suggestions[0]} ${text}`],
      execution_output_dir: text,
    },
  })
  await post(reviewer, `${run}/dismissals`, { reason: text })
  await post(reviewer, `${run}/act`, { revision: 2 })
  await post(reviewer, `${run}/revoke`, { reason: text })

  const stored = [...(await everyRow()), repository.git('log', '-1', '--format=%B', commit)]
  expect(stored.filter((row) => row.toLowerCase().includes(SECRET.toLowerCase()))).toEqual([])
  expect(stored.at(-1)).toContain('postgres://app:[masked]@db/shop')
  expect(repository.git('show', `${commit}:new.ts`)).toContain(text)
})

test('a secret file and a key in another file leave no readable diff, whoever reports them', async () => {
  const { agent, acting } = await workspace()
  const id = await acting({ files: ['.env', 'keys/'] })
  const body = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC'.repeat(2)
  const key = `-----BEGIN PRIVATE KEY-----\n${body}\n-----END PRIVATE KEY-----\n`
  const removal = (path: string) =>
    `--- a/${path}\n+++ /dev/null\n@@ -1,3 +0,0 @@\n${key.replace(/^(?=.)/gm, '-')}`
  await agent('applyDiff', { id, patch: addFilePatch('.env', 'HOST=hidden-text') })
  const conflict = agent('applyDiff', {
    id,
    patch: '--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-HOST=other\n+HOST=\n',
  })
  await expect(conflict).rejects.toMatchObject({ code: 'patch_conflict' })
  const files = ['keys/old.pem', 'keys/old.txt'].map((path) => ({
    ...reportedFile(path, 'x'),
    patch: removal(path),
  }))
  await agent('reportWorkTree', { id, files })
  for (const command of [
    'echo HOST=hidden-text >> .env',
    'echo hidden-text | docker login --password-stdin',
  ]) {
    await agent('checkToolCall', { id, tool: 'Bash', kind: 'shell', command })
  }
  const stored = (await everyRow()).join()
  expect(stored).not.toMatch(/hidden-text|MIIEvQ/)
  expect(stored).toContain('@@ -1,3 +0,0 @@\n-[masked]\n-[masked]\n-[masked]\n')
})

test('numbers and durations reach the agent, and tell two revisions apart', async () => {
  const { agent, reviewer, planned } = await workspace({ withRepository: false })
  const words = 'reset token: 30min. Set MAX_TOKEN=8192'
  const id = await planned({ goal: words })
  const { hash } = (await agent('getRun', { id })).plan
  expect(
    (await agent('submitPlan', { id, markdown: planText({ goal: words.replace('30', '15') }) })).hash,
  ).not.toBe(hash)
  const review = { id, revision: 2, verdict: 'comment' } as const
  expect(await reviewer('review', { ...review, body: words })).not.toHaveProperty('masked_fields')
  expect((await agent('getBriefing', { id, detail: 'news' })).text).toContain(words)
  expect(await reviewer('review', { ...review, body: text })).toMatchObject({ masked_fields: ['body'] })
})
