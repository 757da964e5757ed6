import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { BUILD_STAMP, fingerprint, isFresh, sourceFingerprint } from './fingerprints.mjs'

const GENERATED_STAMP = 'lib/infra/database/generated/.fingerprint'

/**
 * Runs npm with its output on standard error, which keeps standard output for the program's own.
 * @param {string[]} args
 * @returns {void}
 */
export function npm(args) {
  const { status } = spawnSync('npm', args, { stdio: ['ignore', 2, 2], shell: process.platform === 'win32' })
  if (status !== 0) throw new Error(`\`npm ${args.join(' ')}\` failed.`)
}

/**
 * Prints one line for a step of the setup. The step's own output is shown only if it fails.
 * @param {string} line
 * @param {string[]} args
 * @returns {void}
 */
function quietStep(line, args) {
  console.error(line)
  const options = { shell: process.platform === 'win32', maxBuffer: 256 * 1024 * 1024 }
  const { status, stdout, stderr, error } = spawnSync('npm', args, {
    ...options,
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  if (status === 0) return
  console.error(error?.message ?? `${stdout}${stderr}`)
  throw new Error(`\`npm ${args.join(' ')}\` failed.`)
}

/** @returns {void} */
export function requireSupportedNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new Error(`Actgate needs Node 20.19 or newer, and this is ${process.versions.node}.`)
  }
}

/** @returns {void} */
export function ensureInstalled() {
  if (isInstalled()) return
  // The build needs the development dependencies, whatever NODE_ENV says.
  // None needs its install script, and Prisma's would download an engine.
  quietStep('Installing dependencies…', [
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--loglevel=error',
  ])
}

/** @returns {void} */
export function ensureGenerated() {
  const current = fingerprint(['prisma/schema.prisma', 'package-lock.json'])
  if (isFresh(GENERATED_STAMP, current)) return
  npm(['run', '--silent', 'generate'])
  writeFileSync(GENERATED_STAMP, current)
}

/** @returns {void} */
export function ensureBuilt() {
  if (isFresh(BUILD_STAMP, sourceFingerprint())) return
  quietStep('Building Actgate, which takes about a minute…', ['run', '--silent', 'build'])
}

/** @returns {boolean} Whether npm's record of what it installed has every version in the lockfile. */
function isInstalled() {
  const record = 'node_modules/.package-lock.json'
  if (!existsSync(record)) return false
  const installed = JSON.parse(readFileSync(record, 'utf8')).packages
  const locked = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages
  return Object.entries(locked).every(([path, { version, optional, devOptional }]) => {
    if (installed[path]) return installed[path].version === version
    return path === '' || optional || devOptional
  })
}
