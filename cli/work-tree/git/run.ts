import { spawn } from 'node:child_process'

// These would point git at another repository than the one in the folder.
const LOCATING_VARIABLES = [
  'GIT_DIR',
  'GIT_WORK_TREE',
  'GIT_COMMON_DIR',
  'GIT_INDEX_FILE',
  'GIT_OBJECT_DIRECTORY',
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
]

// No hook or monitor is started, and writing a private index leaves no shared part in `.git`.
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.safecrlf=false',
  'log.showSignature=false',
]

export interface GitInput {
  input?: string
  env?: Record<string, string>
  /** Git settings as `NAME=VALUE`. They override the user's configuration and `SETTINGS`. */
  settings?: readonly string[]
}

export interface GitAnswer {
  status: number
  stdout: Buffer
  stderr: string
}

/** Runs git with the person's own configuration, since that decides what is ignored and how files are stored. */
export function tryGit(
  folder: string,
  args: string[],
  { input, env, settings = [] }: GitInput = {},
): Promise<GitAnswer> {
  const variables: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1' }
  for (const name of LOCATING_VARIABLES) delete variables[name]
  return new Promise((resolve, reject) => {
    const child = spawn(
      'git',
      ['-C', folder, ...[...SETTINGS, ...settings].flatMap((each) => ['-c', each]), ...args],
      {
        env: { ...variables, LANGUAGE: 'en', ...env },
        windowsHide: true,
      },
    )
    const output: Buffer[] = []
    const errors: Buffer[] = []
    child.stdout.on('data', (chunk: Buffer) => output.push(chunk))
    child.stderr.on('data', (chunk: Buffer) => errors.push(chunk))
    child.on('error', (error) =>
      reject(new Error(`Could not run git (${error.message}). Is it on the PATH?`)),
    )
    child.on('close', (status) => {
      resolve({
        status: status ?? -1,
        stdout: Buffer.concat(output),
        stderr: Buffer.concat(errors).toString(),
      })
    })
    // Git may exit before it has read its input. The exit status tells why.
    child.stdin.on('error', () => undefined)
    child.stdin.end(input)
  })
}

function gitFailure(command: string | undefined, answer: GitAnswer): Error {
  const lines = answer.stderr.trim().split('\n')
  const cause = lines.find((line) => /^(?:fatal|error): /.test(line)) ?? lines[0]
  return new Error(`git ${command} failed: ${cause?.replace(/^\w+: /, '') || `exit status ${answer.status}`}`)
}

export async function git(folder: string, args: string[], options?: GitInput): Promise<string> {
  const answer = await tryGit(folder, args, options)
  if (answer.status !== 0) throw gitFailure(args[0], answer)
  return answer.stdout.toString()
}

/** The lines that git prints, or an empty list if git fails. Use this to ask about a ref or an object that may not exist. */
export async function gitLines(folder: string, args: string[]): Promise<string[]> {
  const answer = await tryGit(folder, args)
  return answer.status === 0 ? answer.stdout.toString().split('\n').filter(Boolean) : []
}

export function nulSeparated(items: readonly string[]): string {
  return items.map((item) => `${item}\0`).join('')
}
