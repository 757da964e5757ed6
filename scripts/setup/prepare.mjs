// npm runs this before it packs, when it installs from a git URL, and after `npm install` in a checkout.
import { cpSync, existsSync, lstatSync, readFileSync, realpathSync, unlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { ensureBuilt, ensureInstalled, requireSupportedNode } from './steps.mjs'

/** Settings of the npm that called us, which would turn the `npm ci` below into something else. */
const CALLERS_SETTINGS = /^npm_config_(?:global|location|prefix|dry[_-]run|allow[_-]scripts)$/i

const isGitInstall = basename(process.cwd()).startsWith('git-clone')
// For a git URL, npm prepares twice: inside an `npm install` of its own in the clone, and again to pack it.
const isInnerInstall =
  isGitInstall && process.env._PACOTE_NO_PREPARE_ && process.env.INIT_CWD === process.cwd()
// `npx actgate` in a checkout must not replace the build under a running server.
const isNpxInCheckout = !isGitInstall && process.env.npm_command === 'exec'

/**
 * With `--global`, npm's inner install replaces the package's folder, and the dependencies already in it, with a
 * link to the clone. npm would then unpack through the link, delete the clone, and report success.
 * @returns {void}
 */
function repairGlobalFolder() {
  const prefix = process.env.npm_config_global_prefix
  if (!prefix) return
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'actgate')
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink() || !existsSync(folder)) return
  if (realpathSync(folder) !== realpathSync('.')) return
  unlinkSync(folder)
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'))
  for (const [path, { dev, devOptional }] of Object.entries(packages)) {
    if (!dev && !devOptional && existsSync(path)) cpSync(path, join(folder, path), { recursive: true })
  }
}

if (!isInnerInstall && !isNpxInCheckout) {
  try {
    requireSupportedNode()
    for (const name of Object.keys(process.env)) {
      if (CALLERS_SETTINGS.test(name)) delete process.env[name]
    }
    ensureInstalled()
    ensureBuilt()
    if (isGitInstall) repairGlobalFolder()
  } catch (error) {
    console.error(`actgate: ${error instanceof Error ? error.message : error}`)
    process.exitCode = 1
  }
}
