import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, it, onTestFinished } from 'vitest'
import { admin } from '../support/accounts'
import { connectedConversation, servedProject } from '../support/hook'
import { scratchFolder } from '../support/scratch'
import { runCli } from '../support/server'
import { writeFiles } from '../support/workstation'

const project = await servedProject()
const { server, agent, reviewer } = project

/** Stands between the hook and the server, and keeps all that the hook sends. */
async function recordingProxy() {
  const sent: string[] = []
  const proxy = createServer(async (request, response) => {
    const body = await text(request)
    sent.push(body)
    const headers = { authorization: request.headers.authorization, 'content-type': 'application/json' }
    const answer = await fetch(server.url + request.url, {
      method: request.method,
      headers,
      body: body || undefined,
    })
    response.writeHead(answer.status).end(await answer.text())
  }).listen(0, '127.0.0.1')
  onTestFinished(() => proxy.close().closeAllConnections())
  await once(proxy, 'listening')
  return { url: `http://127.0.0.1:${proxy.address().port}`, sent }
}

it('reports a secret file by its path and id alone, also under the name that it was moved to', async () => {
  const { url, sent } = await recordingProxy()
  const { root, git, approve, send, runId } = connectedConversation(project, url)
  writeFiles(root, { 'keys/old.pem': 'first-hidden-text\n' })
  git('add', '--all')
  git('commit', '--quiet', '--message', 'Add a key')
  await approve()
  await send('UserPromptSubmit', { prompt: 'Go on' })
  git('mv', 'keys/old.pem', 'notes.txt')
  writeFiles(root, { '.env.local': 'HOST=second-hidden-text\n', '.env.example': 'HOST=shown\n' })
  await send('Stop', { last_assistant_message: '' })

  const { files } = await reviewer.get(`/runs/${runId()}/changes`)
  expect(files.map((file) => file.path).sort()).toEqual([
    '.env.example',
    '.env.local',
    'keys/old.pem',
    'notes.txt',
  ])
  expect(sent.join()).toContain(git('hash-object', '.env.local'))
  expect(sent.join()).toContain('HOST=shown')
  expect(sent.join()).not.toContain('hidden-text')
})

it('admin erase works beside the server, and both verifiers say which events were erased and by whom', async () => {
  const { id } = await agent.post('/runs', { title: 'Sign in with PlumTree42' })
  const [checkpoint, exported] = ['checkpoint.json', 'tape.jsonl'].map((name) => join(scratchFolder(), name))
  writeFileSync(checkpoint, await admin(server, ['checkpoint']))
  expect(await admin(server, ['erase', id], '\uFEFFPlumTree42\r\n')).toBe(
    'Erased the text from 1 event and 1 other row.',
  )
  expect(await admin(server, ['erase', id], 'PlumTree42')).toBe('This run does not hold that text.')
  expect((await reviewer.get(`/runs/${id}`)).title).toBe('Sign in with [erased]')

  const report = /actgate admin erased text from event_000002 at .* \(event_000003\)/
  expect(await admin(server, ['verify', '--checkpoint', checkpoint])).toMatch(report)
  const headers = { authorization: `Bearer ${reviewer.token}` }
  writeFileSync(
    exported,
    await (await fetch(`${server.url}/api/v1/runs/${id}/tape.jsonl`, { headers })).text(),
  )
  const verified = await runCli(['verify-tape', exported, '--key', await admin(server, ['public-key'])])
  expect(verified).toMatchObject({ code: 0, stdout: expect.stringMatching(report) })
  expect(server.output).not.toContain('PlumTree')
})
