// What `actgate run` does with clients that fail. tests/agents drives the real ones.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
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
