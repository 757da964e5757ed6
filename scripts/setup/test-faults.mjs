// `npm run test:faults`. Plain JavaScript, so that it also works first thing in a fresh clone.
import { spawnSync } from 'node:child_process'
import { parseArgs } from 'node:util'
import { ensureBuilt, ensureGenerated, ensureInstalled, requireSupportedNode } from './steps.mjs'

/** In a mount namespace, the small file systems that the tests fill are seen by nobody else, and end with them. */
const OWN_MOUNTS = ['unshare', '--map-root-user', '--mount']

/** @returns {boolean} */
function mayMount() {
  const [program = '', ...flags] = OWN_MOUNTS
  const trial = ['mount', '-t', 'tmpfs', '-o', 'size=1m', 'tmpfs', 'tests/faults']
  return spawnSync(program, [...flags, ...trial]).status === 0
}

try {
  const { values, positionals } = parseArgs({
    options: { short: { type: 'boolean' }, seed: { type: 'string', default: '4870' } },
    allowPositionals: true,
  })
  if (!/^\d{1,9}$/.test(values.seed)) throw new Error('--seed takes a whole number of at most nine digits.')
  requireSupportedNode()
  ensureInstalled()
  ensureGenerated()
  ensureBuilt()

  const mounts = mayMount()
  const env = {
    ...process.env,
    ACTGATE_FAULTS_FORM: values.short ? 'short' : 'full',
    ACTGATE_FAULTS_SEED: values.seed,
    ACTGATE_FAULTS_MOUNTS: mounts ? 'private' : '',
  }
  const vitest = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--project', 'faults']
  // Each file spends much of its time waiting for its server, so two fit on two cores.
  const flags = ['--maxWorkers=2', ...(values.short ? [] : ['--reporter=verbose'])]
  const [program = '', ...args] = [...(mounts ? OWN_MOUNTS : []), ...vitest, ...flags]
  console.error(`Fault tests, ${env.ACTGATE_FAULTS_FORM} form, with --seed ${values.seed}`)
  process.exitCode = spawnSync(program, [...args, ...positionals], { stdio: 'inherit', env }).status ?? 1
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
