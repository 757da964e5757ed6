// The clients as a person runs them, in a terminal that nobody touches after the first prompt.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { PARTS } from '../support/plans'
import { startTeam, writeFiles } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const team = await startTeam()

const COMMANDS = {
  'claude-code': ['claude', 'Greet people'],
  codex: ['codex', '--model', 'scripted', '--config', 'mcp_optional_startup_grace_ms=60000', 'Greet people'],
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
      state.projects = { [station.root]: { hasTrustDialogAccepted: true } }
      writeFiles(station.home, {
        '.claude.json': { ...state, customApiKeyResponses: { approved: ['dummy'] } },
      })
    }
    const terminal = ['-S', join(station.folder, 'tmux'), '-f', '/dev/null']
    const tmux = (...words: string[]) =>
      spawnSync('tmux', [...terminal, ...words], { env: station.env, encoding: 'utf8' }).stdout
    launch(['tmux', ...terminal, '-C', 'new-session', '-x', '200', '-y', '50', ...COMMANDS[name]], {
      input: true,
    })
    onTestFinished(({ task }) => {
      if (task.result?.state === 'fail') console.log(tmux('capture-pane', '-p'))
      tmux('kill-server')
    })
    const { id } = await currentRun()
    await model.use(client.actgate('submit_plan', { parts: PARTS }))
    await model.say('The plan is ready.')
    await vi.waitFor(() => expect(tmux('capture-pane', '-p')).toContain('waits for your review'), 20_000)

    await team.person.act({ id, revision: 1 })
    expect(await model.listen()).toContain('pressed Act')
    const { events } = await team.person.getTape({ id })
    expect(events.filter(({ event_type }) => event_type === 'message_received')).toHaveLength(1)
    expect((await team.person.getRun({ id })).phase).toBe('act')

    // This verdict arrives while the agent writes its last reply.
    await model.use(client.actgate('request_files', { files: ['NOTES.md'], reason: 'It needs a note.' }))
    await team.person.review({ id, revision: 2, verdict: 'request_changes', body: 'Leave the notes out.' })
    await model.say('I have asked for one more file.')
    expect(await model.listen()).toContain('Leave the notes out.')
  },
)
