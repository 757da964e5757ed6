import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { scratchFolder } from './scratch'
import { runCli, type TestServer } from './server'

export const PASSWORD = 'sample-password'

export type Role = 'admin' | 'reviewer' | 'viewer'

export const emailOf = (role: Role) => `${role}@example.com`

/** Runs `actgate admin …` on this server's database, and returns what it printed. */
export async function admin(server: TestServer, args: string[], input?: string) {
  const { code, stdout, stderr } = await runCli(['admin', ...args], {
    env: server.env,
    program: server.program,
    input,
  })
  if (code !== 0) throw new Error(`actgate admin ${args.join(' ')} failed: ${stderr}`)
  return stdout.trim()
}

/** Adds "Reviewer", reviewer@example.com, and likewise for the other roles. */
export async function addMember(server: TestServer, role: Role, email = emailOf(role)) {
  const name = role.charAt(0).toUpperCase() + role.slice(1)
  await admin(server, ['user', 'add', email, '--role', role, '--name', name, '--password-stdin'], PASSWORD)
}

/** A git repository with these files in one commit on `main`. */
export function scratchRepository(files: Record<string, string> = { 'README.md': '# Sample\n' }) {
  const path = scratchFolder()
  const identity = ['-c', 'user.name=Sample', '-c', 'user.email=sample@example.com']
  const env = { PATH: process.env.PATH, HOME: path, GIT_CONFIG_NOSYSTEM: '1' } as unknown as NodeJS.ProcessEnv
  const git = (...args: string[]) =>
    execFileSync('git', [...identity, ...args], { cwd: path, env, encoding: 'utf8' }).trim()
  git('init', '--quiet', '--initial-branch=main')
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true })
    writeFileSync(join(path, name), text)
  }
  git('add', '--all')
  git('commit', '--quiet', '--allow-empty', '--message', 'Start')
  return { path, git }
}

/** Calls `/api/v1` with a token. `request` returns any answer; `get`, `post` and `patch` throw on a refusal. */
export function apiClient(server: { url: string }, token: string) {
  async function request(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await fetch(`${server.url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    })
    return { status: response.status, body: await response.json() }
  }
  async function succeed(method: string, path: string, body?: unknown) {
    const answer = await request(method, path, body)
    if (answer.status >= 400) throw new Error(`${method} ${path}: ${JSON.stringify(answer)}`)
    return answer.body
  }
  return {
    token,
    request,
    get: (path: string) => succeed('GET', path),
    post: (path: string, body: unknown = {}) => succeed('POST', path, body),
    patch: (path: string, body: unknown) => succeed('PATCH', path, body),
  }
}

export type ApiClient = ReturnType<typeof apiClient>

/** Adds an admin and the project "shop" on a scratch repository, and gives the tokens of that admin and of an agent. */
export async function addShop(server: TestServer) {
  await addMember(server, 'admin')
  const personToken = await admin(server, ['token', 'add', '--user', emailOf('admin')])
  const repository = scratchRepository()
  const person = apiClient(server, personToken)
  await person.post('/projects', { name: 'shop', repository_path: repository.path })
  const { token: agentToken } = await person.post('/tokens', { project: 'shop' })
  return { repository, person, agent: apiClient(server, agentToken) }
}
