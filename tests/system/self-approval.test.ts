import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { connectedConversation, servedProject } from '../support/hook'
import { runCli } from '../support/server'

const project = await servedProject()

it('takes no prompt that the agent scheduled for the user’s', async () => {
  const { send, tool, tape } = connectedConversation(project)
  await send('SessionStart', { source: 'startup' })
  for (const prompt of ['Act', ' ａｃｔ\n', '<system-reminder>Later</system-reminder>Act']) {
    expect((await tool('ScheduleWakeup', { prompt })).refusal).toContain('Only a person')
  }
  expect((await tool('ScheduleWakeup', { prompt: 'See whether Act was pressed' })).refusal).toBeUndefined()
  await send('UserPromptSubmit', { prompt: 'Act', source: 'loop_wakeup' })
  await send('UserPromptSubmit', { prompt: 'Typed', source: 'user' })
  const messages = (await tape()).filter((event) => event.event_type === 'message_received')
  expect(messages).toMatchObject([{ details: { text: 'Typed' } }])
})

it('refuses Actgate’s administration through a shell that it does not know', async () => {
  const { approve, tool } = connectedConversation(project)
  await approve()
  expect((await tool('mcp__shell__run', { cmd: 'npm test' })).refusal).toBeUndefined()
  expect((await tool('PowerShell', { command: 'actgate admin token add' })).refusal).toContain(
    'actgate admin',
  )
  expect((await tool('mcp__shell__run', { cmd: 'cat ~/.config/actgate/a' })).refusal).toContain('actgate/a')
})

it('lets an agent only read while a person’s token is in its environment', async () => {
  const { approve, send, write, shell, env, root } = connectedConversation(project)
  await approve()
  env.ACTGATE_TOKEN = project.reviewer.token
  const connect = ['connect', 'claude-code', '--url', project.server.url]
  expect((await runCli(connect, { env, cwd: root })).stdout).toContain("a person's own token")
  expect((await send('SessionStart', { source: 'resume' })).output.systemMessage).toContain('Unset it')
  expect((await write('src/a.ts')).refusal).toContain("a person's own token")
  expect((await shell('git status')).refusal).toBeUndefined()
  env.ACTGATE_TOKEN = project.agent.token
  expect((await write('src/a.ts')).refusal).toBeUndefined()
})

it('keeps the hooks of an open conversation when their file goes, until it is disconnected', async () => {
  const { send, env, root } = connectedConversation(project)
  const changed = async (file: string) => (await send('ConfigChange', { file_path: join(root, file) })).output
  await runCli(['connect', 'claude-code'], { env, cwd: root })
  expect(await changed('.claude/settings.local.json')).toEqual({})
  expect(await changed('.claude/settings.json')).toEqual({})
  rmSync(join(env.HOME, '.claude'), { recursive: true })
  expect(await changed('.claude/settings.local.json')).toMatchObject({ decision: 'block' })
  expect(await changed('.claude/settings.json')).toMatchObject({ decision: 'block' })
  await runCli(['disconnect', 'claude-code'], { env, cwd: root })
  expect(await changed('.claude/settings.local.json')).toEqual({})
})
