import { type ChildProcess, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { delimiter, join } from 'node:path'

const DEBIAN_VERSIONS = '/usr/lib/postgresql'

function findPrograms() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : []
  const folders = [
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
    ...(process.env.PATH ?? '').split(delimiter),
  ]
  return folders.find((folder) => ['initdb', 'postgres'].every((name) => existsSync(join(folder, name))))
}

const PROGRAMS = findPrograms()

/** Why a test that starts its own PostgreSQL cannot run here, or null. */
export const NO_OWN_POSTGRES = PROGRAMS
  ? null
  : `PostgreSQL's initdb is neither on PATH nor in ${DEBIAN_VERSIONS}`

/** PostgreSQL refuses to run as root. */
function owner(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {}
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])))
  return { uid, gid }
}

async function freePort() {
  const holder = createServer().listen(0, '127.0.0.1')
  await once(holder, 'listening')
  const { port } = holder.address() as AddressInfo
  await once(holder.close(), 'close')
  return port
}

/** A PostgreSQL server that a test may stop. Its user is no superuser, as on a managed service. */
export async function startOwnPostgres() {
  if (!PROGRAMS) throw new Error(String(NO_OWN_POSTGRES))
  // Not under TMPDIR, which its owner may be unable to enter.
  const folder = mkdtempSync('/tmp/actgate-postgres-')
  const options = { ...owner(), cwd: folder, env: {} }
  if (options.uid && options.gid) chownSync(folder, options.uid, options.gid)
  const initialize = ['-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync']
  execFileSync(join(PROGRAMS, 'initdb'), initialize, options)
  const program = join(PROGRAMS, 'postgres')
  const input = 'CREATE ROLE actgate LOGIN\nCREATE DATABASE actgate OWNER actgate\n'
  execFileSync(program, ['--single', '-F', '-D', folder, 'postgres'], { ...options, input, stdio: 'pipe' })

  const port = await freePort()
  let child: ChildProcess | undefined

  async function start() {
    const server = spawn(
      program,
      ['-F', '-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', ''],
      options,
    )
    child = server
    let output = ''
    await new Promise((resolve, reject) => {
      server.stderr.on('data', (text) => {
        output += text
        if (output.includes('ready to accept connections')) resolve(null)
      })
      server.once('exit', () => reject(new Error(`PostgreSQL did not start:\n${output}`)))
    })
  }

  /** SIGINT is its fast shutdown. After SIGQUIT it has to recover, as after a crash. */
  async function stop(signal: 'SIGINT' | 'SIGQUIT' = 'SIGINT') {
    if (child?.exitCode === null && child.kill(signal)) await once(child, 'exit')
  }

  async function remove() {
    await stop('SIGQUIT')
    rmSync(folder, { recursive: true, force: true })
  }

  /** Replaces the settings that an earlier call made. The server reads them again, and keeps its connections. */
  async function configure(lines: string) {
    writeFileSync(join(folder, 'postgresql.auto.conf'), lines)
    child?.kill('SIGHUP')
  }

  /** Restarts it with a self-signed certificate for `localhost`, and gives that certificate's file. */
  async function switchOnTls() {
    const request =
      'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout server.key -out server.crt'
    execFileSync('openssl', request.split(' '), {
      ...options,
      env: { PATH: process.env.PATH },
      stdio: 'pipe',
    })
    await stop()
    await configure('ssl = on')
    await start()
    return join(folder, 'server.crt')
  }

  process.on('exit', () => child?.kill('SIGQUIT'))
  await start()
  return {
    url: `postgresql://actgate:database-password@127.0.0.1:${port}/actgate`,
    start,
    stop,
    remove,
    configure,
    switchOnTls,
  }
}
