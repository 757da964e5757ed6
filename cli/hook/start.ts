// Starts the hook's bundles with V8's code cache. Compiling them anew takes as long as a request does, and Node 20 has no
// cache of its own.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { Script } from 'node:vm'
import { stateFolder } from '../connection/files'

const BUNDLES = join(__dirname, 'hook')
/** A cache holds the functions that had run when it was written, so the first few events each add to it. */
const WARMING_RUNS = 8

/** Each is slow to load, and many events use none of them. They are loaded at their first use. */
const SLOW_TO_LOAD = ['node:child_process', 'node:crypto', 'node:zlib', './icu.cjs', './messages.cjs']

const loaded = new Map<string, { exports: object }>()

function load(name: string): object {
  if (!SLOW_TO_LOAD.includes(name)) return loadNow(name)
  return new Proxy({}, { get: (_target, key) => Reflect.get(loadNow(name), key) })
}

function loadNow(name: string): object {
  if (!name.startsWith('./')) return require(name)
  const file = join(BUNDLES, name)
  const known = loaded.get(file)
  if (known) return known.exports

  const { size, mtimeMs } = statSync(file)
  const stamp = `${process.version} ${process.arch} ${file} ${size} ${mtimeMs}`
  const cacheFile = join(stateFolder(), 'code-cache', `${basename(file)}.${process.version}`)
  const cache = readCache(cacheFile, stamp)
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`
  const script = new Script(source, { filename: file, cachedData: cache?.code })
  const runs = cache && !script.cachedDataRejected ? cache.runs : 0
  if (runs < WARMING_RUNS) process.on('exit', () => writeCache(cacheFile, stamp, runs + 1, script))

  const module = { exports: {} }
  loaded.set(file, module)
  script.runInThisContext()(module.exports, load, module, file, BUNDLES)
  return module.exports
}

/** The file is one byte that counts the runs, the stamp of the bundle, and then the code. */
function readCache(file: string, stamp: string): { runs: number; code: Buffer } | undefined {
  try {
    const bytes = readFileSync(file)
    const end = 1 + Buffer.byteLength(stamp)
    return bytes.toString('utf8', 1, end) === stamp
      ? { runs: bytes[0] ?? 0, code: bytes.subarray(end) }
      : undefined
  } catch {
    return undefined
  }
}

function writeCache(file: string, stamp: string, runs: number, script: Script): void {
  const draft = `${file}.${process.pid}.draft`
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    const bytes = Buffer.concat([Buffer.of(runs), Buffer.from(stamp), script.createCachedData()])
    // Flush before renaming. V8 does not validate a cache, so a file that a power cut has damaged must never get the final name.
    writeFileSync(draft, bytes, { mode: 0o600, flush: true })
    renameSync(draft, file)
  } catch {
    // The hook works without it, as on a full disk.
    if (existsSync(draft)) rmSync(draft)
  }
}

load('./main.cjs')
