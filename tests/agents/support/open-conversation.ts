// Holds one conversation open over several turns, as an editor's panel does.
import { createInterface } from 'node:readline'
import type { startRig } from './rig'

type Rig = Awaited<ReturnType<typeof startRig>>

export interface OpenConversation {
  /** Sends the user's words. The promise settles when that turn has ended. */
  prompt(text: string): Promise<void>
  /** All that the client has shown the user. */
  shown(): string
  end(): Promise<unknown>
}

function connect(rig: Rig, words: string[]) {
  const ended = rig.launch(words, { input: true })
  const { stdin, stdout } = ended.child
  const waiting = new Set<(message) => void>()
  let shown = ''
  createInterface({ input: stdout }).on('line', (line) => {
    shown += line
    for (const listener of waiting) listener(JSON.parse(line))
  })
  const next = (fits) =>
    new Promise((resolve) => {
      const listener = (message) => fits(message) && waiting.delete(listener) && resolve(message)
      waiting.add(listener)
    })
  const send = (message: object) => stdin.write(`${JSON.stringify(message)}\n`)
  return { send, next, shown: () => shown, end: () => stdin.end() && ended }
}

export const OPEN: Record<string, (rig: Rig) => Promise<OpenConversation>> = {
  async 'claude-code'(rig) {
    const flags =
      '--allowedTools Bash --permission-mode acceptEdits --input-format stream-json --output-format stream-json --verbose'
    const { send, next, ...rest } = connect(rig, ['claude', '-p', ...flags.split(' ')])
    async function prompt(content: string) {
      send({ type: 'user', message: { role: 'user', content } })
      await next(({ type }) => type === 'result')
    }
    return { prompt, ...rest }
  },

  async codex(rig) {
    const { send, next, ...rest } = connect(rig, [
      'codex',
      '--config',
      'mcp_optional_startup_grace_ms=60000',
      'app-server',
    ])
    let requests = 0
    async function request(method: string, params: object) {
      const id = ++requests
      send({ id, method, params })
      const { result, error } = await next((message) => message.id === id && !message.method)
      if (error) throw new Error(error.message)
      return result
    }
    await request('initialize', { clientInfo: { name: 'test', version: '1' } })
    send({ method: 'initialized' })
    // Its own sandbox keeps .git read-only, and the user would be asked about each commit.
    const { thread } = await request('thread/start', {
      cwd: rig.station.root,
      sandbox: 'danger-full-access',
      approvalPolicy: 'never',
    })
    async function prompt(text: string) {
      const completed = next(({ method }) => method === 'turn/completed')
      await request('turn/start', { threadId: thread.id, input: [{ type: 'text', text }] })
      await completed
    }
    return { prompt, ...rest }
  },
}
