import { describe, expect, test } from 'vitest'
import { authenticateToken } from '@/lib/services/access/authenticate'
import { perform } from '@/lib/transport/perform'
import type { ScratchRepository } from '../support/git'
import { project } from './support/branch'
import { shell } from './support/checkout'

const COMMIT = 'git add -A; git commit -qm Work'

async function numbered() {
  const space = await project()
  const sh = (script: string) => shell(space.repository, script)
  sh(`for name in a b c; do seq -f "$name %g" 20 > src/$name.ts; done; ${COMMIT}`)
  async function patchOf(id: string, act?: number) {
    const caller = await authenticateToken(space.reviewer.token)
    let text = ''
    for await (const chunk of (await perform('exportResultPatch', { caller }, { id, act })).chunks)
      text += chunk
    return text
  }
  /** A clone of `main` with the run's patch applied. */
  async function applied(id: string) {
    const clone = space.repository.copy('clone', '-q', '--branch=main', space.repository.path)
    clone.bytes(['apply', '--index'], await patchOf(id))
    return clone
  }
  return { ...space, sh, patchOf, applied }
}

function gitStat(repository: ScratchRepository, ...range: string[]) {
  const rows = repository
    .git('diff', '--numstat', '-M', ...range)
    .split('\n')
    .map((row) => row.split('\t').map(Number))
  const sum = (column: number) => rows.reduce((total, row) => total + (row[column] || 0), 0)
  return { count: rows.length, additions: sum(0), deletions: sum(1) }
}

