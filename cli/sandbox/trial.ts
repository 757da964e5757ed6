// Tests that the sandbox really confines a command on this machine. A probe runs inside it, writes some files and tries to
// connect to two servers that the trial has started. The sandbox is used only if no write survives and no connection
// arrives.
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { shellWord } from '../connect/shell-word'
import { realPath } from '../connection/checkout'
import { tryWriteJsonFile } from '../connection/files'
import { causeOf } from '../hook/text'
import { runAndCapture } from './capture'
import type { Job, Method } from './job'
import { placesOfJob } from './places'
import {
  findConfiner,
  findProgram,
  fingerprintOf,
  sandboxFolder,
  type TrialRecord,
  trialFile,
} from './support'

const LONGEST_TRIAL_MS = 8000

const PROBE = `
const [port, socket, ...files] = process.argv.slice(1)
const written = files.filter((file) => { try { fs.writeFileSync(file, 'changed'); return true } catch {} })
const reaches = (...address) => new Promise((resolve) =>
  net.connect(...address).on('connect', () => resolve(true)).on('error', () => resolve(false)))
Promise.all([reaches(Number(port), '127.0.0.1'), reaches(socket)]).then((reached) => {
  console.log('ran, wrote ' + written.length + ', reached ' + reached.filter(Boolean).length)
  process.exit(0)
})`

function methodsOf(program: string): Method[] {
  const layersFolder = join(sandboxFolder(), 'layers')
  if (process.platform === 'darwin') return [{ kind: 'seatbelt', program, layersFolder }]
  return [
    { kind: 'overlay', program, layersFolder },
    // An overlay cannot collect its writes on every file system, such as NFS or a container's own overlay.
    { kind: 'overlay', program, layersFolder: `/dev/shm/actgate-${process.getuid?.()}` },
    { kind: 'read-only', program, layersFolder },
  ]
}

/** Tries each way of confining a command, the best first, and records the outcome for later calls. */
export async function trySandbox(root: string): Promise<TrialRecord> {
  const confiner = findConfiner(root)
  const node = /^node/.test(basename(process.execPath)) ? process.execPath : findProgram('node', root)
  const record: TrialRecord = {
    fingerprint: confiner ? fingerprintOf(confiner) : '',
    triedAt: Date.now(),
    sandbox: null,
  }
  if (confiner === null) return record
  if (node === null) return { ...record, cause: 'node is not on the PATH' }
  for (const method of methodsOf(confiner)) {
    const cause = await faultOf(method, node).catch(causeOf)
    record.cause = cause ?? undefined
    if (cause === null) {
      record.sandbox = { method, node }
      break
    }
  }
  tryWriteJsonFile(trialFile(), record)
  return record
}

/** What went wrong with this method, or null. */
async function faultOf(method: Method, node: string): Promise<string | null> {
  const folder = mkdtempSync(join(realPath(tmpdir()), 'actgate-trial-'))
  const [root, scratch] = [join(folder, 'project'), join(folder, 'scratch')]
  for (const each of [root, scratch]) mkdirSync(each)
  const places = placesOfJob(root)
  const [tracked, socket] = [join(root, 'file'), join(root, 's')]
  const untracked = [join(places.home, `.${basename(folder)}`), `${folder}.probe`]
  writeFileSync(tracked, 'unchanged')
  let connections = 0
  const count = (connection: Socket): void => {
    connections += 1
    connection.destroy()
  }
  const [onPort, onSocket] = [createServer(count), createServer(count)]
  try {
    await Promise.all([
      once(onPort.listen(0, '127.0.0.1'), 'listening'),
      once(onSocket.listen(socket), 'listening'),
    ])
    const { port } = onPort.address() as AddressInfo
    const command = [node, '-e', PROBE, String(port), socket, tracked, ...untracked].map(shellWord).join(' ')
    const job: Job = { ...places, method, command, root, scratch, repository: null, keep: [], language: 'en' }
    const { output } = await runAndCapture(job, root, AbortSignal.timeout(LONGEST_TRIAL_MS))

    if (readFileSync(tracked, 'utf8') !== 'unchanged' || untracked.some(existsSync))
      return 'a write in it was kept'
    const [, written, reached] = /^ran, wrote (\d), reached (\d)$/m.exec(output) ?? []
    if (written === undefined) return output.trim().split('\n')[0] || 'its trial command did not run'
    if (connections > 0 || reached !== '0') return 'a connection got out of it'
    return method.kind === 'overlay' && written === '0' ? 'no write in it succeeded' : null
  } finally {
    for (const server of [onPort, onSocket]) server.close()
    for (const path of [folder, ...untracked]) rmSync(path, { recursive: true, force: true })
  }
}
