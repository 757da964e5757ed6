import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { removeScratchFolders, scratchFolder } from './scratch'

export const ACTGATE_BIN = fileURLToPath(new URL('../../bin/actgate.cjs', import.meta.url))

type Environment = Record<string, string | undefined>

const children = new Set<ChildProcess>()

/** Ends the servers and removes the folders that this process made. */
export function cleanUp() {
  for (const child of children) child.kill('SIGKILL')
  removeScratchFolders()
}
// First, so that no server still writes to a folder that is being removed.
process.prependListener('exit', cleanUp)

/** A scratch home and none of the developer's own settings, so that no test can reach real data. */
function isolated(env: Environment = {}) {
  return { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR, HOME: env.HOME ?? scratchFolder(), ...env }
}

export interface CliOptions {
  env?: Environment
  input?: string | Buffer
  cwd?: string
  /** An installed `actgate`, in place of this checkout's. */
  program?: string
}

/** Starts the built command, for a test that talks to it while it runs. */
export function spawnCli(args: string[], { env, cwd, program }: CliOptions = {}) {
  const environment = isolated(env)
  const child = spawn(program ?? process.execPath, program ? args : [ACTGATE_BIN, ...args], {
    // Next's types insist on a NODE_ENV.
    env: environment as unknown as NodeJS.ProcessEnv,
    cwd: cwd ?? environment.HOME,
  })
  children.add(child)
  child.once('exit', () => children.delete(child))
  child.stdout.setEncoding('utf8')
  child.stderr.setEncoding('utf8')
  // A command that fails early never reads its input.
  child.stdin.on('error', () => {})
  return child
}

/** Runs the built command to its end. */
export async function runCli(args: string[], options: CliOptions = {}) {
  const child = spawnCli(args, options)
  const result = { code: null as number | null, stdout: '', stderr: '' }
  child.stdout.on('data', (text) => {
    result.stdout += text
  })
  child.stderr.on('data', (text) => {
    result.stderr += text
  })
  child.stdin.end(options.input)
  const [code] = await once(child, 'close')
  return { ...result, code: code as number | null }
}

export interface ServerOptions {
  databaseUrl?: string
  data?: string
  port?: number
  program?: string
  env?: Environment
}

export class TestServer {
  url = ''
  /** Everything that it has printed, on both streams and across restarts. */
  output = ''
  readonly data: string
  /** Pass this to `runCli` for an `admin` command on this server's database. */
  readonly env: Environment
  readonly program: string | undefined
  private port: number
  private child: ChildProcess | null = null

  constructor(options: ServerOptions) {
    this.data = options.data ?? join(scratchFolder(), 'data')
    this.env = { ACTGATE_DATA: this.data, DATABASE_URL: options.databaseUrl, ...options.env }
    this.program = options.program
    this.port = options.port ?? 0
  }

  get pid() {
    return this.child?.pid
  }

  async start() {
    const child = spawnCli(['serve', '--port', String(this.port)], { env: this.env, program: this.program })
    const start = this.output.length
    this.child = child
    this.url = await new Promise<string>((resolve, reject) => {
      let url: string | undefined
      const read = (text: string) => {
        this.output += text
        url ??= /serving at (\S+)\n/.exec(this.output.slice(start))?.[1]
        if (url) resolve(url)
      }
      child.stdout.on('data', read)
      child.stderr.on('data', read)
      child.once('close', () => reject(new Error(`The server did not start:\n${this.output.slice(start)}`)))
    })
    this.port = Number(new URL(this.url).port)
  }

  /** Asks it to stop, and gives its exit code. */
  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const { child } = this
    if (child && child.exitCode === null && child.signalCode === null) {
      child.kill(signal)
      await once(child, 'close')
    }
    return child?.exitCode ?? null
  }

  async kill() {
    await this.stop('SIGKILL')
  }

  /** Stops it if it is running, and starts it on the same port and data. */
  async restart() {
    await this.stop()
    await this.start()
  }
}

/** Serves the built program on a free port, with a fresh data folder. */
export async function startServer(options: ServerOptions = {}) {
  const server = new TestServer(options)
  await server.start()
  return server
}
