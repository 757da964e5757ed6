// `npm test`. Plain JavaScript, because it starts before anything is installed.
import { spawnSync } from 'node:child_process'
import { findChromium } from '../setup/chromium.mjs'
import { ensureBuilt, ensureGenerated, ensureInstalled, npm, requireSupportedNode } from '../setup/steps.mjs'

/** @typedef {{ name: string, run: () => void, essential?: boolean, skipped?: string }} Step */

const NO_POSTGRES = process.env.ACTGATE_TEST_POSTGRES_URL ? undefined : 'ACTGATE_TEST_POSTGRES_URL is not set'

const NO_BUBBLEWRAP =
  spawnSync('bwrap', ['--version']).status === 0 ? undefined : 'bubblewrap is not installed'

/** @type {Step[]} */
const STEPS = [
  { name: 'set up', run: setUp, essential: true },
  { name: 'lint', run: () => script('lint') },
  { name: 'types', run: () => script('typecheck') },
  { name: 'imports and dependencies', run: () => script('check:imports') },
  { name: 'migration drift', run: () => script('db:drift') },
  { name: 'gates', run: () => script('verify:gates') },
  { name: 'unit tests', run: () => vitest('unit') },
  { name: 'services on SQLite', run: () => vitest('sqlite') },
  { name: 'services on PostgreSQL', run: () => vitest('postgresql'), skipped: NO_POSTGRES },
  { name: 'build', run: ensureBuilt, essential: true },
  { name: 'system tests', run: () => vitest('system') },
  { name: 'sandbox tests', run: () => vitest('sandbox'), skipped: NO_BUBBLEWRAP },
  { name: 'fault tests', run: () => npm(['run', '--silent', 'test:faults', '--', '--short']) },
  { name: 'find Chromium', run: ensureChromium, essential: true },
  { name: 'browser tests', run: () => npm(['exec', '--no', '--', 'playwright', 'test']) },
]

/** @returns {void} */
function setUp() {
  requireSupportedNode()
  ensureInstalled()
  ensureGenerated()
}

/** @param {string} name */
function script(name) {
  npm(['run', '--silent', name])
}

/** @param {string} project */
function vitest(project) {
  npm(['exec', '--no', '--', 'vitest', 'run', '--project', project])
}

/** @returns {void} */
function ensureChromium() {
  if (findChromium()) return
  try {
    npm(['exec', '--no', '--', 'playwright', 'install', '--only-shell', 'chromium'])
  } catch {
    // Playwright's download may be out of reach where the system's packages are not.
    if (process.getuid?.() === 0) {
      const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
      spawnSync('apt-get', ['update', '-qq'], { stdio: 'inherit', env })
      spawnSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], {
        stdio: 'inherit',
        env,
      })
    }
    if (!findChromium()) throw new Error('Install Chromium, or name a browser in ACTGATE_TEST_CHROMIUM.')
  }
}

/**
 * @param {Step} step
 * @returns {{ passed: boolean, line: string }}
 */
function attempt(step) {
  const name = step.name.padEnd(24)
  if (step.skipped) return { passed: true, line: `skipped ${name} ${step.skipped}` }
  console.error(`\n── ${step.name} ──`)
  const start = performance.now()
  let passed = true
  try {
    step.run()
  } catch (error) {
    console.error(error instanceof Error ? error.message : error)
    passed = false
  }
  const seconds = ((performance.now() - start) / 1000).toFixed(1).padStart(6)
  return { passed, line: `${passed ? 'passed ' : 'FAILED '} ${name} ${seconds} s` }
}

const summary = []
let blocked = false
for (const step of STEPS) {
  const { passed, line } = attempt(blocked ? { ...step, skipped: 'a step that it needs failed' } : step)
  summary.push(line)
  if (!passed) process.exitCode = 1
  if (!passed && step.essential) blocked = true
}
console.log(`\n${summary.join('\n')}`)
