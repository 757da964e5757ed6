import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { PROXY_VARIABLES } from '../connection/network'

const TIMEOUT_MS = 60_000

/**
 * The environment without proxy and certificate variables. A client may start its hooks without them, so the hook has to
 * work with the settings that `connect` stored.
 */
function withoutNetworkVariables(): NodeJS.ProcessEnv {
  const env = { ...process.env }
  // Nothing is stored for a server that only the environment names.
  if (!env.ACTGATE_URL) for (const name of [...PROXY_VARIABLES, 'NODE_EXTRA_CA_CERTS']) delete env[name]
  return env
}

export interface Output {
  code: number | null
  stdout: string
  stderr: string
}

export async function runShell(command: string, cwd: string, input: string): Promise<Output> {
  const child = spawn(command, { shell: true, cwd, timeout: TIMEOUT_MS, env: withoutNetworkVariables() })
  // A command that fails early never reads its input.
  child.stdin.on('error', () => {})
  child.stdin.end(input)
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  return { code, stdout, stderr }
}

/** Sends JSON-RPC messages in order, each request after the answer to the one before. Returns the last result. */
export async function askOverStdio(
  command: string,
  args: readonly string[],
  cwd: string,
  messages: readonly { id?: number; method: string; params?: object }[],
): Promise<unknown> {
  const child = spawn(command, args, { cwd, timeout: TIMEOUT_MS, stdio: ['pipe', 'pipe', 'ignore'] })
  child.stdin.on('error', () => {})
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  try {
    await once(child, 'spawn')
    let answer: { id?: number; result?: unknown } = {}
    for (const message of messages) {
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
      while (message.id !== undefined && answer.id !== message.id) {
        const line = await lines.next()
        if (line.done) throw new Error('it ended without an answer')
        answer = JSON.parse(line.value)
      }
    }
    return answer.result
  } finally {
    child.stdin.end()
    child.kill()
  }
}
