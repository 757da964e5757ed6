import { expect, test } from 'vitest'
import { addFilePatch } from '../support/plans'
import { reportedFile } from '../support/reported-file'
import { codeOf } from './support/members'
import { person, workspace } from './support/workspace'

const admin = await person('admin')
const write = (path: string) => ({ tool: 'Write', kind: 'write', paths: [path] })
const shell = (command: string) => ({ tool: 'Bash', kind: 'shell', command })

async function watched() {
  const space = await workspace()
  const rules = [{ pattern: 'make deploy', effect: 'never' }]
  await admin('updatePolicy', {
    project: space.project.id,
    enforcement: 'Watch',
    protected_paths: ['infra/'],
    rules,
  })
  async function outcome(id: string, call: object) {
    const { code, decision } = await space.agent('checkToolCall', { id, ...call })
    return code ?? decision
  }
  return { ...space, outcome }
}

test('a watched project permits and records what lacks only an Act or a scope', async () => {
  const { agent, started, acting, outcome, tape } = await watched()
  const [unplanned, approved] = [await started(), await acting()]
  expect(await outcome(unplanned, write('src/a.ts'))).toBe('allow')
  expect(await outcome(approved, write('other.ts'))).toBe('allow')
  expect((await tape(unplanned)).at(-1)).toMatchObject({
    event_type: 'call_watched',
    details: { enforced: 'act_required' },
  })
  expect((await tape(approved)).at(-1).details).toMatchObject({
    enforced: 'scope_violation',
    refused_paths: ['other.ts'],
  })
  expect((await agent('getRun', { id: unplanned })).violation_count).toBe(0)
  expect(JSON.stringify(await agent('getBriefing', { id: unplanned }))).not.toContain('submit_plan')
})

test('it still enforces modes, protected paths, never rules, harmful commands and the executor', async () => {
  const { agent, started, outcome } = await watched()
  const id = await started()
  expect(await outcome(await started('design'), write('src/a.ts'))).toBe('mode_violation')
  for (const path of ['infra/main.tf', '.git/config', '.claude/settings.json'])
    expect(await outcome(id, write(path))).toBe('protected_path')
  expect(await outcome(id, shell('make deploy'))).toBe('blocked_command')
  for (const command of [
    'git push --force',
    'npm publish',
    'git reset --hard',
    'echo x > infra/a',
    'echo x > ~/.ssh/authorized_keys',
  ])
    expect(await outcome(id, shell(command)), command).not.toBe('allow')
  expect(await codeOf(agent('applyDiff', { id, patch: addFilePatch('new.ts') }))).toBe('act_required')
})

test('a check reports and passes, until the project is enforced', async () => {
  const { agent, project, repository } = await watched()
  const branch = {
    base: repository.head(),
    head: repository.head(),
    files: [reportedFile('mine.ts', 'mine')],
  }
  expect(await agent('checkBranch', branch)).toMatchObject({
    passed: true,
    watched: true,
    files: [{ verdict: 'unaccounted' }],
  })
  await admin('updatePolicy', { project: project.id, enforcement: 'enforce' })
  expect((await agent('checkBranch', branch)).passed).toBe(false)
})

test('the report counts what enforcing would have stopped, and its proposals do let those calls pass', async () => {
  const { project, started, planned, agent, outcome } = await watched()
  for (const page of ['a', 'b', 'c']) {
    const id = await started()
    await outcome(id, write(`docs/${page}.md`))
    await outcome(id, shell('npm test'))
  }
  const report = await admin('getTrialReport', { project: project.name })
  expect(report).toMatchObject({
    runs: 3,
    without_act: 6,
    rules: [{ rule: { pattern: 'npm test *' }, calls: 3 }],
    standing_approvals: [{ paths: ['docs/'], max_files: 1, runs: 3 }],
  })
  expect(report.stopped[0]).toMatchObject({ command: 'npm test', count: 3 })
  expect((await admin('getTrialReport', { project: project.name, to: '2020-01-01' })).runs).toBe(0)

  const { paths, max_files } = report.standing_approvals[0]
  await admin('updatePolicy', {
    project: project.id,
    enforcement: 'enforce',
    rules: [report.rules[0].rule],
    standing_approvals: [{ paths, max_files }],
  })
  expect(await outcome(await started(), write('docs/d.md'))).toBe('act_required')
  expect(await outcome(await started(), shell('npm test'))).toBe('allow')
  expect((await agent('getRun', { id: await planned({ files: ['docs/d.md'] }) })).phase).toBe('act')
})
