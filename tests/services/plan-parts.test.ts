import { expect, it } from 'vitest'
import { PARTS } from '../support/plans'
import { workspace } from './support/workspace'

const { agent, reviewer, started, acting } = await workspace({ withRepository: false })

it('takes a plan as fields, whose scope is exactly its changes and whose title becomes the run’s', async () => {
  const id = await started()
  const changes = [
    { path: '/repo/user guide/intro.md', change: 'As `src/b.ts` does' },
    { path: 'bin\\run', change: 'Call it' },
  ]
  const revision = await agent('submitPlan', {
    id,
    parts: { ...PARTS, title: 'Explain it', changes },
    root: '/repo',
  })
  expect(revision).toMatchObject({
    complete: true,
    files: ['user guide/intro.md', 'bin/run'],
    guessed_files: [],
    advice: [],
  })
  expect(revision.tasks.map(({ name }) => name)).toEqual(PARTS.steps)
  expect((await agent('submitPlan', { id, parts: { risks: 'None that we know of.' } })).files).toEqual(
    revision.files,
  )
  expect((await agent('getRun', { id })).title).toBe('Explain it')
})

it('completes a plan in Markdown, and asks about the paths that it guessed or left out', async () => {
  const id = await started()
  const markdown =
    '## Context\nIt is slow.\n## Changes\n### 1. `src/a.ts`\n`src/b.ts` calls it. See `/etc/shop.conf`.'
  const first = await agent('submitPlan', { id, markdown })
  expect(first).toMatchObject({ missing: ['impact', 'risks'], guessed_files: ['src/b.ts'] })
  expect(first.advice.join()).toMatch(/guessed.*src\/b.ts.*not in the scope: \/etc\/shop.conf/)
  const second = await agent('submitPlan', {
    id,
    parts: { impact: 'It gets faster.', risks: ['Stale data', 'Memory'] },
  })
  expect(second).toMatchObject({ complete: true, guessed_files: ['src/b.ts'] })
  const third = await agent('submitPlan', {
    id,
    parts: { changes: [{ path: 'src/a.ts', change: 'Cache it' }] },
  })
  expect(third).toMatchObject({ complete: true, files: ['src/a.ts'], guessed_files: [] })
  expect((await agent('getRun', { id })).plan.markdown).toContain('It is slow.')
})

it.each([
  [{ parts: PARTS, markdown: '# A' }, /Leave markdown out/],
  [{ parts: PARTS, files: ['a.ts'] }, /exactly the paths/],
  [{ parts: { ...PARTS, risk: 'A typo' } }, /risk/],
  [{ parts: { changes: [{ path: '../a.ts', change: 'x' }] } }, /leads out/],
])('refuses %j with the cause', async (fields, message) => {
  await expect(agent('submitPlan', { id: await started(), ...fields })).rejects.toThrow(message)
})

it('sets several tasks at once, all or none, and starts the next', async () => {
  const id = await acting({ tasks: ['One', 'Two', 'Three', 'Four'] })
  const done = (...names) =>
    agent('updateTasks', { id, tasks: names.map((task) => ({ task, status: 'done' })) })
  await expect(done('One', 'Five')).rejects.toMatchObject({ code: 'not_found' })
  expect((await agent('getRun', { id })).tasks[0].status).toBe('not_started')
  expect((await done('One', 'Two')).tasks.map(({ status }) => status)).toEqual([
    'done',
    'done',
    'in_progress',
    'not_started',
  ])
})

it('keeps a briefing under 10,000 characters with the phase and the scope first, and loses no news by it', async () => {
  const id = await started()
  const changes = Array.from({ length: 300 }, (_, index) => ({
    path: `src/file-${index}.ts`,
    change: 'Update it',
  }))
  await agent('submitPlan', {
    id,
    parts: { ...PARTS, changes, steps: changes.map(({ path }) => `Update ${path}`) },
  })
  const note = `${'Take care. '.repeat(2000)}THE END`
  await reviewer('act', { id, revision: 1, note })
  for (const detail of ['start', 'status', 'news']) {
    const { text } = await agent('getBriefing', { id, detail })
    expect(text.length).toBeLessThan(9500)
    expect(text).toContain('get_status')
    if (detail !== 'news') expect(text.slice(0, 300)).toMatch(/is in Act.*src\/file-0.ts/s)
  }
  expect((await agent('getBriefing', { id, whole: true })).text).toMatch(/file-299.ts.*THE END/s)
  expect((await agent('getBriefing', { id, detail: 'news' })).text).toBe('')
})
