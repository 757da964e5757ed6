// `npm run test:agents`. Further arguments go to Vitest.
import { spawnSync } from 'node:child_process'
import { dirname } from 'node:path'
import { findProgram } from '@/cli/sandbox/support'
import { ensureBuilt } from '../setup/steps.mjs'
import { cacheFolder, installClients, installDsh } from './install'

const SYSTEM_PATH = '/usr/sbin:/usr/bin:/sbin:/bin'
const EMPTY: NodeJS.ProcessEnv = { PATH: SYSTEM_PATH, NODE_ENV: 'test' }
const OLDEST_NODE_FOR_DSH = 22

/** No network but loopback, and a process table of its own, so that whatever a client starts ends with the tests. */
function isolation(): string[] {
  const asRoot = process.getuid?.() === 0 ? [] : ['--user', '--map-root-user']
  const namespaces = ['--net', '--pid', '--fork', '--kill-child', '--mount-proc']
  const words = [...asRoot, ...namespaces, 'sh', '-c', 'ip link set lo up && "$@"', 'sh']
  const trial = spawnSync('unshare', [...words, 'true'], { env: EMPTY, encoding: 'utf8' })
  if (trial.status !== 0) {
    const cause = trial.error?.message ?? trial.stderr.trim()
    const needs = 'Linux, the commands unshare and ip, and either root or user namespaces'
    throw new Error(`The agent tests cannot run here (${cause}). They need ${needs}.`)
  }
  return words
}

try {
  const given = process.argv.slice(2)
  const isDsh = given.includes('--dsh')
  if (isDsh && Number.parseInt(process.versions.node, 10) < OLDEST_NODE_FOR_DSH) {
    throw new Error(`dsh needs Node ${OLDEST_NODE_FOR_DSH} or newer, and this is ${process.versions.node}.`)
  }
  const isolated = isolation()
  const clients = isDsh ? installDsh() : installClients()
  if (!given.includes('--no-build')) ensureBuilt()
  const env = {
    ...EMPTY,
    NO_COLOR: process.stdout.isTTY ? process.env.NO_COLOR : '1',
    PATH: `${clients}:${dirname(process.execPath)}:${dirname(findProgram('bwrap', process.cwd()) ?? '/usr/bin/bwrap')}:${SYSTEM_PATH}`,
    ACTGATE_TEST_AGENTS: isDsh ? 'dsh' : 'claude-code,codex,opencode,gemini-cli,copilot-cli',
    ACTGATE_TEST_CLIENTS: cacheFolder(),
  }
  const rest = given.filter((word) => word !== '--dsh' && word !== '--no-build')
  // Some files have no test for dsh.
  if (isDsh) rest.push('--passWithNoTests')
  const vitest = ['node', 'node_modules/vitest/vitest.mjs', 'run', '--project', 'agents', ...rest]
  process.exitCode =
    spawnSync('unshare', [...isolated, ...vitest], { env, stdio: ['ignore', 1, 2] }).status ?? 1
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
