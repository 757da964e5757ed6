import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { accessSync, constants, readdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { delimiter, dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { scratchFolder } from '../support/scratch'

export const CHECKOUT = resolve(fileURLToPath(import.meta.url), '../../..')
/** The `node` programs that ACTGATE_TEST_NODES names, or else major versions to fetch from conda-forge. */
export const NODES = (process.env.ACTGATE_TEST_NODES || ['20', '24'].join(delimiter)).split(delimiter)

export interface Runtime {
  /** A PATH that starts with this Node and its npm. */
  path: string
}

// Prisma's install script would download an engine, and installing must work without it.
const noEngines = createServer((_request, response) => response.writeHead(404).end()).listen(0, '127.0.0.1')
await once(noEngines.unref(), 'listening')

/** A user's shell: their registry settings, and nothing that `npm run` or Playwright added. */
function userEnvironment(path: string) {
  const isAdded =
    /^(?:npm_(?!config_(?:registry|cache|userconfig)$)|FORCE_COLOR$|NODE_ENV$|NODE_PATH$|INIT_CWD$)/
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isAdded.test(name))),
    PATH: path,
    PRISMA_ENGINES_MIRROR: `http://127.0.0.1:${(noEngines.address() as AddressInfo).port}`,
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  }
}

/** Returns both streams, and throws with both when the command fails. */
export function run({ path }: Runtime, cwd: string, command: string, ...args: string[]) {
  return new Promise<string>((succeed, reject) => {
    const options = { cwd, env: userEnvironment(path), maxBuffer: 2 ** 26 }
    execFile(command, args, options, (error, stdout, stderr) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : succeed(stdout + stderr),
    )
  })
}

const runtimes = new Map<string, Runtime>()

export async function runtimeOf(node: string): Promise<Runtime> {
  const known = runtimes.get(node)
  if (known) return known
  const program = /^\d+$/.test(node) ? await fetchNode(node) : node
  // Otherwise the tests would pass on the next Node along the PATH.
  accessSync(program, constants.X_OK)
  // `npm run` puts the checkout's tools on PATH, where an install could find them by accident.
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
  const runtime = { path: [resolve(dirname(program)), ...folders].join(delimiter) }
  runtimes.set(node, runtime)
  return runtime
}

async function fetchNode(major: string) {
  const prefix = join(scratchFolder(), 'node')
  const args = ['create', '--yes', '--prefix', prefix, '--channel', 'conda-forge', `nodejs=${major}`]
  await run({ path: process.env.PATH ?? '' }, CHECKOUT, 'micromamba', ...args).catch((cause) => {
    const advice = 'Install micromamba, or name `node` programs in ACTGATE_TEST_NODES.'
    throw new Error(`Node ${major} could not be fetched. ${advice}`, { cause })
  })
  return join(prefix, 'bin', 'node')
}

let packed: string | undefined

/** Packed once, by the Node that runs the tests, as a release is. */
export async function tarball() {
  if (!packed) {
    const folder = scratchFolder()
    await run(await runtimeOf(process.execPath), CHECKOUT, 'npm', 'pack', '--pack-destination', folder)
    packed = join(folder, readdirSync(folder)[0] ?? '')
  }
  return packed
}

/** Into a new project, or globally under a scratch prefix. */
export async function install(runtime: Runtime, source: string, place: 'locally' | 'globally') {
  const folder = scratchFolder()
  const isGlobal = place === 'globally'
  if (!isGlobal) writeFileSync(join(folder, 'package.json'), '{ "private": true }\n')
  const flags = isGlobal ? ['--global', '--prefix', folder] : []
  return {
    folder,
    output: await run(runtime, folder, 'npm', 'install', ...flags, source),
    root: join(folder, isGlobal ? 'lib' : '', 'node_modules/actgate'),
    program: join(folder, isGlobal ? 'bin' : 'node_modules/.bin', 'actgate'),
  }
}

export function filesUnder(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()
}
