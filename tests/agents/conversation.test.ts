import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CLIENT_NAMES } from '@/clients'
import { createClient } from '@/sdk/client'
import { planText } from '../support/plans'
import { startTeam } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const TASK = 'Generate the "greeting"'

const team = await startTeam()
const project = team.project.id
const { version } = await team.person.getPolicy({ project })
await team.person.updatePolicy({ project, version, reply_format: 'enforce' })

async function detailsOf(id: string, type: string) {
  const { events } = await team.person.getTape({ id })
  return events.filter((event) => event.event_type === type).map((event) => event.details)
}

test.for(installed(...CLIENT_NAMES))(
  '%s keeps one run through a sub-agent, a resume, a compaction and drift',
  async (name) => {
    const client = CLIENTS[name]
    const { model, station, launch, currentRun } = await startRig(team, [name])
    const agent = createClient({ url: team.server.url, token: team.token })
    const planned = join(station.root, 'planned.txt')

    let ended = launch([...client.command, TASK])
    const { id, title } = await currentRun()
    expect(title).toBe(TASK)
    expect(model.heard.match(/Look for the root cause\. A change/g)).toHaveLength(1)
    model.expectTold('A plan has five parts')

    const parent = await model.begin(client.subagent('Write the file'))
    const write = await model.begin(client.write(planned), parent)
    // Gemini CLI tells no hook of a sub-agent.
    if (name !== 'gemini-cli') model.expectTold('leave the plan to it')
    expect(await model.resultOf(write)).toContain('Plan')
    await model.begin(client.subagentResult ?? { text: 'It was refused.' }, parent)
    await model.resultOf(parent)
    expect(station.read('planned.txt')).toBeNull()
    expect(await detailsOf(id, 'phase_diff_denied')).toHaveLength(1)

    await model.use(client.actgate('submit_plan', { markdown: planText({ files: ['planned.txt'] }) }))
    const isSentBack = name !== 'opencode' && name !== 'copilot-cli'
    const act = () => team.person.act({ id, revision: 1, note: 'Keep it small.' })
    if (client.resume) {
      await model.say('The plan is ready.')
      // A reply without its header is sent back, once. `opencode run` has left by then.
      if (isSentBack) await model.say('It is still ready.')
      expect(await ended).toMatchObject({ code: 0 })
      await act()
      ended = launch([...client.resume, 'continue'])
      await model.listen()
      model.expectTold(`${id} is in Act`, 'The approved plan', '[not_started]', 'Keep it small.')
    } else {
      await act()
    }

    const { tasks } = await team.person.getRun({ id })
    await agent.updateTask({ id, task: tasks[0].id, status: 'in_progress' })
    // Copilot CLI asks for its summary in the background.
    if (name === 'copilot-cli') model.isAside = (raw) => raw.includes('Please write the summary now')
    model.fillContext(client.fullContext)
    await model.begin(client.shell('pwd'))
    // The others ask for their summary without tools, and get it unseen.
    if (client.summary) await model.say(client.summary)
    await model.use(client.shell('sh generate.sh'))
    model.expectTold(`${id} is in Act`, 'The approved plan', '[in_progress]')

    model.expectTold('no permit for: stray.txt')
    await model.use(client.write(planned))
    const early = await model.use(client.actgate('report_result', { status: 'completed' }))
    expect(early).toContain('drift_unresolved')
    await model.use(client.shell('rm stray.txt'))
    for (const task of tasks) await agent.updateTask({ id, task: task.id, status: 'done' })
    await model.say('Done.')
    if (isSentBack) await model.say('All done.')
    expect(await ended).toMatchObject({ code: 0 })

    expect(station.git('status', '--porcelain')).toBe('?? planned.txt')
    expect(await team.person.getRun({ id })).toMatchObject({ return_reason: 'completed', violation_count: 2 })
    const messages = await detailsOf(id, 'message_received')
    expect(messages.map(({ text }) => text)).toEqual(client.resume ? [TASK, 'continue'] : [TASK])
    // Copilot CLI tells no hook what the agent replied.
    if (name === 'copilot-cli') return
    expect((await detailsOf(id, 'reply_recorded')).at(-1).excerpt).toMatch(/done\.$/i)
  },
)
