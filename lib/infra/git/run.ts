import { spawn } from 'node:child_process'
import { ActgateError } from '@/lib/domain/errors'

const DEFAULT_OUTPUT_BYTES = 256 * 1024 * 1024
const TIMEOUT_MILLISECONDS = 120_000

// These outrank the repository's own configuration, which could otherwise name programs to run.
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.attributesFile=/dev/null',
  'core.quotePath=false',
  'protocol.allow=never',
  'gc.auto=0',
].flatMap((setting) => ['-c', setting])

export type GitOptions = {
  /** The repository's git folder. Without it, git looks for one from `cwd`. */
  gitDirectory?: string
  cwd?: string
  input?: Buffer | string
  /** Added to an environment that inherits nothing of git's. `undefined` removes a variable. */
  env?: Record<string, string | undefined>
  /** More output than this is `too_large`. */
  maxOutputBytes?: number
}

export type GitResult = { status: number; stdout: Buffer; stderr: string }

function environment(options: GitOptions): NodeJS.ProcessEnv {
  const variables: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    LC_ALL: 'C',
    GIT_DIR: options.gitDirectory,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_ATTR_NOSYSTEM: '1',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_NO_LAZY_FETCH: '1',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    ...options.env,
  }
  return variables as NodeJS.ProcessEnv
}

/** Runs git apart from the user's configuration, variables and locale, and returns its exit status too. */
export function tryGit(args: string[], options: GitOptions = {}): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const child = spawn('git', [...SETTINGS, ...args], { cwd: options.cwd, env: environment(options) })
    const limit = options.maxOutputBytes ?? DEFAULT_OUTPUT_BYTES
    const output: Buffer[] = []
    const errors: Buffer[] = []
    let size = 0
    const stop = (error: ActgateError): void => {
      clearTimeout(timer)
      child.kill()
      reject(error)
    }
    const timer = setTimeout(
      () => stop(new ActgateError('unavailable', `git ${args[0]} did not finish in time.`)),
      TIMEOUT_MILLISECONDS,
    )
    child.stdout.on('data', (chunk: Buffer) => {
      size += chunk.length
      if (size <= limit) output.push(chunk)
      else stop(new ActgateError('too_large', `git ${args[0]} wrote more than the limit of ${limit} bytes.`))
    })
    child.stderr.on('data', (chunk: Buffer) => errors.push(chunk))
    child.on('error', (error) => {
      stop(
        new ActgateError(
          'unavailable',
          `Could not run git (${error.message}). Is it installed and on the PATH?`,
        ),
      )
    })
    child.on('close', (status) => {
      clearTimeout(timer)
      resolve({
        status: status ?? -1,
        stdout: Buffer.concat(output),
        stderr: Buffer.concat(errors).toString(),
      })
    })
    // Git may exit before it has read its input. The exit status tells why.
    child.stdin.on('error', () => undefined)
    child.stdin.end(options.input)
  })
}

/** Like `tryGit`, but returns the output and raises when git fails. */
export async function runGit(args: string[], options: GitOptions = {}): Promise<Buffer> {
  const result = await tryGit(args, options)
  if (result.status === 0) return result.stdout
  throw new ActgateError('unavailable', `git ${args[0]} failed: ${causeOf(result)}`)
}

export function causeOf(result: GitResult): string {
  const [line] = result.stderr.trim().split('\n')
  return line?.replace(/^(?:fatal|error): /, '') || `exit status ${result.status}`
}
