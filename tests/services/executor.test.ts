import { renameSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { catchUpBranches } from '@/lib/services/diffs/branch'
import { addFilePatch, planText } from '../support/plans'
import { shell } from './support/checkout'
import { letActRunOut, withToken, workspace } from './support/workspace'

const CONFLICT = '--- a/src/a.ts\n+++ b/src/a.ts\n@@ -1 +1 @@\n-not there\n+new\n'

describe('a permitted patch', () => {
  it('becomes one commit on the branch of its run, and touches nothing else', async () => {
    const { agent, reviewer, acting, repository, eventTypes } = await workspace()
    const base = repository.head()
    const id = await acting()
    repository.commit({ 'later.txt': 'main moves on\n' })
    const main = repository.head()

    const patch = repository.diff({ 'src/a.ts': 'hello\n' })
    const { commit, branch, ...rest } = await agent('applyDiff', { id, patch, message: 'Say hello' })

    expect(branch).toBe(`actgate/${id}`)
    expect(rest).toEqual({ files: ['src/a.ts'], ref: `refs/heads/${branch}`, notice: null })
    expect([repository.head(branch), repository.head(`${branch}^`), repository.head()]).toEqual([
      commit,
      base,
      main,
    ])
    expect(repository.show(branch, 'src/a.ts')).toBe('hello\n')
    expect(repository.git('status', '--porcelain')).toBe('')
    const trailers = repository.git('log', '-1', '--format=%(trailers)', branch)
    expect(trailers).toContain(`Actgate-Run: ${id}`)
    expect(trailers).toContain('Actgate-Revision: 1')
    expect(trailers).toContain(`<${reviewer.email}>`)
    expect((await eventTypes(id)).slice(-2)).toEqual(['diff_policy_scope', 'diff_applied'])
  })

  it('lands in order with others sent at the same time', async () => {
    const { agent, acting, repository } = await workspace()
    const id = await acting({ files: ['lib/'] })
    await Promise.all(
      [1, 2, 3, 4, 5].map((n) => agent('applyDiff', { id, patch: addFilePatch(`lib/${n}.ts`) })),
    )
    expect(repository.git('rev-list', '--count', `main..actgate/${id}`)).toBe('5')
    expect(repository.git('ls-tree', '--name-only', `actgate/${id}:lib`).split('\n')).toHaveLength(5)
  })

  it('may come as base64', async () => {
    const { agent, acting, repository } = await workspace()
    const id = await acting({ files: ['latin1.txt'] })
    const patch_base64 = Buffer.from(addFilePatch('latin1.txt', 'café'), 'latin1').toString('base64')
    const { commit } = await agent('applyDiff', { id, patch_base64 })
    expect(repository.bytes(['show', `${commit}:latin1.txt`])).toEqual(Buffer.from('café\n', 'latin1'))
  })

  it('reaches its branch after a crash that came just after its event', async () => {
    const { agent, acting, repository } = await workspace()
    const id = await acting({ files: ['new.ts'] })
    const { commit, branch } = await agent('applyDiff', { id, patch: addFilePatch('new.ts') })
    repository.git('update-ref', '-d', `refs/heads/${branch}`)
    await database().run.update({ where: { id }, data: { branchPending: true } })

    await catchUpBranches()
    expect(repository.head(branch)).toBe(commit)
  })

  it('may change a lock file whose manifest is in the plan', async () => {
    const { agent, acting } = await workspace()
    const id = await acting({ files: ['package.json'] })
    const answer = await agent('applyDiff', { id, patch: addFilePatch('package-lock.json') })
    expect(answer.files).toEqual(['package-lock.json'])
  })
})

describe('a branch that cannot move', () => {
  it.each<[cause: string, script: (branch: string) => string, says: RegExp]>([
    ['checked out', (branch) => `git switch -qc ${branch}`, /checked out.*git merge --ff-only refs/],
    [
      'ahead with a commit of a person',
      (branch) => `git switch -qc ${branch}; git commit -qm Mine --allow-empty; git switch -q main`,
      /commits of their own.*git merge refs/,
    ],
    ['blocked by the name of another', () => 'git branch actgate', /another branch.*rename/],
  ])('because it is %s is named to the agent, with where the commit is', async (_cause, script, says) => {
    const { agent, acting, repository } = await workspace()
    const id = await acting({ files: ['new.ts'] })
    shell(repository, script(`actgate/${id}`))
    const branches = repository.git('for-each-ref', 'refs/heads')

    const { commit, ref, notice } = await agent('applyDiff', { id, patch: addFilePatch('new.ts') })
    expect(ref).toBe(`refs/actgate/runs/${id}`)
    expect(repository.head(`refs/actgate/runs/${id}`)).toBe(commit)
    expect(notice).toMatch(says)
    expect(repository.git('for-each-ref', 'refs/heads')).toBe(branches)
  })

  it('because git fails is said so in the language of the project, and follows later', async () => {
    const { agent, acting, repository } = await workspace({ policy: { language: 'zh' } })
    const id = await acting({ files: ['new.ts'] })
    shell(repository, 'git branch actgate; git update-ref refs/actgate HEAD')
    const answer = await agent('applyDiff', { id, patch: addFilePatch('new.ts') })
    expect(answer).toMatchObject({ ref: null, notice: expect.stringContaining('不要重发') })

    shell(repository, 'git branch -qD actgate')
    await catchUpBranches()
    expect(repository.head(answer.branch)).toBe(answer.commit)
  })
})

describe('a refused patch', () => {
  it.each([
    ['another file', addFilePatch('src/c.ts'), 'scope_violation'],
    ['another file by way of an approved one', addFilePatch('src/a.ts/../c.ts'), 'scope_violation'],
    ['a path outside the repository', addFilePatch('../outside.ts'), 'scope_violation'],
    ['one approved file and one other', addFilePatch('new.ts') + addFilePatch('other.ts'), 'scope_violation'],
    ['a hook in .git', addFilePatch('.git/hooks/pre-commit'), 'protected_path'],
    ['hook settings that the plan names', addFilePatch('.claude/settings.json'), 'protected_path'],
    ["a path on the project's list", addFilePatch('Secrets/key.txt'), 'protected_path'],
    ['a hunk that does not apply', CONFLICT, 'patch_conflict'],
    ['no patch at all', 'Here is my change.', 'patch_invalid'],
  ])('that holds %s leaves the repository as it was', async (_name, patch, code) => {
    const { agent, acting, repository, tape } = await workspace({ policy: { protected_paths: ['secrets/'] } })
    const id = await acting({ files: ['src/a.ts', 'new.ts', '.claude/settings.json', 'Secrets/'] })
    const before = repository.snapshot()

    await expect(agent('applyDiff', { id, patch })).rejects.toMatchObject({ code })
    expect(repository.snapshot()).toEqual(before)
    expect((await tape(id)).at(-1)?.details).toMatchObject({ code })
    expect((await agent('getRun', { id })).phase).toBe('act')
  })

  it('names the path, and how to ask for it', async () => {
    const { agent, acting, repository } = await workspace()
    const id = await acting()
    const patch = repository.diff({ 'src/b.ts': 'changed\n' })
    await expect(agent('applyDiff', { id, patch })).rejects.toThrow(/src\/b\.ts.*request_files/)
  })

  it('names the file and the hunk that do not apply', async () => {
    const { agent, acting } = await workspace()
    const failure = await agent('applyDiff', { id: await acting(), patch: CONFLICT }).catch((error) => error)
    expect(failure.message).toContain('src/a.ts')
    expect(failure.message).toMatch(/hunk/i)
  })

  it('needs both sides of a rename in scope', async () => {
    const { agent, acting, repository } = await workspace()
    const id = await acting({ files: ['src/c.ts'] })
    const patch = repository.diff({ 'src/a.ts': null, 'src/c.ts': 'a\n' })
    await expect(agent('applyDiff', { id, patch })).rejects.toMatchObject({
      details: { paths: ['src/a.ts'] },
    })
  })

  it('is refused by the mode, then the phase, then for want of a repository', async () => {
    const { agent, acting, started } = await workspace({ withRepository: false })
    const codeFor = (id: string) => agent('applyDiff', { id, patch: 'no patch' }).catch((error) => error.code)
    expect(await codeFor(await started('design'))).toBe('mode_violation')
    expect(await codeFor(await started())).toBe('act_required')
    expect(await codeFor(await acting())).toBe('no_repository')
  })

  it('says which repository is missing, and works again when it is back', async () => {
    const { agent, acting, repository } = await workspace()
    const id = await acting({ files: ['new.ts'] })
    const send = () => agent('applyDiff', { id, patch: addFilePatch('new.ts') })
    renameSync(repository.path, `${repository.path}-away`)
    await expect(send()).rejects.toMatchObject({
      code: 'no_repository',
      message: expect.stringContaining(repository.path),
    })
    renameSync(`${repository.path}-away`, repository.path)
    expect((await send()).files).toEqual(['new.ts'])
  })

  it('follows a wider revision that nobody has approved', async () => {
    const { agent, acting } = await workspace()
    const id = await acting({ files: ['new.ts'] })
    await agent('submitPlan', { id, markdown: planText({ files: ['new.ts', 'wider.ts'] }) })
    for (const path of ['new.ts', 'wider.ts']) {
      await expect(agent('applyDiff', { id, patch: addFilePatch(path) })).rejects.toMatchObject({
        code: 'act_required',
      })
    }
  })

  it('follows the end of the time limit', async () => {
    const { agent, acting, tape } = await workspace()
    const id = await acting({ files: ['new.ts'] })
    await letActRunOut(id)
    await expect(agent('applyDiff', { id, patch: addFilePatch('new.ts') })).rejects.toMatchObject({
      code: 'act_required',
    })
    expect((await tape(id)).slice(-2)).toMatchObject([
      { event_type: 'returned_to_plan', details: { reason: 'expired' }, actor: { type: 'system' } },
      { event_type: 'phase_diff_denied' },
    ])
  })

  it('carries the plan template the first time, if there is no plan', async () => {
    const { agent, started } = await workspace()
    const id = await started()
    const refusal = () =>
      agent('applyDiff', { id, patch: addFilePatch('new.ts') }).catch((error) => error.message)
    expect(await refusal()).toContain('## Risks')
    expect(await refusal()).not.toContain('## Risks')
  })

  it('opens with the fixed sentence in a Chinese project', async () => {
    const { agent, started } = await workspace({ policy: { language: 'zh' } })
    await expect(agent('applyDiff', { id: await started(), patch: addFilePatch('new.ts') })).rejects.toThrow(
      "当前处于Plan模式，只有输入'Act'指令才能切换到执行模式",
    )
  })

  it("comes from a token that is limited to other modes than the run's current one", async () => {
    const { reviewer, owner, project } = await workspace()
    const triage = await withToken({ user: owner.email, project: project.id, modes: ['Debug'] })
    await expect(triage('createRun', { title: 'Fix it' })).rejects.toMatchObject({ code: 'forbidden' })
    const { id } = await triage('createRun', { title: 'Find it', mode_id: 'debug' })
    await triage('submitPlan', { id, markdown: planText({ files: ['new.ts'] }) })
    await reviewer('changeMode', { id, mode_id: 'implementation' })
    await reviewer('act', { id, revision: 1 })
    await expect(triage('applyDiff', { id, patch: addFilePatch('new.ts') })).rejects.toMatchObject({
      code: 'forbidden',
    })
  })
})
