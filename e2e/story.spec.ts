import { expect, test } from './support/fixtures'
import { newFilePatch, SAMPLE_TASKS, samplePlan, setTask } from './support/runs'

test('an agent plans, a person presses Act, and only then does a commit exist', async ({
  reviewerPage: page,
  agent,
  project,
}) => {
  const { git } = project.repository
  const commits = () => git('rev-list', '--all', '--count')
  const { id } = await agent.post('/runs', { title: 'Greet visitors' })
  const run = `/runs/${id}`
  const send = (path: string) => agent.request('POST', `${run}/diffs`, { patch: newFilePatch(path, 'hello') })
  const refusal = (code: string) => ({ status: 403, body: { error: { code } } })
  const act = page.getByRole('button', { name: 'Act', exact: true })
  const bar = page.getByRole('region', { name: 'Approval' })
  const phase = page.getByRole('status', { name: 'Phase' })
  const tasks = page.getByRole('region', { name: 'Progress' }).locator('tbody tr')

  await test.step('a patch is refused in Plan', async () => {
    expect(await send('src/greeting.ts')).toMatchObject(refusal('act_required'))
    expect(commits()).toBe('1')
  })

  await test.step('an incomplete plan shows what it lacks', async () => {
    await agent.post(`${run}/plans`, { markdown: samplePlan().split('## Impact')[0] })
    await page.goto(run)
    await expect(bar).toContainText(/Requirements: present.*Impact: missing.*Risks: missing/s)
    await expect(act).toBeDisabled()
  })

  let loads = 0
  page.on('load', () => loads++)

  await test.step('a complete one is approved, and the waiting agent wakes', async () => {
    await agent.post(`${run}/plans`, { markdown: samplePlan() })
    const waiting = agent.get(`${run}/wait?after=${(await agent.get(run)).seq}`)
    await page
      .getByRole('button', { name: /^(Read revision 2|See what changed)$/ })
      .first()
      .click()
    await act.click()
    expect(await waiting).toMatchObject({ run: { phase: 'act' }, events: [{ event_type: 'act_approved' }] })
    await expect(phase).toHaveText('Act')
  })

  await test.step('a patch in scope becomes a commit, and one outside it is refused', async () => {
    await setTask(agent, run, SAMPLE_TASKS[0], 'in_progress')
    await expect(tasks.first()).toContainText('In progress')
    const applied = await send('src/greeting.ts')
    expect(git('rev-parse', `actgate/${id}`)).toBe(applied.body.commit)
    expect(git('show', `actgate/${id}:src/greeting.ts`)).toBe('hello')
    expect(await send('src/other.ts')).toMatchObject(refusal('scope_violation'))
    expect([commits(), git('status', '--porcelain')]).toEqual(['2', ''])
  })

  await test.step('tasks tick over', async () => {
    for (const [index, task] of SAMPLE_TASKS.entries()) {
      await setTask(agent, run, task, 'done')
      await expect(tasks.nth(index)).toContainText('Done')
    }
  })

  await test.step('the run returns to Plan, where the next patch is refused', async () => {
    await agent.post(`${run}/results`, { status: 'completed' })
    await expect(phase).toHaveText('Plan')
    const patch = '--- a/README.md\n+++ b/README.md\n@@ -1 +1 @@\n-# Sample\n+# Greeter\n'
    expect(await agent.request('POST', `${run}/diffs`, { patch })).toMatchObject(refusal('act_required'))
    expect(commits()).toBe('2')
  })

  await test.step('the timeline shows all of it', async () => {
    await expect(page.getByRole('region', { name: 'Events' }).getByRole('listitem')).toContainText([
      /refused a patch.*the run is in Plan/,
      /revision 1, which lacks 3 of the five parts/,
      /revision 2, asking for 2 paths/,
      /Reviewer approved revision 2/,
      /committed/,
      /src\/other\.ts: outside the approved scope/,
      /finished Tell the team/,
      /returned to Plan: the work is complete/,
      /refused a patch.*the run is in Plan/,
    ])
    expect(loads).toBe(0)
  })
})
