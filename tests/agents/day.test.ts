// A working day, with the calls that the briefing teaches. docs/working-day.md gives its figures.
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { PARTS } from '../support/plans'
import { startTeam, writeFiles } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { OPEN } from './support/open-conversation'
import { startRig } from './support/rig'

const team = await startTeam()
const { person, project } = team
await person.updatePolicy({ project: project.id, standing_approvals: [{ paths: ['docs/'], max_files: 2 }] })

const FILES = {
  'slug.js': "module.exports = (title) => title.replace(' ', '-')\n",
  'slug.test.js':
    "require('node:test')('slug', () => require('node:assert').equal(require('./slug')('a b c'), 'a-b-c'))\n",
  'docs/guide.md': 'Teh guide\n',
}

test.for(installed('claude-code', 'codex'))('a working day with %s takes two approvals', async (name) => {
  const client = CLIENTS[name]
  const rig = await startRig(team, [name])
  const { model, station, currentRun } = rig
  const remote = join(station.folder, 'remote.git')
  writeFiles(station.root, FILES)
  writeFiles(station.home, { '.gitconfig': '[user]\nname = Developer\nemail = developer@example.com\n' })
  for (const words of [
    ['add', '.'],
    ['commit', '-m', 'Add slugs'],
    ['init', '--bare', remote],
    ['remote', 'add', 'origin', remote],
  ])
    station.git(...words)

  const counts = { real: 0, actgate: 0, approvals: 0 }
  const shell = (command: string) => ++counts.real && model.use(client.shell(command))
  const actgate = (tool: string, input: object) => ++counts.actgate && model.use(client.actgate(tool, input))
  async function approved(id: string, tool: string, input: object) {
    const answer = actgate(tool, { ...input, wait: true })
    await vi.waitFor(async () => expect((await person.getRun({ id })).waiting_for).toBe('review'), 30_000)
    await person.act({ id, revision: (await person.getRun({ id })).plan.revision, follow_ups: true })
    counts.approvals += 1
    expect(await answer).toContain('pressed Act')
  }
  let conversation = await OPEN[name](rig)
  async function turn(text: string, work: () => Promise<unknown>) {
    const ended = conversation.prompt(text)
    await work()
    await model.say('That is all.')
    await ended
  }
  const statusesOf = async (id: string) => (await person.getRun({ id })).tasks.map(({ status }) => status)

  let id = ''
  await turn('What does slug give for "a b"?', async () => {
    id = (await currentRun()).id
    expect(await shell(`node -p "require('./slug')('a b')"`)).toContain('a-b')
  })
  await turn('Titles with two spaces get a wrong slug. Fix that.', async () => {
    await shell('cat slug.js slug.test.js')
    expect(await shell('node --test')).toContain('a-b c')
    const changes = ['slug.js', 'slug.test.js'].map((path) => ({ path, change: 'Handle every space' }))
    await approved(id, 'submit_plan', { parts: { ...PARTS, changes, steps: ['Fix it', 'Run the tests'] } })
    expect(await statusesOf(id)).toEqual(['in_progress', 'not_started'])
    await shell('sed -i s/replace/replaceAll/ slug.js')
    await actgate('update_task', { task: 'task_1', status: 'done' })
    expect(await statusesOf(id)).toEqual(['done', 'in_progress'])
    expect(await shell('node --test')).toContain('# fail 0')
    await actgate('report_result', { status: 'completed', tasks: [{ task: 'task_2', status: 'done' }] })
  })
  await turn('Also make it lower case', async () => {
    await shell("sed -i 's/title\\./title.toLowerCase()./' slug.js")
    model.expectTold('covers this request')
    await shell('node --test')
  })
  await turn('Add a test for that', async () => {
    await shell(`echo "require('node:assert').equal(require('./slug')('A'), 'a')" >> slug.test.js`)
    await shell('node --test')
  })
  await turn('Looks good. Commit it with a good commit message, and push a branch.', async () => {
    expect((await person.getRun({ id })).phase).toBe('plan')
    await shell('git status --short')
    await shell('git switch -c fix-slugs && git commit -am "Fix slugs" && git push -u origin HEAD')
  })
  await turn('The review says: rename title to text', async () => {
    await shell('sed -i s/title/text/g slug.js')
    await shell('node --test && git commit -am "Rename the parameter" && git push')
  })
  await turn('Add a changelog entry too', async () => {
    await approved(id, 'request_files', { files: ['CHANGELOG.md'], reason: 'The user asks for an entry.' })
    await shell('echo "- Slugs handle every space." > CHANGELOG.md')
    await shell('git add CHANGELOG.md && git commit -m "Add a changelog" && git push')
  })
  await conversation.end()
  expect(station.git('--git-dir', remote, 'show', 'fix-slugs:slug.js')).toContain(
    'text.toLowerCase().replaceAll',
  )
  expect(station.git('--git-dir', remote, 'rev-parse', 'fix-slugs')).toBe(station.git('rev-parse', 'HEAD'))
  const day = await person.getRun({ id })
  expect(day).toMatchObject({
    phase: 'plan',
    title: PARTS.title,
    violation_count: 0,
    conversation_ended: true,
    follow_ups_until: null,
  })
  expect(day.tasks.map(({ status, unverified }) => [status, unverified])).toEqual(
    Array(6).fill(['done', false]),
  )

  conversation = await OPEN[name](rig)
  await turn('Fix the typo in the guide', async () => {
    id = (await currentRun()).id
    await shell('grep -rn Teh docs')
    const parts = {
      ...PARTS,
      changes: [{ path: 'docs/guide.md', change: 'Fix the typo' }],
      steps: ['Fix it'],
    }
    expect(await actgate('submit_plan', { parts, wait: true })).toContain('standing approval')
    await shell('sed -i s/Teh/The/ docs/guide.md')
    await shell('git diff')
    await actgate('report_result', { status: 'completed', tasks: [{ task: 'task_1', status: 'done' }] })
  })
  expect(station.read('docs/guide.md')).toBe('The guide\n')
  expect(await person.getRun({ id })).toMatchObject({ return_reason: 'completed', violation_count: 0 })
  expect(counts).toEqual({ real: 18, actgate: 6, approvals: 2 })
})
