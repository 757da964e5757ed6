import { randomUUID } from 'node:crypto'
import { vi } from 'vitest'
import { lastCheckIn } from '@/cli/connection/check-ins'
import { storeConnection } from '@/cli/connection/store'
import { addMember, admin, apiClient, emailOf, scratchRepository } from './accounts'
import { planText } from './plans'
import { scratchFolder } from './scratch'
import { runCli, startServer } from './server'
import { barePath } from './workstation'

/** A served project with a reviewer and an agent token. */
export async function servedProject() {
  const server = await startServer()
  await addMember(server, 'reviewer')
  await admin(server, ['project', 'add', 'sample'])
  const user = ['token', 'add', '--user', emailOf('reviewer')]
  const agent = apiClient(server, await admin(server, [...user, '--project', 'sample']))
  return { server, agent, reviewer: apiClient(server, await admin(server, user)) }
}

type Project = Awaited<ReturnType<typeof servedProject>>

/** A connected repository and a scratch home, with one conversation that speaks as Claude Code does. */
export function connectedConversation({ server, agent, reviewer }: Project, url = server.url) {
  const repository = scratchRepository({ 'src/a.ts': 'a\n', 'src/b.ts': 'b\n', '.gitignore': 'dist/\n' })
  const root = repository.path
  const home = scratchFolder()
  const env: Record<string, string> = { HOME: home, PATH: barePath() }
  const origin = { session_id: randomUUID(), cwd: root }
  const atHome = <Value>(action: () => Value) => {
    vi.stubEnv('HOME', home)
    const value = action()
    vi.unstubAllEnvs()
    return value
  }
  const connect = (address: string) =>
    atHome(() => storeConnection(`${root}/.git`, { url: address, token: agent.token }))
  connect(url)

  async function send(hook_event_name: string, fields = {}, client = 'claude-code') {
    const input = JSON.stringify({ ...origin, hook_event_name, ...fields })
    const { code, stdout, stderr } = await runCli(['hook', client], { env, input })
    if (code !== 0) throw new Error(`The hook exited with ${code}: ${stderr}`)
    const output = JSON.parse(stdout)
    const specific = output.hookSpecificOutput ?? {}
    return {
      output,
      refusal: specific.permissionDecisionReason,
      context: specific.additionalContext,
      command: specific.updatedInput?.command,
    }
  }
  const tool = (tool_name: string, tool_input: object, fields = {}) =>
    send('PreToolUse', { tool_name, tool_input, tool_use_id: randomUUID(), ...fields })
  const runId = () => atHome(() => lastCheckIn(root)?.run_id)
  const run = () => reviewer.get(`/runs/${runId()}`)

  return {
    ...repository,
    root,
    home,
    env,
    origin,
    connect,
    send,
    tool,
    runId,
    run,
    write: (file_path: string, fields = {}) => tool('Write', { file_path, content: 'x\n' }, fields),
    shell: (command: string, fields = {}) => tool('Bash', { command }, fields),
    tape: async () => (await reviewer.get(`/runs/${runId()}/tape?limit=1000`)).events,
    /** Starts the conversation, and has a plan for these files approved. */
    async approve(files = ['src/a.ts']) {
      await send('SessionStart', { source: 'startup' })
      await agent.post(`/runs/${runId()}/plans`, { markdown: planText({ files }) })
      await reviewer.post(`/runs/${runId()}/act`, { revision: 1, note: 'Keep it small.' })
    },
  }
}
