import { generateKeyPairSync } from 'node:crypto'
import { readdirSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { chainEvents, hashOf } from '@/lib/domain/tape/chain'
import { signErasure } from '@/lib/domain/tape/proof/erasures'
import { verifyExport } from '@/lib/domain/tape/proof/export'
import { database, dialect } from '@/lib/infra/database/client'
import { settings } from '@/lib/infra/settings'
import { createCheckpoint } from '@/lib/services/tape/checkpoint'
import { eventOf } from '@/lib/services/tape/store'
import { verifyDatabase } from '@/lib/services/tape/verify'
import { addFilePatch, HANDOFF, planText } from '../support/plans'
import { reportedFile } from '../support/reported-file'
import { everyRow } from './audit/support'
import { http } from './support/http'
import { person, workspace } from './support/workspace'

const admin = await person('admin')
const { public_key } = await admin('getSigningKey', {})

async function exported(id: string) {
  let text = ''
  for await (const chunk of (await admin('exportTape', { id })).chunks) text += chunk
  return text.split('\n')
}

/** What each of the three verifiers says of a run: null, or the event at fault. */
async function faults(id: string, checkpoint = null) {
  const inDatabase = (await verifyDatabase(checkpoint)).problems.find(({ tape_id }) => tape_id === id)
  const inExport = await verifyExport(await exported(id), public_key)
  return [inDatabase, inExport.problem, (await admin('checkChain', { id })).problem].map(
    (problem) => problem?.seq ?? null,
  )
}

it('removes the text from every table and from the database’s files, and the tape still verifies', async () => {
  // No form gives this one away, and JSON, Markdown and Slack each spell it differently.
  const secret = 'Plum"Tree\\Lan@t&ern42'
  const word = 'PlumTreeLantern42'
  const text = `Sign in with ${secret} or ${word} today`
  const { agent, reviewer, project, repository } = await workspace()
  for (const format of ['standard', 'slack']) {
    await admin('createWebhook', { project: project.id, url: 'http://127.0.0.1:9/never-sent', format })
  }
  let sent = 0
  async function post({ token }, path: string, body: object, method = 'POST') {
    const answer = await http(method, path, { token, body, headers: { 'idempotency-key': `${sent++}` } })
    expect(answer.body.error).toBeUndefined()
    return answer.body
  }
  const { id } = await post(agent, '/runs', { title: text, branch: `fix/${word}` })
  const run = `/runs/${id}`
  const shell = (command: string) =>
    post(agent, `${run}/tool-calls`, { tool: 'Bash', kind: 'shell', command })
  const refused = await shell(`./login ${word}`)
  // The refusal quotes the command, and cuts it in the middle of the secret.
  await shell(`./login ${'x'.repeat(100)} ${word}`)
  await post(reviewer, `${run}/violations/${refused.seq}/review`, { note: text })
  await post(agent, `${run}/messages`, { text })
  await post(agent, `${run}/plans`, { markdown: planText({ goal: text, tasks: [text], files: ['new.ts'] }) })
  await post(agent, `${run}/amendments`, { files: [`${word}.ts`], reason: text })
  await post(reviewer, `${run}/act`, { revision: 2, note: text, comments: [{ quote: text, body: text }] })
  const request = await post(agent, `${run}/requests`, { command: `npm publish --tag ${word}`, reason: text })
  await post(reviewer, `${run}/requests/${request.id}/answer`, { allow: 'no', note: text })
  const { tasks } = await post(agent, `${run}/tasks`, { name: `Also: ${text}` })
  await post(agent, `${run}/tasks/${tasks[0].id}`, { status: 'done', note: text }, 'PATCH')
  await post(agent, `${run}/diffs`, { patch: addFilePatch('new.ts', text), message: text })
  const files = [reportedFile(`${word}.txt`, text)]
  await post(agent, `${run}/work-tree-reports`, {
    call_seq: (await shell('make')).seq,
    files,
    branch: 'other',
  })
  await post(agent, '/checks', {
    runs: [id],
    branch: `fix/${word}`,
    base: repository.head(),
    head: repository.head(),
    files,
  })
  await post(reviewer, `${run}/claims`, { paths: [`${word}.txt`], note: text })
  await post(agent, `${run}/responses`, { text })
  await post(agent, `${run}/results`, {
    status: 'need_layer1_fix',
    context_for_handoff: { ...HANDOFF, problem_details: text },
  })
  await post(reviewer, `${run}/dismissals`, { reason: text })
  const checkpoint = await createCheckpoint()
  const holding = async () => (await everyRow()).filter((row) => /plum.{0,4}tree/i.test(row))
  expect((await holding()).length).toBeGreaterThan(40)

  const first = await post(admin, `${run}/erasures`, { text: secret })
  const second = await post(admin, `${run}/erasures`, { text: ` ${word}\r\n` })
  expect(await holding()).toEqual([])
  if (dialect() === 'sqlite') {
    const { dataFolder } = settings()
    const stored = readdirSync(dataFolder).filter((name) => /^actgate\.db(-wal)?$/.test(name))
    expect(
      stored.filter((name) => /plum.{0,4}tree/i.test(readFileSync(join(dataFolder, name), 'latin1'))),
    ).toEqual([])
  }
  expect((await admin('getRun', { id })).title).toBe('Sign in with [erased] or [erased] today')

  expect(await faults(id, checkpoint)).toEqual([null, null, null])
  const reports = [first, second].map(({ seq, events }) => ({ seq, events, erased_by: admin.email }))
  expect(first.events).toContain(2)
  expect((await verifyExport(await exported(id), public_key)).erasures).toMatchObject(reports)
  expect((await verifyDatabase(checkpoint)).erasures).toMatchObject(reports)
  expect(await admin('checkChain', { id, after: 0, limit: 3 })).toMatchObject({
    problem: null,
    erasures: reports,
  })
})

describe('an erased event', () => {
  async function erased() {
    const { agent, started } = await workspace({ withRepository: false })
    const id = await started()
    const { run } = await agent('sendMessage', { id, text: 'Use first-secret and second-secret here' })
    const where = { tapeId_seq: { tapeId: id, seq: run.seq } }
    const read = () => database().tapeEvent.findUniqueOrThrow({ where })
    const versions = [await read()]
    for (const text of ['first-secret', 'second-secret']) {
      await admin('eraseText', { id, text })
      versions.push(await read())
    }
    return { id, seq: run.seq, versions, store: (data) => database().tapeEvent.update({ where, data }) }
  }

  it.each([
    ['other words', ([, , now]) => ({ details: now.details.replace('here', 'there') })],
    ['another actor', () => ({ actor: '{"type":"system","id":"a","name":"b"}' })],
    ['another time', () => ({ timestamp: '2020-01-01T00:00:00.000Z' })],
    ['what an earlier erasure left', ([, earlier]) => ({ details: earlier.details })],
    ['its first content', ([original]) => ({ details: original.details })],
  ])('fails with %s', async (_name, edit) => {
    const { id, seq, versions, store } = await erased()
    await store(edit(versions))
    expect(await faults(id)).toEqual([seq, seq, seq])
    await expect(admin('eraseText', { id, text: 'Use [erased] and' })).rejects.toThrow('tape is broken')
  })

  it('still verifies, and can be erased from, after the signing key is replaced', async () => {
    const { id } = await erased()
    const file = join(settings().dataFolder, 'keys/signing.key')
    renameSync(file, `${file}.old`)
    try {
      const replaced = (await admin('getSigningKey', {})).public_key
      expect(replaced).not.toBe(public_key)
      await admin('eraseText', { id, text: 'here' })
      expect((await verifyExport(await exported(id), replaced)).erasures).toHaveLength(3)
      expect((await admin('checkChain', { id })).problem).toBeNull()
      expect((await verifyDatabase(null)).problems.filter(({ tape_id }) => tape_id === id)).toEqual([])
    } finally {
      renameSync(`${file}.old`, file)
    }
  })

  it('cannot be forged by someone who can write to the database but has no key', async () => {
    const { id, seq, versions, store } = await erased()
    const forged = await store({ details: versions[2].details.replace('Use', 'Never use') })
    const { hash: _hash, ...content } = eventOf(forged)
    const head = await database().run.findUniqueOrThrow({ where: { id } })
    const [actor, now] = [{ type: 'system', id: 'a', name: 'b' }, new Date()]
    const signed = {
      prev_hash: head.headHash,
      timestamp: now.toISOString(),
      actor,
      events: [{ seq, content_hash: hashOf(content) }],
    }
    const details = signErasure(signed, generateKeyPairSync('ed25519').privateKey)
    const [event] = chainEvents(head, [{ event_type: 'text_erased', details }], actor, now)
    await database().tapeEvent.create({
      data: {
        ...{ tapeId: id, seq: event.seq, timestamp: event.timestamp, eventType: event.event_type },
        ...{
          actor: JSON.stringify(actor),
          details: JSON.stringify(details),
          prevHash: event.prev_hash,
          hash: event.hash,
        },
      },
    })
    await database().run.update({ where: { id }, data: { seq: event.seq, headHash: event.hash } })
    expect(await faults(id)).toEqual([seq, seq, seq])
  })
})

it('erases a key of several lines from a diff, leaves other runs and Actgate’s own words, and says when it finds nothing', async () => {
  const { agent, reviewer, acting, tape } = await workspace()
  const [id, other] = [await acting({ files: ['new.ts'] }), await acting({ goal: 'Keep line-one.' })]
  await agent('applyDiff', {
    id,
    patch: '--- /dev/null\n+++ b/new.ts\n@@ -0,0 +1,2 @@\n+line-one\n+line-two\n',
  })
  await reviewer('revoke', { id })
  expect(await admin('eraseText', { id, text: 'line-one\r\nline-two' })).toMatchObject({
    events: [],
    rows: 1,
  })
  const [change] = (await admin('getChanges', { id })).changes
  expect((await admin('getFilePatch', { id, change: change.id, path: 'new.ts' })).patch).toContain(
    '+[erased]\n+[erased]\n',
  )
  expect((await admin('getRun', { id: other })).plan.markdown).toContain('line-one')

  const { length } = await tape(id)
  for (const text of ['not there', 'revoked', id]) {
    expect(await admin('eraseText', { id, text }), text).toMatchObject({
      seq: text === id ? length + 1 : null,
    })
  }
  expect(await faults(id)).toEqual([null, null, null])
  await expect(admin('eraseText', { id, text: ' a\nb ' })).rejects.toThrow('at least 4 characters')
})

it('erases a branch a second time, after the agent has reported it again', async () => {
  const { agent, started } = await workspace()
  const id = await started()
  for (const _again of [false, true]) {
    await agent('updateRun', { id, branch: 'fix/QuinceJelly7' })
    await admin('eraseText', { id, text: 'QuinceJelly7' })
    expect((await everyRow()).join()).not.toContain('QuinceJelly7')
  }
  expect(await database().runBranch.count({ where: { runId: id } })).toBe(2)
})
