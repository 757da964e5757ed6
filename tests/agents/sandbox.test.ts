import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { CLIENT_NAMES } from '@/clients'
import { asOrdinaryUser } from '../support/ordinary-user'
import { snapshotOf } from '../support/snapshot'
import { addSettings, startTeam, writeFiles } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const team = await startTeam()
const CLIENTS_FOLDER = dirname(process.env.PATH.split(':')[0])

const FAILING_TEST = `require('node:test')('adds', () => {
  require('node:fs').writeFileSync('README.md', 'overwritten')
  require('node:assert').equal(1 + 1, 3)
})`

const cases = installed(...CLIENT_NAMES).flatMap((name) => [
  [name, 'the user of the tests'],
  [name, 'an ordinary user'],
])

test.for(cases)('%s, run by %s, reads a failing test in Plan and changes nothing', async ([name, user]) => {
  const client = CLIENTS[name]
  const { model, station, launch, currentRun } = await startRig(team, [name])
  writeFiles(station.root, { 'a.test.js': FAILING_TEST })
  // An ordinary user cannot unpack Copilot CLI into the shared cache.
  if (user === 'an ordinary user') station.env.COPILOT_PKG_CACHE_HOME = undefined
  const as = user === 'an ordinary user' ? asOrdinaryUser([station.folder], [CLIENTS_FOLDER]) : []
  const ended = launch([...as, ...client.command, 'Why does the test fail?'])
  const { id } = await currentRun()
  expect(model.heard).toContain('You can run code before an Act')
  const before = snapshotOf(station.root)

  let heard = await model.use(client.shell('id -u; node --test'))
  if (name === 'dsh') {
    expect(heard).toContain('run_in_sandbox')
    heard = await model.use(client.actgate('run_in_sandbox', { command: 'id -u; node --test' }))
  }
  expect(heard).toMatch(/2 == 3.*would have changed README.md/s)
  if (as.length > 0) expect(heard).toMatch(/\b(65534|1000)(\n|\\n)/)
  expect(snapshotOf(station.root)).toEqual(before)
  await model.say('One and one is two.')
  expect(await ended).toMatchObject({ code: 0 })
  expect((await team.person.listViolations({})).violations.filter(({ run_id }) => run_id === id)).toEqual([])
})

test.for(installed('claude-code'))(
  '%s needs no approval for a sandboxed command, and keeps the user’s own rules',
  async (name) => {
    const client = CLIENTS[name]
    const { model, station, launch } = await startRig(team, [name])
    const permissions = { deny: ['Bash(perl:*)'], ask: ['Bash(python3:*)'] }
    addSettings(`${station.home}/.claude/settings.json`, { permissions })
    launch(['claude', '-p', 'Try things'])
    expect(await model.use(client.shell('true && node -p "6 * 7"'))).toMatch(/\b42\b/)
    expect(await model.use(client.shell('perl -e "print 6 * 7"'))).toContain('has been denied')
    // Nobody is there to answer, so asking ends in a refusal.
    expect(await model.use(client.shell('true && python3 -c "print(6 * 7)"'))).not.toMatch(/\b42\b/)
  },
)

test.for(installed('codex'))('%s keeps the user’s own rules', async (name) => {
  const client = CLIENTS[name]
  const { model, station, launch } = await startRig(team, [name])
  writeFiles(station.home, {
    '.codex/rules/default.rules': 'prefix_rule(pattern=["perl"], decision="forbidden")\n',
  })
  launch([...client.command, 'Try things'])
  expect(await model.use(client.shell('node -p "6 * 7"'))).toContain('42')
  expect(await model.use(client.shell("perl -e 'print 42 x 3'"))).toMatch(/forbid|reject/)
})

test.for(installed('claude-code'))('%s runs it with its own sandbox switched on', async (name) => {
  const client = CLIENTS[name]
  const { model, station, launch } = await startRig(team, [name])
  const sandbox = { enabled: true, failIfUnavailable: true, allowUnsandboxedCommands: false }
  addSettings(`${station.home}/.claude/settings.json`, { sandbox })
  writeFiles(station.root, { 'a.test.js': FAILING_TEST })
  launch([...client.command, 'Why does the test fail?'])
  expect(await model.use(client.shell('printenv SANDBOX_RUNTIME'))).toContain('1')
  expect(await model.use(client.shell('node --test'))).toMatch(/2 == 3.*would have changed README.md/s)
  expect(station.read('README.md')).toContain('marmalade')
})

test.for(installed('claude-code'))('%s makes a branch and enters a worktree in Plan', async (name) => {
  const client = CLIENTS[name]
  const { model, station, launch } = await startRig(team, [name])
  launch([...client.command, 'Prepare the fix in a worktree'])
  await model.use(client.shell('git switch -c fix'))
  expect(station.git('branch', '--show-current')).toBe('fix')
  await model.use({ name: 'EnterWorktree', input: { name: 'other' } })
  const tree = `${station.root}/.claude/worktrees/other`
  expect(existsSync(`${tree}/README.md`)).toBe(true)
  expect(await model.use(client.shell('node -p "process.cwd()"'))).toContain(tree)
  expect(await model.use(client.write(`${tree}/a.txt`))).toContain('Plan')
})
