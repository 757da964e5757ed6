import { describe, expect, test } from 'vitest'
import { readRange } from '@/cli/check/range'
import { ADMINISTRATION_TAPE } from '@/lib/domain/tape/events'
import { database } from '@/lib/infra/database/client'
import { lastEventOfType } from '@/lib/services/tape/store'
import { project } from './support/branch'
import { session, shell } from './support/checkout'

describe('an approved branch passes', () => {
  test('with a deletion, a rename and a change of mode, also after a squash and a rebase', async () => {
    const { feature, check, repository, tape } = await project()
    const { id, call } = await feature(['src/', 'README.md'])
    await call('git mv src/b.ts src/c.ts; git rm -q README.md; git commit -qm One')
    await call('chmod +x src/a.ts; git commit -qam Two')
    const lines = ['README.md', 'src/a.ts', 'src/b.ts', 'src/c.ts'].map((path) => `approved ${path}`)
    expect(await check()).toMatchObject({ passed: true, lines })

    shell(repository, 'git reset -q --soft main; git commit -qm Squashed')
    shell(repository, 'git checkout -q main; echo 1 > other; git add .; git commit -qm Other')
    shell(repository, 'git rebase -q main feature; git checkout -q --detach')
    const result = await check()
    expect(result).toMatchObject({ passed: true, lines })
    expect((await tape(id)).at(-1)).toMatchObject({
      event_type: 'branch_checked',
      details: { check_id: result.id, passed: true, head: repository.head(), counts: { approved: 4 } },
    })
  })

  test("with the executor's commits, on its branch or squashed onto another", async () => {
    const { actingOn, agent, repository, check } = await project()
    const id = await actingOn('elsewhere', ['src/'])
    const patch = repository.diff({ 'src/a.ts': 'hello\n', 'src/b.ts': null, 'src/c.ts': 'b\n' })
    const { branch } = await agent('applyDiff', { id, patch })
    const lines = ['approved src/a.ts', 'approved src/b.ts', 'approved src/c.ts']
    repository.git('checkout', '-q', '--detach', branch)
    expect((await check({ branch, trailer_runs: [] })).lines).toEqual(lines)
    shell(
      repository,
      `git checkout -qb feature main; git merge -q --squash ${branch}; git commit -q --no-edit`,
    )
    expect((await check()).lines).toEqual(lines)
  })

  test('when the agent made the branch, or a person carried the work to it from the base', async () => {
    const { actingOn, space, repository, check } = await project()
    const first = await session(space, await actingOn('other'))
    await first.call('echo 1 > src/a.ts')
    const second = await session(space, await actingOn('main', ['src/b.ts']))
    await second.call('echo 2 > src/b.ts')
    await first.call('git checkout -qb feature')
    repository.commit({})
    expect((await check()).lines).toEqual(['approved src/a.ts', 'approved src/b.ts'])
  })

  test('when a later Act covered its drift', async () => {
    const { feature, check, agent, reviewer } = await project()
    const { id, call } = await feature()
    await call('echo 2 > src/b.ts; git commit -qam Work')
    expect((await check()).lines).toEqual(['unaccounted src/b.ts'])
    await agent('amendPlan', { id, files: ['src/b.ts'], reason: 'It holds the name.' })
    await reviewer('act', { id, revision: 2 })
    expect((await check()).lines).toEqual(['approved src/b.ts'])
  })
})

