import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { beforeAll, vi } from 'vitest'
import { afterCall, atTurnEnd, atTurnStart, beforeCall, flushReports, type Send } from '@/cli/work-tree'
import { serveApi } from '@/lib/transport/http/routes'
import type { ScratchRepository } from '../../support/git'
import { scratchFolder } from '../../support/scratch'
import type { workspace } from './workspace'

// The check reads the person's git configuration, which here must not be the developer's.
beforeAll(() => {
  vi.stubEnv('GIT_CONFIG_GLOBAL', '/dev/null')
  vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1')
  vi.stubEnv('XDG_CONFIG_HOME', scratchFolder())
  for (const role of ['AUTHOR', 'COMMITTER']) {
    vi.stubEnv(`GIT_${role}_NAME`, 'Developer')
    vi.stubEnv(`GIT_${role}_EMAIL`, 'developer@example.com')
  }
})

type Workspace = Awaited<ReturnType<typeof workspace>>

export function shell(repository: ScratchRepository, script: string) {
  execFileSync('sh', ['-ec', script], { cwd: repository.path, stdio: 'pipe' })
}

/** What a hook does around an agent's calls, against the real routes. */
export async function session(
  { agent, tape, repository: own }: Workspace,
  runId: string,
  { repository = own, stateFolder = scratchFolder() } = {},
) {
  const network = { isDown: false, losesAnswers: false }
  const send: Send = async (path, body, key) => {
    if (network.isDown) throw new Error('The server cannot be reached.')
    const headers = {
      authorization: `Bearer ${agent.token}`,
      'content-type': 'application/json',
      'idempotency-key': key,
    }
    const response = await serveApi(
      new Request(`http://127.0.0.1/api/v1${path}`, { method: 'POST', headers, body: JSON.stringify(body) }),
    )
    if (network.losesAnswers) throw new Error('The connection was reset.')
    return { status: response.status, body: await response.json() }
  }
  const context = { root: repository.path, stateFolder, runId, send }
  await atTurnStart(context)

  /** Gets a permit and takes the first snapshot. The function that it returns is the after-hook. */
  async function begin({
    paths = undefined as string[] | undefined,
    hasId = true,
    command = 'make',
    text = '',
    otherRoots = [] as string[],
  } = {}) {
    await flushReports(context)
    const asked = paths
      ? ({ tool: 'Write', kind: 'write', paths } as const)
      : ({ tool: 'Bash', kind: 'shell', command } as const)
    const answer = await agent('checkToolCall', { id: runId, ...asked })
    if (answer.decision !== 'allow' || !answer.seq) throw new Error(JSON.stringify(answer))
    const call = { id: hasId ? randomUUID() : undefined, key: command, otherRoots }
    await beforeCall(context, { ...call, seq: answer.seq, paths, text })
    return () => afterCall(context, call)
  }
  /** One permitted call that runs a script. Returns what the agent is told. */
  async function call(script: string, options: Parameters<typeof begin>[0] = {}) {
    const end = await begin(options)
    shell(repository, script)
    return end()
  }
  /** Every reported file so far, as `attribution path`. */
  async function reported() {
    return (await tape(runId)).flatMap((event) =>
      event.event_type === 'changes_reported'
        ? event.details.files.map((file) => `${file.attribution} ${file.path}`).sort()
        : [],
    )
  }
  const run = () => agent('getRun', { id: runId })
  return { context, network, begin, call, reported, run, endTurn: () => atTurnEnd(context) }
}