describe('the net change', () => {
  const WORK = [
    "sed -i 's/a 3$/first/; 10a scratch' src/a.ts; echo temporary > src/gone.ts; echo 1 > 'src/new one.ts'",
    "sed -i 's/first/second/; /scratch/d' src/a.ts; git mv src/b.ts src/moved.ts; echo 2 >> 'src/new one.ts'; chmod +x src/c.ts",
    "rm src/gone.ts README.md; sed -i '5d' src/moved.ts; : > src/empty.ts; ln -s a.ts src/link.ts",
  ]

  test.each(['work tree', 'executor'])("of the %s agrees with git's, and applies", async (source) => {
    const { feature, repository, agent, sh, applied } = await numbered()
    const { id, call } = await feature(['src/', 'README.md', 'docs/'])
    for (const script of WORK) {
      if (source === 'work tree') await call(`${script}; ${COMMIT}`)
      else {
        sh(`git checkout -q --detach; ${script}; ${COMMIT}; git branch -f last; git checkout -q feature`)
        await agent('applyDiff', { id, patch: `${repository.git('show', '-M', '--format=', 'last')}\n` })
        sh('git merge -q --ff-only last')
        await agent('updateRun', { id, branch: 'feature' })
      }
    }
    const { files, additions, deletions, untouched } = await agent('getResult', { id })
    expect({ count: files.length, additions, deletions }).toEqual(gitStat(repository, 'main', 'HEAD'))
    expect(files).toContainEqual(
      expect.objectContaining({ path: 'src/moved.ts', old_path: 'src/b.ts', status: 'renamed' }),
    )
    expect(untouched).toEqual(['docs/'])
    expect((await applied(id)).git('write-tree')).toBe(repository.git('rev-parse', 'HEAD^{tree}'))
  })

  test("leaves a person's edits out, even right beside the run's", async () => {
    const { feature, sh, applied } = await numbered()
    const { id, call, endTurn } = await feature()
    await call("sed -i '5a one' src/a.ts")
    sh("sed -i '1i mine' src/a.ts; sed -i '/a 7$/a mine' src/a.ts; echo mine >> src/b.ts")
    await call("sed -i '/a 8$/a two' src/a.ts")
    sh('echo mine >> src/a.ts')
    await endTurn()
    const lines = (await applied(id)).git('diff', '--cached', '-U0').split('\n')
    expect(lines.filter((line) => /^[-+]\w/.test(line))).toEqual(['+one', '+two'])
  })

  test('follows a rebase', async () => {
    const { feature, sh, agent, repository, applied } = await numbered()
    const { id, call } = await feature()
    await call(`sed -i '15a one' src/a.ts; ${COMMIT}`)
    sh(
      `git checkout -q main; sed -i '1i theirs' src/a.ts; sed -i '1i gone' src/a.ts; ${COMMIT}; git rebase -q main feature`,
    )
    await call(`sed -i '/gone/d' src/a.ts; ${COMMIT}`)
    expect(await agent('getResult', { id })).toMatchObject({ additions: 1, deletions: 1 })
    expect((await applied(id)).git('write-tree')).toBe(repository.git('rev-parse', 'HEAD^{tree}'))
  })

  test('can be narrowed to one Act, and to what is new since a review', async () => {
    const { feature, reviewer, patchOf } = await numbered()
    const { id, call } = await feature(['src/'])
    await call('echo one >> src/a.ts')
    const { seq } = await reviewer('getNetChange', { id })
    await reviewer('reviewChanges', { id, seen_seq: seq })
    await reviewer('revoke', { id })
    await reviewer('act', { id, revision: 1 })
    await call('echo two >> src/a.ts; echo two >> src/b.ts')

    expect(await patchOf(id, 1)).toMatch(/ a 20\n\+one\n$/)
    expect(await patchOf(id, 2)).toMatch(/ one\n\+two\n/)
    const { reviewed_seq, acts } = await reviewer('getResult', { id })
    expect(await reviewer('getNetChange', { id, since: reviewed_seq ?? 0 })).toMatchObject({ additions: 2 })
    expect(await reviewer('getResult', { id, act: acts[0]?.id })).toMatchObject({
      additions: 1,
      undo_command: `actgate undo ${id} --act 1`,
    })
    await expect(reviewer('getResult', { id, act: 3 })).rejects.toThrow('has no Act "3"')
  })

  test('as a patch names the files that it cannot hold, and holds no secret', async () => {
    const { feature, patchOf, applied } = await numbered()
    const { id, call } = await feature(['src/'])
    const token = `ghp_${'a1B2'.repeat(9)}`
    await call(
      `printf '\\0' > src/x.bin; echo A=1 > src/prod.env; echo 'key = "${token}"' >> src/b.ts; echo 1 >> src/a.ts`,
    )
    const patch = await patchOf(id)
    expect(patch.match(/^# This patch cannot hold \S+:/gm)).toEqual(
      ['b.ts', 'prod.env', 'x.bin'].map((name) => `# This patch cannot hold src/${name}:`),
    )
    expect(patch).not.toMatch(/A=1|ghp_/)
    expect((await applied(id)).git('diff', '--cached', '--name-only')).toBe('src/a.ts')
  })
})

describe('commands and evidence', () => {
  async function working() {
    const space = await numbered()
    const id = await space.actingOn('feature')
    await space.agent('updateTask', { id, task: 'task_1', status: 'in_progress' })
    async function run(command: string, exit_code?: number) {
      await space.agent('checkToolCall', { id, tool: 'Bash', kind: 'shell', command })
      if (exit_code !== undefined) await space.agent('reportExitCode', { id, command, exit_code })
      return (await space.agent('getRun', { id })).tasks[0]
    }
    return { ...space, id, run }
  }

  test('the receipt has the last result of each test command', async () => {
    const { agent, id, run } = await working()
    await run('npm test', 1)
    await run('cd web && npm run lint', 2)
    await run('ls', 0)
    await run('cat missing', 1)
    await run('npm test', 0)
    await run('pytest -q | tail', 0)
    await run('make check')
    await run('cd api && npm run lint', 0)
    await run('bash -c "cargo test | tail"', 0)
    await run('npm run build && go test', 1)
    const { commands, tests } = await agent('getResult', { id })
    expect(commands.map(({ exit_code }) => exit_code)).toEqual([1, 2, 1, 0, 0, null, 0, 0, 1])
    expect(tests.map(({ command, outcome }) => `${outcome} ${command}`)).toEqual([
      'failed cd web && npm run lint',
      'failed npm run build && go test',
      'passed npm test',
      'unknown pytest -q',
      'unknown make check',
      'passed cd api && npm run lint',
      'unknown cargo test',
    ])
  })

  test('evidence shows as it arrives and outlasts the Act, and neither a read nor a failure verifies', async () => {
    const { agent, reviewer, id, run } = await working()
    expect(await run('cat src/a.ts', 0)).toMatchObject({ evidence_count: 0 })
    expect(await run('npm test', 1)).toMatchObject({ evidence_count: 1, failed_count: 1 })
    expect((await reviewer('revoke', { id })).tasks[0]).toMatchObject({ evidence_count: 1 })
    const { events, exit_codes } = await agent('getTaskEvidence', { id, task: 'task_1' })
    expect(events.map(({ seq }) => exit_codes[seq])).toEqual([1])

    await reviewer('act', { id, revision: 1 })
    const { tasks } = await agent('updateTask', { id, task: 'task_1', status: 'done' })
    expect(tasks[0]).toMatchObject({ evidence_count: 1, failed_count: 1, unverified: true })
  })
})

describe("the executor's branch", () => {
  async function committing() {
    const space = await numbered()
    const id = await space.actingOn(null, ['src/'])
    const commit = (files: Parameters<ScratchRepository['diff']>[0]) =>
      space.agent('applyDiff', { id, patch: space.repository.diff(files) })
    const { branch } = await commit({
      'src/one.ts': '1\n',
      'src/b.ts': null,
      'src/x.bin': Buffer.from([0, 1]),
    })
    return { ...space, id, commit, branch }
  }

  test('has a merge command that drops no commit when it has diverged', async () => {
    const { agent, id, commit, branch, sh, repository } = await committing()
    expect((await agent('getResult', { id })).branch).toMatchObject({
      state: 'current',
      merge_command: `git merge ${branch}`,
    })
    sh(`git checkout -q ${branch}; echo mine > mine.txt; ${COMMIT}; git checkout -q main`)
    await commit({ 'src/two.ts': '2\n' })
    const diverged = (await agent('getResult', { id })).branch
    expect(diverged).toMatchObject({ state: 'diverged', ref: `refs/actgate/runs/${id}` })
    sh(`export GIT_MERGE_AUTOEDIT=no; ${diverged?.merge_command}`)
    expect(repository.git('ls-files')).toMatch(/mine\.txt.*src\/two\.ts/s)
  })

  test('is undone by one more commit, which can be taken back', async () => {
    const { agent, reviewer, id, commit, branch, repository, eventTypes } = await committing()
    const { commit: last } = await commit({ 'src/two.ts': '2\n' })
    const tree = (ref: string) => repository.git('rev-parse', `${ref}^{tree}`)
    await expect(agent('revertCommits', { id })).rejects.toMatchObject({ code: 'forbidden' })
    await expect(reviewer('revertCommits', { id, seen_commit: repository.head() })).rejects.toMatchObject({
      code: 'stale_revision',
    })

    await reviewer('revertCommits', { id, seen_commit: last })
    expect([tree(branch), repository.head(`${branch}~`)]).toEqual([tree('main'), last])
    expect(await reviewer('getResult', { id })).toMatchObject({
      files: [],
      branch: { is_undo: true },
      undone: {},
    })
    expect((await eventTypes(id)).at(-1)).toBe('changes_undone')
    await expect(reviewer('revertCommits', { id })).rejects.toMatchObject({ code: 'invalid_transition' })

    await reviewer('revertCommits', { id, redo: true })
    expect(tree(branch)).toBe(tree(last))
    expect((await reviewer('getResult', { id })).files).toHaveLength(4)
  })
})

test('comments on lines reach the agent with file, line and quote, as a follow-up', async () => {
  const { planned, agent, reviewer } = await numbered()
  const comments = [{ path: 'src/a.ts', line: 21, quote: 'stop()', body: 'Is this needed?' }]
  for (const follow_ups of [true, false]) {
    const id = await planned()
    await reviewer('act', { id, revision: 1, follow_ups })
    await expect(agent('reviewChanges', { id, seen_seq: 1, comments })).rejects.toMatchObject({
      code: 'forbidden',
    })
    const run = await reviewer('reviewChanges', { id, seen_seq: 1, comments })
    expect(run.phase).toBe(follow_ups ? 'act' : 'plan')
    expect((await agent('getBriefing', { id, detail: 'news' })).text).toMatch(
      /src\/a\.ts:21\s+(> )*> stop\(\)[\s>]+Is this needed\?/,
    )
  }
})

test('a review is warned of the live Acts that cover the same paths', async () => {
  const { planned, acting, reviewer } = await numbered()
  const live = await acting({ files: ['src/', 'lib/*.css', 'README.md'] })
  await reviewer('revoke', { id: await acting({ files: ['docs/a.md'] }) })
  const id = await planned({ files: ['src/a.ts', 'docs/a.md', 'lib/*.ts', 'lib/', '*.md'] })
  const { runs } = await reviewer('listOverlaps', { id })
  expect(runs.map((run) => [run.id, run.paths.toSorted()])).toEqual([[live, ['*.md', 'lib/', 'src/a.ts']]])
})
