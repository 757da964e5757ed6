import { describe, expect, test } from 'vitest'
import { atTurnStart, flushReports } from '@/cli/work-tree'
import { hasKeptReports, hasOpenCalls } from '@/cli/work-tree/pending'
import { database } from '@/lib/infra/database/client'
import { session, shell } from './support/checkout'
import { person, workspace } from './support/workspace'

async function acting(options: Parameters<typeof workspace>[0] = {}, files = ['src/a.ts']) {
  const space = await workspace(options)
  const id = await space.acting({ files })
  const hook = await session(space, id)
  const complete = () => space.agent('reportResult', { id, status: 'completed' })
  return { ...space, ...hook, id, space, complete }
}

describe('a call', () => {
  test('has its changes in scope recorded, with a diff, as evidence for the task in progress', async () => {
    const { agent, call, id, run, complete, repository } = await acting()
    await agent('updateTask', { id, task: 'Change the greeting', status: 'in_progress' })
    expect(await call('echo hello > src/a.ts')).toBeNull()

    expect(await run()).toMatchObject({ change_count: 1, open_drift_count: 0, violation_count: 0 })
    expect(await database().changeFile.findMany({ where: { change: { runId: id } } })).toMatchObject([
      {
        path: 'src/a.ts',
        attribution: 'permitted',
        newBlob: repository.git('hash-object', 'src/a.ts'),
        patch: expect.stringContaining('-a\n+hello\n'),
        additions: 1,
      },
    ])
    const evidence = await agent('getTaskEvidence', { id, task: 'Change the greeting' })
    expect(evidence.events.map((event) => event.event_type)).toContain('changes_reported')
    expect((await complete()).phase).toBe('plan')
  })

  test('that writes outside its permit is one violation, and the Act cannot complete', async () => {
    const { call, run, reported, complete } = await acting()
    const notice = await call('echo 1 > src/a.ts; echo 2 > src/b.ts; rm README.md; git commit -qam Work')

    expect(notice).toMatch(/README\.md, src\/b\.ts.*Undo.*request_files.*other people's edits/)
    expect(await reported()).toEqual(['drift README.md', 'drift src/b.ts', 'permitted src/a.ts'])
    expect(await run()).toMatchObject({ violation_count: 1, open_drift_count: 2, phase: 'act' })
    await expect(complete()).rejects.toMatchObject({ code: 'drift_unresolved' })
  })

  test('is told of drift in the language of the project, and not to ask for a protected path', async () => {
    const { call } = await acting({ policy: { language: 'zh' } }, ['src/a.ts', '.mcp.json'])
    const notice = await call('echo {} > .mcp.json')
    expect(notice).toMatch(/^漂移.*任何 Act 都无法授权 \.mcp\.json/)
    expect(notice).not.toContain('request_files')
  })

  test('that a rule allows in Plan has no permit for any change', async () => {
    const rules = [{ kind: 'command' as const, pattern: 'make', effect: 'always' as const, modes: null }]
    const space = await workspace({ policy: { rules } })
    const id = await space.acting()
    const { call, reported } = await session(space, id)
    await call('echo 1 > src/a.ts')
    await space.reviewer('revoke', { id })
    await call('echo 2 > src/a.ts')
    expect(await reported()).toEqual(['permitted src/a.ts', 'drift src/a.ts'])
  })

  test('that changes more files than one report holds is still one violation', async () => {
    const { call, run } = await acting()
    await call('mkdir out; for n in $(seq 2100); do echo $n > out/$n; done')
    expect(await run()).toMatchObject({ violation_count: 1, open_drift_count: 2100 })
    await call('rm -r out')
    expect(await run()).toMatchObject({ violation_count: 1, open_drift_count: 0 })
  })
})

describe('drift closes', () => {
  test("when the content is back, which is the person's edit and not the last commit", async () => {
    const { call, run, repository, endTurn } = await acting()
    repository.write({ 'src/b.ts': 'mine\n' })
    await endTurn()
    await call('echo agent >> src/b.ts')
    await call('git checkout src/b.ts')
    expect(await run()).toMatchObject({ violation_count: 2, open_drift_count: 1 })
    expect(await call('echo mine > src/b.ts')).toBeNull()
    expect(await run()).toMatchObject({ violation_count: 2, open_drift_count: 0, change_count: 0 })
  })

  test('when a person puts it back', async () => {
    const { call, run, repository, endTurn } = await acting()
    await call('echo new > extra.txt')
    repository.write({ 'extra.txt': null })
    await endTurn()
    expect((await run()).open_drift_count).toBe(0)
  })

  test('when it is stashed, and opens again when it is popped', async () => {
    const { call, run } = await acting()
    await call('echo agent > src/b.ts')
    await call('git stash -q')
    expect((await run()).open_drift_count).toBe(0)
    expect(await call('git stash pop -q')).toContain('src/b.ts')
    expect((await run()).open_drift_count).toBe(1)
  })

  test('when a later Act covers it, which makes it the work of the run', async () => {
    const { agent, reviewer, call, id, complete, tape } = await acting()
    await call('echo 1 > src/b.ts; echo 2 > README.md')
    await agent('amendPlan', { id, files: ['src/b.ts'], reason: 'It holds the name.' })
    expect(await reviewer('act', { id, revision: 2 })).toMatchObject({ open_drift_count: 1, change_count: 1 })
    expect((await tape(id)).at(-1)?.details).toEqual({ paths: ['src/b.ts'], reason: 'covered' })
    await call('git checkout README.md')
    expect((await complete()).phase).toBe('plan')
  })

  test('when a reviewer claims the change that they saw, and for nobody else', async () => {
    const { agent, reviewer, call, id, tape } = await acting()
    await call('echo 1 > src/b.ts')
    const { seq, drift } = await reviewer('listUnaccounted', { id })
    const claim = { id, paths: drift.map((file) => file.path) }
    await call('echo 2 > src/b.ts')

    await expect(agent('claimChanges', claim)).rejects.toMatchObject({ code: 'forbidden' })
    await expect((await person('viewer'))('claimChanges', claim)).rejects.toMatchObject({ code: 'forbidden' })
    await expect(reviewer('claimChanges', { id, paths: ['src/c.ts'] })).rejects.toThrow('src/c.ts')
    await expect(reviewer('claimChanges', { ...claim, seen_seq: seq })).rejects.toMatchObject({
      code: 'stale_revision',
    })
    expect(await reviewer('claimChanges', claim)).toMatchObject({ open_drift_count: 0, change_count: 0 })
    expect((await tape(id)).at(-2)).toMatchObject({
      event_type: 'changes_claimed',
      actor: { type: 'person', email: reviewer.email },
    })
  })
})

describe('no drift comes of', () => {
  test('a person saving a file between calls, which is unattributed and no diff of the run', async () => {
    const { call, repository, reported, run, complete } = await acting()
    await call('true')
    repository.write({ 'src/a.ts': 'saved\n', 'src/b.ts': 'saved\n' })
    expect(await call('true')).toBeNull()
    expect(await reported()).toEqual(['unattributed src/a.ts', 'unattributed src/b.ts'])
    expect(await run()).toMatchObject({ violation_count: 0, open_drift_count: 0 })
    await expect(complete()).rejects.toMatchObject({ code: 'diff_required' })
  })

  test('a person saving another file while a file tool waits for their consent', async () => {
    const { begin, repository, reported, endTurn } = await acting()
    const end = await begin({ paths: ['src/a.ts'] })
    repository.write({ 'src/a.ts': 'agent\n', 'src/b.ts': 'saved\n' })
    expect(await end()).toBeNull()
    await endTurn()
    expect(await reported()).toEqual(['permitted src/a.ts', 'unattributed src/b.ts'])
  })

  test('a rebase, which leaves the approved work on record once', async () => {
    const { call, repository, reported, run, endTurn, complete } = await acting()
    await call('git checkout -qb feature; echo 1 > src/a.ts; git commit -qam Work')
    const elsewhere = repository.copy('clone', '-q', '--branch=main', repository.path)
    elsewhere.commit({ 'src/b.ts': 'theirs\n', 'README.md': null })
    expect(await call(`git pull -q --rebase ${elsewhere.path} main`)).toBeNull()
    await endTurn()
    expect(repository.git('rev-parse', 'HEAD~')).toBe(elsewhere.head())
    expect(await reported()).toEqual(['permitted src/a.ts'])
    expect(await run()).toMatchObject({ violation_count: 0, open_drift_count: 0 })
    expect((await complete()).phase).toBe('plan')
  })

  test('a tree that was already dirty, even when the call commits it', async () => {
    const space = await workspace()
    space.repository.write({ 'src/b.ts': 'mine\n', 'notes.txt': 'mine\n', 'README.md': null })
    const { call, reported, endTurn } = await session(space, await space.acting())
    await call('echo 1 > src/a.ts; git add -A; git commit -qm Work')
    await endTurn()
    expect(await reported()).toEqual(['permitted src/a.ts'])
  })

  test('two runs in one checkout, whose calls overlap', async () => {
    const one = await acting()
    const otherId = await one.space.acting({ files: ['src/b.ts'] })
    const other = await session(one.space, otherId, { stateFolder: one.context.stateFolder })
    const ends = await Promise.all([one.begin(), other.begin()])
    shell(one.repository, 'echo 1 > src/a.ts; echo 2 > src/b.ts')
    expect(await Promise.all(ends.map((end) => end()))).toEqual([null, null])
    await other.call('echo 3 > src/b.ts')
    await one.endTurn()
    expect(await one.reported()).toEqual(['permitted src/a.ts'])
    expect(await other.reported()).toEqual(['permitted src/b.ts', 'permitted src/b.ts'])
  })

  test("bringing in another run's permitted commit", async () => {
    const { agent, space, call, reported } = await acting()
    const id = await space.acting({ files: ['src/b.ts'] })
    const patch = space.repository.diff({ 'src/b.ts': 'approved\n' })
    const { commit } = await agent('applyDiff', { id, patch })
    await call(`git cherry-pick ${commit}`)
    expect(await reported()).toEqual([])
  })
})

describe('calls that are hard to pair', () => {
  test('parallel calls with no id report each change once', async () => {
    const { begin, repository, reported, run, context } = await acting()
    const ends = await Promise.all([begin({ hasId: false }), begin({ hasId: false })])
    shell(repository, 'echo 1 > src/a.ts; echo 2 > src/b.ts')
    await Promise.all(ends.map((end) => end()))
    expect(await reported()).toEqual(['drift src/b.ts', 'permitted src/a.ts'])
    expect((await run()).violation_count).toBe(1)
    expect(hasOpenCalls(context.stateFolder, context.runId)).toBe(false)
  })

  test('a change that neither of two overlapping runs may make is drift on one of them', async () => {
    const one = await acting()
    const other = await session(one.space, await one.space.acting(), { stateFolder: one.context.stateFolder })
    const ends = [await one.begin(), await other.begin()]
    shell(one.repository, 'echo 1 > README.md')
    for (const end of ends) await end()
    expect([await one.reported(), await other.reported()]).toEqual([['drift README.md'], []])
  })

  test('a call whose after-hook never fires is not blamed, and does not hide the drift of the next', async () => {
    const { begin, call, repository, reported, context } = await acting()
    await begin({ hasId: false })
    shell(repository, 'echo 1 > src/a.ts; echo saved > README.md')
    await call('echo 2 > src/b.ts')
    await atTurnStart(context)
    expect(await reported()).toEqual(['drift src/b.ts', 'permitted src/a.ts', 'unattributed README.md'])
  })
})

describe('a report that cannot be sent', () => {
  test('is kept, holds up the next permit, and is judged against the Act of its call', async () => {
    const { begin, network, repository, context, reviewer, id, reported, tape, run } = await acting()
    const actId = (await run()).act?.id
    const end = await begin()
    shell(repository, 'echo 1 > src/a.ts; echo 2 > src/b.ts')
    network.isDown = true
    expect(await end()).toBeNull()
    expect(hasKeptReports(context.stateFolder, id)).toBe(true)
    await expect(flushReports(context)).rejects.toThrow('cannot be reached')

    await reviewer('revoke', { id })
    await reviewer('act', { id, revision: 1, files: ['README.md'] })
    network.isDown = false
    expect(await flushReports(context)).toContain('src/b.ts')
    expect(await reported()).toEqual(['drift src/b.ts', 'permitted src/a.ts'])
    expect((await tape(id)).at(-1)?.details).toMatchObject({ act_id: actId, paths: ['src/b.ts'] })
    expect(hasKeptReports(context.stateFolder, id)).toBe(false)
  })

  test('is recorded once when only its answer was lost', async () => {
    const { call, network, context, reported } = await acting()
    network.losesAnswers = true
    await call('echo 2 > src/b.ts')
    network.losesAnswers = false
    expect(await flushReports(context)).toContain('src/b.ts')
    expect(await reported()).toEqual(['drift src/b.ts'])
  })
})

test('a report must name a permit, and paths and ids as git prints them', async () => {
  const { agent, id } = await acting()
  const file = { path: 'src/a.ts', new_blob: 'a'.repeat(40), new_mode: '100644' }
  const refusal = (request: object) => expect(agent('reportWorkTree', { id, ...request })).rejects
  await refusal({ call_seq: 1, files: [file] }).toThrow('call_seq')
  await refusal({ files: [{ ...file, path: 'src/a.ts/../b.ts' }] }).toThrow('path')
  await refusal({ files: [{ ...file, new_blob: 'abc123' }] }).toThrow('new_blob')
  await refusal({ files: [file, file] }).toThrow('once')
})
