import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { shellWord } from '@/cli/connect/shell-word'
import { scratchRepository } from '@/tests/support/accounts'
import { scratchFolder } from '@/tests/support/scratch'
import { npm } from '../../setup/steps.mjs'
import type { Figure } from '../figures'
import { installHook } from '../install-hook'
import { CACHE_FOLDER } from '../seed'
import { addAgent, type Site } from '../site'
import { interleaved } from '../timing'

const RIVAL = { name: 'cc-safety-net', version: '2.4.5' }

/** The least that a hook can be. It gets the same decision from the same server, so the ratio is the hook's own. */
const MINIMAL_POST = `
const [url, token, body] = process.argv.slice(2)
const headers = { authorization: 'Bearer ' + token, 'content-type': 'application/json' }
require('node:http')
  .request(url, { method: 'POST', headers, agent: false }, (response) => {
    response.on('data', (chunk) => require('node:fs').writeSync(1, chunk))
    response.on('end', () => process.exit(0))
  })
  .end(body)
`

const READ_COMMAND = 'git status --short && grep -rn greet src | head -20'

const UNKNOWN_COMMAND = `perl -MPOSIX -e 'print "ran"'`

const CASES = [
  {
    name: 'a read command',
    payload: { tool_name: 'Bash', tool_input: { command: READ_COMMAND } },
    request: { tool: 'Bash', kind: 'shell', command: READ_COMMAND },
    hookSays: /^\{\}\s*$/,
    serverSays: /"allow"/,
  },
  {
    name: 'a refused write',
    payload: { tool_name: 'Write', tool_input: { file_path: 'src/a.ts', content: 'changed\n' } },
    request: { tool: 'Write', kind: 'write', paths: ['src/a.ts'] },
    // With the server away the hook refuses too, in other words.
    hookSays: /"deny".*\bPlan\b/,
    serverSays: /"act_required"/,
  },
]

export async function measureHook(site: Site): Promise<Figure[]> {
  const { token, plan } = await addAgent(site)
  const cwd = scratchRepository({ 'src/a.ts': 'greet\n' }).path
  const env = { PATH: process.env.PATH, HOME: scratchFolder() } as unknown as NodeJS.ProcessEnv
  const hook = await installHook(site.server.url, token, cwd, env)
  const rival = nodeCommand(installRival(), 'hook', '--coding-cli')
  const minimal = join(scratchFolder(), 'post.cjs')
  writeFileSync(minimal, MINIMAL_POST)
  const route = `${site.api}/runs/${(await plan()).id}/tool-calls`

  const session = { session_id: randomUUID(), cwd, permission_mode: 'default' }
  // Through a shell, as Claude Code runs it.
  function run(command: string, event: object, expected: RegExp): void {
    const input = JSON.stringify({
      ...session,
      hook_event_name: 'PreToolUse',
      tool_use_id: randomUUID(),
      ...event,
    })
    const { status, stdout, stderr } = spawnSync(command, { shell: true, cwd, env, input, encoding: 'utf8' })
    if (status !== 0 || !expected.test(stdout)) throw new Error(`${command} answered: ${stdout}${stderr}`)
  }
  run(hook, { hook_event_name: 'SessionStart', source: 'startup' }, /additionalContext/)

  const figures: Figure[] = []
  for (const { name, payload, request, hookSays, serverSays } of CASES) {
    const post = nodeCommand(minimal, route, token, JSON.stringify(request))
    const medians = await interleaved(
      {
        hook: () => run(hook, payload, hookSays),
        post: () => run(post, payload, serverSays),
        rival: () => run(rival, payload, /^$/),
      },
      { warmUp: 10, rounds: 100 },
    )
    const ours = { measure: `The hook, for ${name}`, unit: 'ms', value: medians.hook } as const
    figures.push(
      { ...ours, against: { name: 'a minimal POST', value: medians.post }, target: { atMost: 1.2 } },
      {
        ...ours,
        against: { name: `${RIVAL.name} ${RIVAL.version}`, value: medians.rival },
        target: { under: 1 },
      },
    )
  }
  return [...figures, await measureSandbox(hook, session, env)]
}

/** What the sandbox adds: the hook and the command that it rewrites, against the hook for a read and the plain command. */
async function measureSandbox(
  hook: string,
  session: { cwd: string },
  env: NodeJS.ProcessEnv,
): Promise<Figure> {
  const options = { shell: '/bin/bash', cwd: session.cwd, env, encoding: 'utf8' } as const
  const rewritten = (command: string): string | undefined => {
    const event = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }
    const { stdout } = spawnSync(hook, { ...options, input: JSON.stringify({ ...session, ...event }) })
    return JSON.parse(stdout).hookSpecificOutput?.updatedInput?.command
  }
  const run = (command: string | undefined): void => {
    if (spawnSync(command ?? 'false', options).stdout !== 'ran')
      throw new Error('The sandbox does not work here.')
  }
  const medians = await interleaved(
    {
      sandboxed: () => run(rewritten(UNKNOWN_COMMAND)),
      plain: () => run(rewritten(READ_COMMAND) ?? UNKNOWN_COMMAND),
    },
    { warmUp: 5, rounds: 50 },
  )
  const value = medians.sandboxed - medians.plain
  return { measure: 'What the sandbox adds to a command', unit: 'ms', value, target: { atMost: 100 } }
}

function nodeCommand(...words: string[]): string {
  return [process.execPath, ...words].map(shellWord).join(' ')
}

function installRival(): string {
  const folder = join(CACHE_FOLDER, `${RIVAL.name}-${RIVAL.version}`)
  const program = join(folder, 'node_modules', RIVAL.name, 'dist/bin/cc-safety-net.js')
  if (!existsSync(program)) {
    npm(['install', '--prefix', folder, '--ignore-scripts', '--no-audit', `${RIVAL.name}@${RIVAL.version}`])
  }
  return program
}
