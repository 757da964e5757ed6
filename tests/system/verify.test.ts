import { createPublicKey } from 'node:crypto'
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'libsql'
import { beforeAll, expect, test } from 'vitest'
import { addMember, admin, apiClient, emailOf } from '../support/accounts'
import { scratchFolder } from '../support/scratch'
import { runCli, startServer, type TestServer } from '../support/server'

const folder = scratchFolder()
let server: TestServer
let runId: string
let exported: string
let key: string

function saved(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content)
  return join(folder, name)
}

const asPowerShellSaves = (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')

beforeAll(async () => {
  server = await startServer()
  await addMember(server, 'admin')
  await admin(server, ['project', 'add', 'sample'])
  const token = await admin(server, ['token', 'add', '--user', emailOf('admin'), '--project', 'sample'])
  const agent = apiClient(server, token)
  runId = (await agent.post('/runs', { title: '修复登录 😀' })).id
  await agent.post(`/runs/${runId}/tool-calls`, { tool: 'Write', kind: 'write', paths: ['a.ts'] })
  const headers = { authorization: `Bearer ${token}` }
  exported = await (await fetch(`${server.url}/api/v1/runs/${runId}/tape.jsonl`, { headers })).text()
  key = (await agent.get('/public-key')).public_key
}, 120_000)

test('the command and the route give one key, whose private half only its owner reads', async () => {
  expect(await admin(server, ['public-key'])).toBe(key)
  expect(statSync(join(server.data, 'keys/signing.key')).mode & 0o777).toBe(0o600)
})

test('an export verifies as Windows saves it, with the key as text or in a file', async () => {
  const privateKey = readFileSync(join(server.data, 'keys/signing.key'))
  const pem = String(createPublicKey(privateKey).export({ type: 'spki', format: 'pem' }))
  const cases = [
    [saved('crlf.jsonl', `\uFEFF${exported.replaceAll('\n', '\r\n')}`), key],
    [saved('utf-16.jsonl', asPowerShellSaves(exported)), saved('key.pem', asPowerShellSaves(pem))],
    ['-', saved('key.json', JSON.stringify({ public_key: key }))],
  ]
  for (const [file, option] of cases) {
    const { code, stdout } = await runCli(['verify-tape', file, '--key', option], { input: exported })
    expect([code, stdout]).toEqual([0, expect.stringContaining(`Verified: ${runId}, 3 events`)])
  }
})

test('verify-tape says what it has not proved without a key, and never takes an empty one for none', async () => {
  const file = saved('plain.jsonl', exported)
  expect(await runCli(['verify-tape', file])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Not proved: who signed it'),
  })
  expect(await runCli(['verify-tape', file, '--key', ''])).toMatchObject({ code: 1, stdout: '' })
})

test('verify-tape fails with one line that names the first bad event', async () => {
  const file = saved('edited.jsonl', exported.replace('登录', '注销'))
  const { code, stdout, stderr } = await runCli(['verify-tape', file, '--key', key, '--json'])
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { ok: false, problem: { line: 2, seq: 2 } }])
  expect(stderr).toMatch(/^actgate: .*line 2: event_000002 was edited[^\n]*\n$/)
})

test('admin verify holds the database to a checkpoint, even after the key was replaced', async () => {
  const text = await admin(server, ['checkpoint'])
  const file = saved('checkpoint.json', asPowerShellSaves(JSON.stringify(JSON.parse(text), null, 2)))
  const verify = (...options: string[]) => runCli(['admin', 'verify', ...options], { env: server.env })
  expect(await verify('--checkpoint', file)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Verified: 2 tapes/),
  })
  expect(
    await verify('--checkpoint', saved('edited.json', text.replace('"seq":3', '"seq":2'))),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('changed after it was signed'),
  })

  await server.stop()
  const sqlite = new Sqlite(join(server.data, 'actgate.db'))
  sqlite.prepare('DELETE FROM "TapeEvent" WHERE "tapeId" = ?').run(runId)
  sqlite.prepare('DELETE FROM "Run" WHERE "id" = ?').run(runId)
  sqlite.close()
  rmSync(join(server.data, 'keys/signing.key'))
  expect(await verify()).toMatchObject({ code: 0, stdout: expect.stringContaining('Not proved') })
  const removed = { tape_id: runId, seq: 1, message: expect.stringContaining('whole tape was removed') }
  const withNewKey = await verify('--checkpoint', file, '--json')
  expect([withNewKey.code, JSON.parse(withNewKey.stdout).problems]).toMatchObject([
    1,
    [removed, { message: expect.stringContaining('another key') }],
  ])
  const fromExport = await verify('--checkpoint', saved('plain.jsonl', exported), '--key', key, '--json')
  expect(JSON.parse(fromExport.stdout).problems).toEqual([removed])
})
