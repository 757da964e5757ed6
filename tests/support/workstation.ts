import { execFileSync } from 'node:child_process'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { createClient } from '@/sdk/client'
import { addMember, admin, emailOf, scratchRepository } from './accounts'
import { scratchFolder } from './scratch'
import { runCli, startServer } from './server'

/** A server with one project, the admin's own token, and an agent token. */
export async function startTeam() {
  const server = await startServer()
  await addMember(server, 'admin')
  const personalToken = await admin(server, ['token', 'add', '--user', emailOf('admin')])
  const person = createClient({ url: server.url, token: personalToken })
  const project = await person.createProject({ name: 'sample' })
  const { token } = await person.createToken({ project: project.id })
  return { server, person, personalToken, project, token, agent: createClient({ url: server.url, token }) }
}

export type Team = Awaited<ReturnType<typeof startTeam>>

export function writeFiles(folder: string, files: Record<string, string | object>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(
      join(folder, name),
      typeof content === 'string' ? content : JSON.stringify(content, null, 2),
    )
  }
}

/** Adds settings to a JSON file that `connect` has written. */
export function addSettings(path: string, settings: object) {
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...settings }))
}

/** Makes a folder for the PATH that holds only git and a shell, and so no client and no sandbox. */
export function barePath(folder = scratchFolder()) {
  mkdirSync(folder, { recursive: true })
  for (const program of ['git', 'sh']) {
    const path = execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim()
    symlinkSync(path, join(folder, program))
  }
  return folder
}

/** A scratch home and a repository, both at paths with a space and a quote. */
export class Workstation {
  readonly folder = scratchFolder()
  readonly home = join(this.folder, "dev's home")
  readonly root = join(this.folder, "dev's repository")
  /** All that is on the PATH, so that no test starts a client of the developer's own. */
  readonly bin = join(this.folder, 'bin')
  readonly env: Record<string, string | undefined> = { PATH: this.bin, HOME: this.home }

  constructor(
    readonly team: Team,
    files?: Record<string, string>,
  ) {
    renameSync(scratchRepository(files).path, this.root)
    mkdirSync(this.home)
    barePath(this.bin)
  }

  git(...args: string[]) {
    return execFileSync('git', args, {
      cwd: this.root,
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim()
  }

  addWorktree() {
    const path = join(this.folder, 'worktree')
    this.git('worktree', 'add', path)
    return path
  }

  /** Null for a missing file. */
  read(path: string, folder = this.root) {
    return existsSync(join(folder, path)) ? readFileSync(join(folder, path), 'utf8') : null
  }

  /** Every file of the home folder and the repository, but for Actgate's own folders and git's objects. */
  files() {
    const found = [this.home, this.root].flatMap((folder) =>
      readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => !entry.isDirectory())
        .map((entry) => relative(this.folder, join(entry.parentPath, entry.name))),
    )
    const kept = found.filter((path) => !/\/(\.config|state)\/actgate\/|\/\.git\/(?!info)/.test(path))
    return Object.fromEntries(kept.map((path) => [path, this.read(path, this.folder)]))
  }

  /** Runs a command with `--json`. */
  async actgate(args: string[], { cwd = this.root, env = {} } = {}) {
    const result = await runCli([...args, '--json'], { cwd, env: { ...this.env, ...env } })
    return { ...result, data: result.stdout ? JSON.parse(result.stdout) : null }
  }

  connect(client: string, flags: string[] = [], cwd = this.root) {
    const env = { ACTGATE_TOKEN: this.team.token }
    return this.actgate(['connect', client, '--url', this.team.server.url, ...flags], { cwd, env })
  }
}
