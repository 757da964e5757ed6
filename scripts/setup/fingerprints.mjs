// The files of this folder run before anything is installed, so they are plain JavaScript.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

export const BUILD_STAMP = 'dist/.fingerprint'

const SOURCES = [
  'app',
  'cli',
  'clients',
  'components',
  'lib',
  'prisma',
  'public',
  'scripts/build',
  'sdk',
  'next.config.mjs',
  'package.json',
  'package-lock.json',
  'postcss.config.mjs',
  'proxy.ts',
  'tsconfig.json',
]
const NOT_SOURCE = /^(generated|fixtures|\..*|.*\.test\.tsx?)$/

/** @returns {string} A hash of everything that the build reads. */
export function sourceFingerprint() {
  return fingerprint(SOURCES)
}

/**
 * @param {string[]} paths Files and folders.
 * @returns {string}
 */
export function fingerprint(paths) {
  const hash = createHash('sha256')
  for (const file of paths.flatMap(filesUnder)) hash.update(`${file}\0`).update(readFileSync(file))
  return hash.digest('hex')
}

/**
 * @param {string} stamp The file in which a step recorded the fingerprint of its input.
 * @param {string} current
 * @returns {boolean}
 */
export function isFresh(stamp, current) {
  return existsSync(stamp) && readFileSync(stamp, 'utf8') === current
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!existsSync(path)) return []
  if (!statSync(path).isDirectory()) return [path]
  const names = readdirSync(path).filter((name) => !NOT_SOURCE.test(name))
  return names.sort().flatMap((name) => filesUnder(join(path, name)))
}
