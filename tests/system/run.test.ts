// What `actgate run` does with clients that fail. tests/agents drives the real ones.
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, it } from 'vitest'
import { planText } from '../support/plans'
import { ACTGATE_BIN, spawnCli } from '../support/server'
import { startTeam, Workstation } from '../support/workstation'

const team = await startTeam()

it('starts no run without a client or a gate, and stops a client whose hooks never check in', async () => {
  const station = new Workstation(team)
  const run = () => station.actgate(['run', 'Add a greeting', '--agent', 'claude-code'])
  expect((await run()).stderr).toContain('"claude" is not on the PATH')

  writeFileSync(join(station.bin, 'claude'), '#!/bin/sh\necho started >> "$HOME/starts"\n', { mode: 0o755 })
  expect((await run()).stderr).toContain('not connected')
  expect((await team.person.listRuns({})).runs).toEqual([])

  await station.connect('claude-code')
  expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining('No hook checked in') })
  expect(station.read('starts', station.home)).toBe('started\n')
})

it('does not start Execute once the hooks have gone', async () => {
  const station = new Workstation(team)
  await station.connect('claude-code')
  const client = `#!/bin/sh
    echo started >> "$HOME/starts"
    echo '{"hook_event_name":"SessionStart","session_id":"init"}' | "${process.execPath}" "${ACTGATE_BIN}" hook claude-code
    echo {} > "$HOME/.claude/settings.json"
    "${process.execPath}" -e 'setTimeout(() => {}, 100000)'`
  writeFileSync(join(station.bin, 'claude'), client, { mode: 0o755 })
  const { id } = await team.person.createRun({ title: 'Add a greeting' })
  const ended = station.actgate(['run', '--resume', id, '--agent', 'claude-code'])
  await expect
    .poll(() => station.read('.claude/settings.json', station.home), { timeout: 90_000 })
    .toBe('{}\n')
  await team.person.submitPlan({ id, markdown: planText() })
  await team.person.act({ id, revision: 1 })
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining('The hooks are not in') })
  expect(station.read('starts', station.home)).toBe('started\n')
})

it('ends the client when interrupted, and says how to resume', async () => {
  const station = new Workstation(team)
  const waits = `#!/bin/sh\necho $$ > "$HOME/pid"\nexec '${process.execPath}' -e 'setTimeout(() => {}, 120000)'\n`
  writeFileSync(join(station.bin, 'claude'), waits, { mode: 0o755 })
  await station.connect('claude-code')
  const child = spawnCli(['run', 'Add a greeting', '--agent', 'claude-code'], {
    cwd: station.root,
    env: station.env,
  })
  const said = text(child.stderr)
  await expect.poll(() => station.read('pid', station.home), { timeout: 50_000 }).toMatch(/\d\n/)

  child.kill('SIGINT')
  expect(await once(child, 'exit')).toEqual([130, null])
  expect(await said).toMatch(/actgate run --resume run_\w+ --agent claude-code/)
  expect(() => process.kill(Number(station.read('pid', station.home)), 0)).toThrow('ESRCH')
})
