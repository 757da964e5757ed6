// Claude Code and Codex may run each command in a sandbox of their own, inside which no second one can be made. Their
// hooks run outside it. So the hook starts a server process for the one job, and the rewritten command only attaches to
// it through four FIFOs, which a client's sandbox lets through:
//
//   request   from the command: its folder and environment as one line of JSON, then a byte now and then
//   stdout, stderr, status   back to the command
//
// The server runs only the command that the gate decided on. When `request` closes, it ends that command.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, fstatSync, openSync, renameSync, writeSync } from 'node:fs'
import { Socket } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import type { Invocation, Job } from './job'
import { COULD_NOT_START, runInSandbox } from './run'

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants
const FIFOS = ['request', 'stdout', 'stderr', 'status']
/** The server inherits `request` already open, so that a command can attach before the server has started. */
const REQUEST_DESCRIPTOR = 3
/** How long the server waits for the command to attach. The client may spend that time asking its user for permission. */
const WAITS_MS = 60 * 60 * 1000
const HEARTBEAT_MS = 500

interface Request extends Invocation {
  /** Standard output and standard error go to one place, so their order must be kept. */
  isMerged: boolean
}

export function startServer(node: string, program: string, folder: string): void {
  execFileSync('mkfifo', ['-m', '600', ...FIFOS], { cwd: folder })
  const request = openSync(join(folder, 'request'), O_RDONLY | O_NONBLOCK)
  const env = { PATH: process.env.PATH, HOME: process.env.HOME } as unknown as NodeJS.ProcessEnv
  const stdio = ['ignore' as const, 'ignore' as const, 'ignore' as const, request]
  const child = spawn(node, [program, '--serve', folder], { cwd: '/', env, stdio, detached: true })
  child.on('error', () => {})
  child.unref()
  closeSync(request)
}

/** Ends a server to which no command has attached. */
export function dismissServer(folder: string): void {
  const request = openRequest(folder)
  if (request !== null) closeSync(request)
}

/** Null when no server is waiting. */
function openRequest(folder: string): number | null {
  try {
    return openSync(join(folder, 'request'), O_WRONLY | O_NONBLOCK)
  } catch {
    return null
  }
}

export async function serve(job: Job, folder: string): Promise<void> {
  const requests = new Socket({ fd: REQUEST_DESCRIPTOR, readable: true, writable: false })
  const gone = new AbortController()
  requests.once('close', () => gone.abort())
  const timer = setTimeout(() => requests.destroy(), WAITS_MS)
  const [line] = await once(createInterface({ input: requests }), 'line', { signal: gone.signal }).catch(
    () => [],
  )
  clearTimeout(timer)
  if (line === undefined) return
  // A second run of the same command finds no server, and makes its own sandbox.
  renameSync(join(folder, 'request'), join(folder, 'attached'))

  const request = JSON.parse(line) as Request
  // Open each FIFO without blocking first, which throws if the command has exited. The blocking open would wait for ever.
  const [stdout = 1, stderr = 2, status = 1] = FIFOS.slice(1).map((name) => {
    const probe = openSync(join(folder, name), O_WRONLY | O_NONBLOCK)
    const descriptor = openSync(join(folder, name), O_WRONLY)
    closeSync(probe)
    return descriptor
  })
  const output = { stdout, stderr: request.isMerged ? stdout : stderr }
  const { exitCode, cleanUp } = await runInSandbox(job, request, output, gone.signal)
  try {
    writeSync(status, String(exitCode))
    for (const descriptor of [stdout, stderr, status]) closeSync(descriptor)
  } finally {
    cleanUp()
  }
}

/** Has the waiting server run the command, and gives its exit code. Null when no server is waiting. */
export async function attach(folder: string, invocation: Invocation): Promise<number | null> {
  const descriptor = openRequest(folder)
  if (descriptor === null) return null
  const [stdout, stderr, status] = FIFOS.slice(1).map(
    (name) =>
      new Socket({
        fd: openSync(join(folder, name), O_RDONLY | O_NONBLOCK),
        readable: true,
        writable: false,
      }),
  ) as [Socket, Socket, Socket]
  stdout.pipe(process.stdout, { end: false })
  stderr.pipe(process.stderr, { end: false })
  const answered = Promise.all([text(status), once(stdout, 'end'), once(stderr, 'end')])

  const requests = new Socket({ fd: descriptor, readable: false, writable: true })
  const [one, other] = [fstatSync(1), fstatSync(2)]
  const request: Request = { ...invocation, isMerged: one.dev === other.dev && one.ino === other.ino }
  requests.write(`${JSON.stringify(request)}\n`)
  // If the server dies before it opens the output FIFOs, reading them would never end. A failed heartbeat write detects that.
  const heartbeat = setInterval(() => requests.write(' '), HEARTBEAT_MS)
  requests.on('error', () => {
    clearInterval(heartbeat)
    for (const name of FIFOS.slice(1)) endUnopened(join(folder, name))
  })
  const [exitCode] = await answered
  clearInterval(heartbeat)
  requests.destroy()
  return exitCode === '' ? COULD_NOT_START : Number(exitCode)
}

/** A FIFO's reader sees its end only after a writer has come and gone. */
function endUnopened(path: string): void {
  try {
    closeSync(openSync(path, O_WRONLY | O_NONBLOCK))
  } catch {
    // The FIFO has no reader left, so nobody is waiting for its end.
  }
}