describe('a branch fails', () => {
  test('on a file that changed with no hook firing, even one in scope', async () => {
    const { feature, check, repository } = await project()
    const { endTurn, reported } = await feature()
    repository.commit({ 'src/a.ts': 'unseen\n', 'README.md': null })
    await endTurn()
    expect(await reported()).toEqual(['unattributed README.md', 'unattributed src/a.ts'])
    expect(await check()).toMatchObject({
      passed: false,
      lines: ['unaccounted README.md', 'unaccounted src/a.ts'],
    })
  })

  test('on a file that was edited after its Act', async () => {
    const { feature, check, repository } = await project()
    await (await feature(['src/'])).call('echo 1 > src/a.ts; echo 2 > src/b.ts')
    repository.commit({ 'src/a.ts': 'tweaked\n', 'src/b.ts': { executable: '2\n' } })
    const lines = ['edited src/a.ts', 'edited src/b.ts']
    expect(await check()).toMatchObject({ passed: false, lines })
  })

  test("on the work of another branch's run, until that run is named", async () => {
    const { feature, check, actingOn } = await project()
    const { id, call } = await feature()
    await call('echo 1 > src/a.ts; git commit -qam Work')
    expect(await check({ branch: 'other' })).toMatchObject({
      passed: false,
      files: [{ run_id: id }],
      runs: [],
    })
    expect((await check({ branch: 'other', runs: [id] })).passed).toBe(true)
    expect((await check({ runs: [await actingOn('feature')] })).passed).toBe(false)
  })

  test("on another project's run, whose checks cannot be read either", async () => {
    const [one, other] = [await project(), await project()]
    const { id, call } = await other.feature()
    await call('echo 1 > src/a.ts; git commit -qam Work')
    shell(one.repository, 'git checkout -qb feature; echo 1 > src/a.ts; git commit -qam Work')
    expect((await one.check({ trailer_runs: [id] })).lines).toEqual(['unaccounted src/a.ts'])
    await expect(one.check({ runs: [id] })).rejects.toMatchObject({ code: 'not_found' })
    await expect(one.agent('getCheck', await other.check())).rejects.toMatchObject({ code: 'not_found' })
  })
})

describe('a claim', () => {
  test('passes a branch that has no run, for that content only', async () => {
    const { check, repository, agent, reviewer } = await project()
    repository.git('checkout', '-qb', 'feature')
    repository.commit({ 'src/a.ts': 'mine\n', 'README.md': null })
    const { id } = await check()
    await expect(agent('claimCheckedFiles', { id })).rejects.toMatchObject({ code: 'forbidden' })
    await expect(reviewer('claimCheckedFiles', { id, paths: ['src/b.ts'] })).rejects.toThrow('src/b.ts')
    await reviewer('claimCheckedFiles', { id, note: 'By hand' })
    expect(await lastEventOfType(database(), ADMINISTRATION_TAPE, 'changes_claimed')).toMatchObject({
      actor: { email: reviewer.email },
      details: { check_id: id, note: 'By hand' },
    })
    expect(await check()).toMatchObject({
      passed: true,
      lines: ['claimed README.md', 'claimed src/a.ts'],
    })
    repository.commit({ 'src/a.ts': 'more\n' })
    expect((await check()).lines).toEqual(['claimed README.md', 'unaccounted src/a.ts'])
  })

  test('on the run counts in the check, and one on the check closes the drift of a file that it names', async () => {
    const { feature, check, reviewer, repository } = await project()
    const { id, call, run, endTurn } = await feature()
    await call('echo 2 > src/b.ts')
    repository.commit({ 'notes.txt': 'mine\n' })
    await endTurn()
    await reviewer('claimChanges', { id, paths: ['notes.txt'] })
    const result = await check()
    expect(result.lines).toEqual(['claimed notes.txt', 'unaccounted src/b.ts'])
    await reviewer('claimCheckedFiles', { id: result.id })
    expect((await run()).open_drift_count).toBe(1)
    await reviewer('claimCheckedFiles', { id: result.id, paths: ['src/b.ts'] })
    expect((await run()).open_drift_count).toBe(0)
    expect(await reviewer('listUnaccounted', { id })).toMatchObject({ drift: [], unattributed: [] })
  })
})

test('a shallow clone and an unknown base are explained', async () => {
  const { repository } = await project()
  repository.git('checkout', '-qb', 'feature')
  repository.commit({ 'src/a.ts': '1\n' })
  const shallow = repository.copy('clone', '-q', '--depth=1', `file://${repository.path}`)
  await expect(readRange(shallow.path, 'main')).rejects.toThrow(/shallow clone.*fetch-depth: 0/)
  shallow.git('fetch', '-q', '--depth=1', 'origin', 'main:refs/remotes/origin/main')
  await expect(readRange(shallow.path, 'main')).rejects.toThrow(/no commit in common.*shallow clone/)
  shallow.git('fetch', '-q', '--unshallow')
  expect(await readRange(shallow.path, 'main')).toMatchObject({
    base_branch: 'main',
    files: [{ path: 'src/a.ts' }],
  })
  await expect(readRange(shallow.path, '--output=x')).rejects.toThrow('has no commit "--output=x"')
})
