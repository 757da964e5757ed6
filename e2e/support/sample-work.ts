import type { ApiClient } from '../../tests/support/accounts'
import { type Files, ScratchRepository } from '../../tests/support/git'
import { planText } from '../../tests/support/plans'
import { handOff, newFilePatch, setTask, startRun } from './runs'

const ROUTE = `import { json } from '../http/respond'
import { verifyPassword } from './passwords'
import { startSession } from './sessions'

export async function signIn(request: Request): Promise<Response> {
  const { email, password } = await request.json()
  const user = await verifyPassword(email, password)
  if (!user) {
    return json({ error: 'wrong_credentials' }, 401)
  }
  return startSession(user)
}
`
const LIMITED_ROUTE = ROUTE.replace(
  'import { verify',
  "import { attempts } from './attempts'\nimport { verify",
)
  .replace(
    '  const user',
    "  if (attempts.exceeded(email)) {\n    return json({ error: 'too_many_attempts' }, 429)\n  }\n  const user",
  )
  .replace('(!user) {\n', '(!user) {\n    attempts.record(email)\n')
const ATTEMPTS = `const LIMIT = 5

// Failed sign-ins for each address, within the last minute.
export const attempts = new SlidingWindow({ limit: LIMIT, windowMs: 60_000 })
`

export const SAMPLE_FILES = {
  'src/auth/sign-in.ts': ROUTE,
  'src/auth/util.ts': 'export const normalize = (email: string) => email.trim().toLowerCase()\n',
  'scripts/unlock.sh': '#!/bin/sh\nexec node tools/unlock.js "$1"\n',
  'package.json': '{\n  "name": "shop"\n}\n',
  'package-lock.json': '{\n  "lockfileVersion": 3\n}\n',
}

/** Sends these files to the executor, as a patch on the run's last commit. */
export async function commitFiles(
  agent: ApiClient,
  run: string,
  repository: string,
  message: string,
  files: Files,
) {
  const { head_commit } = await agent.get(run)
  const patch = new ScratchRepository(repository).diff(files, head_commit ?? 'HEAD')
  return agent.post(`${run}/diffs`, { patch, message })
}

/** A run on `SAMPLE_FILES` with reads, refusals, a handoff, two Acts and three commits. It ends in Act. */
export async function workOnSample(agent: ApiClient, reviewer: ApiClient, repository: string) {
  const tasks = ['Count failed attempts', 'Refuse with 429', 'Document the limit']
  const files = ['src/auth/', 'scripts/unlock.sh', 'package.json', 'docs/limit.png', 'docs/sign-in.md']
  const plan = (goal: string) => planText({ goal, files, tasks })
  const run = await startRun(
    agent,
    'Limit failed sign-in attempts',
    plan('Slow down guessing by IP address.'),
  )
  const call = (tool: string, kind: string, rest: object) =>
    agent.post(`${run}/tool-calls`, { tool, kind, ...rest })

  for (const path of Object.keys(SAMPLE_FILES)) await call('Read', 'read', { paths: [path] })
  await call('Edit', 'write', { paths: ['src/auth/sign-in.ts'] })
  await reviewer.post(`${run}/act`, { revision: 1 })
  await handOff(agent, run, 'Every request arrives from the proxy, so all users share one IP address.')
  await agent.post(`${run}/plans`, { markdown: plan('Slow down guessing by email address.') })
  await reviewer.post(`${run}/act`, { revision: 2, note: 'Keep the limit in one constant.' })

  await setTask(agent, run, tasks[0], 'in_progress')
  await commitFiles(agent, run, repository, 'Count failed sign-in attempts', {
    'src/auth/attempts.ts': ATTEMPTS,
    'package.json': '{\n  "name": "shop",\n  "dependencies": { "sliding-window": "2.1.0" }\n}\n',
    'package-lock.json': '{\n  "lockfileVersion": 3,\n  "packages": { "sliding-window": {} }\n}\n',
  })
  await setTask(agent, run, tasks[0], 'done')
  await agent.request('POST', `${run}/diffs`, { patch: newFilePatch('deploy/proxy.conf', 'limit_req on;') })
  await commitFiles(agent, run, repository, 'Refuse the sixth attempt in a minute', {
    'src/auth/sign-in.ts': LIMITED_ROUTE,
    'src/auth/attempts.ts': ATTEMPTS.replace('const LIMIT', 'export const LIMIT'),
  })
  await call('Bash', 'shell', { command: 'npm test -- src/auth' })
  await commitFiles(agent, run, repository, 'Tidy up around sign-in', {
    'src/auth/util.ts': null,
    'src/auth/email.ts': SAMPLE_FILES['src/auth/util.ts'],
    'scripts/unlock.sh': { executable: SAMPLE_FILES['scripts/unlock.sh'] },
    'docs/limit.png': Buffer.from([137, 80, 78, 71, 0, 1]),
  })
  return run
}
