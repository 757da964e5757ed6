// The clients as a person runs them, in a terminal that nobody touches after the first prompt.
import { expect, test, vi } from 'vitest'
import { shellWord } from '@/cli/connect/shell-word'
import { PARTS } from '../support/plans'
import { startTeam, writeFiles } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const team = await startTeam()

const COMMANDS = {
  'claude-code': ['claude', 'Greet people'],
  codex: ['codex', '--config', 'mcp_optional_startup_grace_ms=60000', 'Greet people'],
  opencode: ['opencode', '--prompt', 'Greet people'],
}

test.for(installed('claude-code', 'codex', 'opencode'))(
  '%s shows the link, and is woken by the verdict',
  { timeout: 90_000 },
  async (name) => {
    const client = CLIENTS[name]
    const { model, station, launch, currentRun } = await startRig(team, [name])
    if (name === 'codex') client.prepareShared(station)
    if (name === 'claude-code') {
      const state = JSON.parse(station.read('.claude.json', station.home))
      state.projects[station.root].hasTrustDialogAccepted = true
      writeFiles(station.home, {
        '.claude.json': { ...state, customApiKeyResponses: { approved: ['dummy'] } },
      })
    }
    station.env.TERM = 'xterm-256color'
    const command = `stty cols 200 rows 50; exec ${COMMANDS[name].map(shellWord).join(' ')}`
    const { child } = launch(['script', '--quiet', '--flush', '--command', command, '/dev/null'], {
      input: true,
    })
    let screen = ''
    child.stdout.on('data', (text) => {
      screen += text
      if (String(text).includes('\u001B[6n')) child.stdin.write('\u001B[1;1R')
    })
    const { id } = await currentRun()
    await model.use(client.actgate('submit_plan', { parts: PARTS }))
    await model.say('The plan is ready.')
    await vi.waitFor(() => expect(screen).toMatch(/waits.{1,12}for.{1,12}your.{1,12}review/s), 20_000)

    await team.person.act({ id, revision: 1 })
    expect(await model.listen()).toContain('pressed Act')
    const { events } = await team.person.getTape({ id })
    expect(events.filter(({ event_type }) => event_type === 'message_received')).toHaveLength(1)
    expect((await team.person.getRun({ id })).phase).toBe('act')
  },
)
