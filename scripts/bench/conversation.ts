// A conversation in Act that runs the installed hook as Claude Code does.
import { randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Run } from '@/lib/contracts/resources/run'
import { createClient } from '@/sdk/client'
import { planText } from '@/tests/support/plans'
import { startRelay } from '@/tests/support/relay'
import { runHook, runIdIn } from '@/tests/support/run-hook'
import { scratchFolder } from '@/tests/support/scratch'
import { installHook } from './install-hook'
import { addAgent, type Site } from './site'

export interface BenchConversation {
  root: string
  run(): Promise<Run>
  /** The hook before a tool, which is all that a read gets. */
  before(tool: string, input: object): Promise<object>
  /** The hook before and after a tool. */
  call(tool: string, input: object, work?: () => void): Promise<void>
  waitForReports(): Promise<void>
  /** The requests that some work makes, and the bytes that it sends, gets back and adds to the hook's own files. */
  traffic(work: () => Promise<void>): Promise<{ requests: number; bytes: number }>
}

export async function startConversation(site: Site, root: string): Promise<BenchConversation> {
  const { token } = await addAgent(site)
  const home = scratchFolder()
  const env = { PATH: process.env.PATH, HOME: home } as unknown as NodeJS.ProcessEnv
  const hook = await installHook(site.server.url, token, root, env)
  const session = { session_id: randomUUID(), cwd: root, permission_mode: 'default' }
  async function send(hook_event_name: string, fields: object = {}): Promise<string> {
    const { refusal, context } = await runHook(hook, { ...session, hook_event_name, ...fields }, root, env)
    if (refusal) throw new Error(`The hook refused: ${refusal}`)
    return context
  }
  const id = runIdIn(await send('SessionStart', { source: 'startup' })) ?? ''
  await createClient({ url: site.server.url, token }).submitPlan({
    id,
    markdown: planText({ files: ['src/'] }),
  })
  await site.person.act({ id, revision: 1 })
  await send('UserPromptSubmit', { prompt: 'ok' })

  const before: BenchConversation['before'] = async (tool_name, tool_input) => {
    const call = { tool_name, tool_input, tool_use_id: randomUUID() }
    await send('PreToolUse', call)
    return call
  }
  return {
    ...{ root, before },
    run: () => site.person.getRun({ id }),
    async call(tool, input, work) {
      const call = await before(tool, input)
      work?.()
      await send('PostToolUse', { ...call, tool_response: { stdout: '' } })
    },
    async waitForReports() {
      await send('UserPromptSubmit', { prompt: 'ok' })
    },
    async traffic(work) {
      const relay = await startRelay(site.server.url)
      Object.assign(env, { ACTGATE_URL: relay.url, ACTGATE_TOKEN: token })
      // The first call with a token from the environment asks whose it is.
      await before('Read', { file_path: 'README.md' })
      const start = { requests: relay.requests, bytes: relay.bytes + (await bytesBelow(home)) }
      await work()
      relay.close()
      return {
        requests: relay.requests - start.requests,
        bytes: relay.bytes + (await bytesBelow(home)) - start.bytes,
      }
    },
  }
}

async function bytesBelow(folder: string): Promise<number> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true })
  const files = entries.filter((entry) => entry.isFile())
  return files.reduce((total, { parentPath, name }) => total + statSync(join(parentPath, name)).size, 0)
}
