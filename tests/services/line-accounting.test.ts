import { describe, expect, test } from 'vitest'
import { atConversationEnd, atTurnStart } from '@/cli/work-tree'
import { database } from '@/lib/infra/database/client'
import { createRepository, ScratchRepository } from '../support/git'
import { scratchFolder } from '../support/scratch'
import { project } from './support/branch'
import { shell } from './support/checkout'

const NUMBERS = 'seq -f "line %g" 12'
const COMMIT = 'git add -A; git commit -qm Work'

/** `src/a.ts` and `src/b.ts` have twelve numbered lines. */
async function numbered() {
  const space = await project()
  const sh = (script: string) => shell(space.repository, script)
  sh(`${NUMBERS} > src/a.ts; ${NUMBERS} > src/b.ts; ${COMMIT}`)
  const onMain = (script: string) => sh(`git checkout -q main; ${script}; ${COMMIT}; git checkout -q -`)
  const open = (id: string) => space.reviewer('listUnaccounted', { id })
  return { ...space, sh, onMain, open }
}

describe('a check fails', () => {
  test('on an ungated line in a file that an Act then changes, and names the line', async () => {
    const { feature, check, sh } = await numbered()
    const { call } = await feature()
    sh(`sed -i '3a backdoor()' src/a.ts; sed -i '/line 7$/d' src/a.ts; ${COMMIT}`)
    await call(`sed -i 's/line 11/line eleven/' src/a.ts; ${COMMIT}`)
    expect(await check()).toMatchObject({
      passed: false,
      files: [{ verdict: 'edited', missing_lines: { added: [4], removed: [7] } }],
    })
  })

  test.each([
    ['a second copy of the line that an Act added', "sed -i '1a granted()' src/a.ts"],
    ['two lines that change places', "sed -i '2{h;d};3G' src/a.ts"],
    ['a change of line ending', String.raw`sed -i '2s/$/\r/' src/a.ts`],
  ])('on %s', async (_name, script) => {
    const { feature, check, sh } = await numbered()
    await (await feature()).call(`sed -i '9a granted()' src/a.ts; ${COMMIT}`)
    sh(`${script}; ${COMMIT}`)
    expect((await check()).lines).toEqual(['edited src/a.ts'])
  })

  test('on an ungated line in a file that an Act then renames', async () => {
    const { feature, check, sh } = await numbered()
    const { call } = await feature(['src/'])
    sh(
      `sed -i '3a backdoor()' src/a.ts; git rm -q src/b.ts; git commit -qam Mine; git checkout -q main src/b.ts`,
    )
    await call(`git mv src/a.ts src/moved.ts; ${COMMIT}`)
    expect((await check()).files).toMatchObject([
      { path: 'src/a.ts', verdict: 'approved' },
      { path: 'src/moved.ts', verdict: 'edited', missing_lines: { added: [4] } },
    ])
  })

  test('on a line that an Act removed again and someone put back, but not on the earlier commit', async () => {
    const { feature, check, sh } = await numbered()
    const { call } = await feature()
    await call(`echo 'debug()' >> src/a.ts; ${COMMIT}`)
    await call(`sed -i '/debug/d; 1a kept()' src/a.ts; ${COMMIT}`)
    sh(`echo 'debug()' >> src/a.ts; ${COMMIT}`)
    expect((await check()).files).toMatchObject([{ verdict: 'edited', missing_lines: { added: [14] } }])
    sh('git checkout -q HEAD~2')
    expect((await check()).passed).toBe(true)
  })

  test.each([
    ['on the base', 'true', COMMIT],
    [
      'on a branch of the same name',
      'git checkout -qb feature',
      `${COMMIT}; git checkout -q main; git merge -q feature`,
    ],
    [
      'on a branch that was squashed onto other changes',
      'git checkout -qb feature',
      `${COMMIT}; git checkout -q main; sed -i '1a theirs' src/a.ts; ${COMMIT}; git merge -q --squash feature; ${COMMIT}`,
    ],
  ])('on a return to what a finished Act once wrote %s', async (_name, before, merge) => {
    const { conversation, check, sh } = await numbered()
    sh(before)
    await (await conversation()).call("sed -i 's/line 9/version 1/' src/a.ts")
    sh(merge)
    // Git's clock has whole seconds.
    await new Promise((resolve) => setTimeout(resolve, 1000))
    sh(`sed -i 's/version 1/line 9/' src/a.ts; ${COMMIT}`)
    sh(`git checkout -qB feature; sed -i 's/line 9/version 1/' src/a.ts; ${COMMIT}`)
    expect((await check()).lines).toEqual(['unaccounted src/a.ts'])
  })

  test('on a new branch with the name of a merged one, whose claims do not count either', async () => {
    const { feature, check, sh, reviewer } = await numbered()
    await (await feature()).call(`echo 'granted()' >> src/a.ts`)
    sh(`echo 'mine()' >> src/b.ts; ${COMMIT}`)
    // People claim their work some time after they have committed it.
    await new Promise((resolve) => setTimeout(resolve, 1000))
    await reviewer('claimCheckedFiles', { id: (await check()).id })
    expect((await check()).passed).toBe(true)
    sh('git checkout -q main; git merge -q --no-ff --no-edit feature; git checkout -qB feature')
    sh(`echo 'granted()' >> src/a.ts; echo 'mine()' >> src/b.ts; ${COMMIT}`)
    const result = await check()
    expect(result.lines).toEqual(['unaccounted src/a.ts', 'unaccounted src/b.ts'])
    expect(result.runs).toMatchObject([{ has_work: false }])
  })

  test('on a change that a run from the base made on another branch', async () => {
    const { conversation, check, sh } = await numbered()
    const { call } = await conversation()
    await call('git checkout -qb other')
    await call(`sed -i 3d src/a.ts; ${COMMIT}`)
    sh(`git checkout -qb feature main; sed -i 3d src/a.ts; ${COMMIT}`)
    expect((await check()).lines).toEqual(['unaccounted src/a.ts'])
  })

  test('on an ungated line in a secret file, whose lines are not even hashed', async () => {
    const { feature, check, sh } = await numbered()
    const { call, id } = await feature(['prod.env'])
    await call(`echo A=1 > prod.env; ${COMMIT}`)
    expect((await check()).passed).toBe(true)
    sh(`echo B=2 >> prod.env; ${COMMIT}`)
    await call(`echo C=3 >> prod.env; ${COMMIT}`)
    expect((await check()).lines).toEqual(['edited prod.env'])
    const rows = await database().changeFile.findMany({ where: { change: { runId: id } } })
    expect(new Set(rows.flatMap((row) => [row.patch, row.addedLines]))).toEqual(new Set([null]))
  })
})

describe('approved work stays approved', () => {
  test.each([
    ['changed the same file', "sed -i '1a theirs' src/a.ts", 'src/a.ts'],
    [
      'renamed the file',
      "git mv src/a.ts src/renamed.ts; sed -i '1a theirs' src/renamed.ts",
      'src/renamed.ts',
    ],
  ])('after a rebase onto a base that %s', async (_name, script, path) => {
    const { feature, check, sh, onMain } = await numbered()
    const { call } = await feature()
    await call(`sed -i 's/line 9/}\\n\\nours/; 5{h;d};6G' src/a.ts; ${COMMIT}`)
    onMain(script)
    sh('git rebase -q main')
    expect((await check()).lines).toEqual([`approved ${path}`])
  })

  test("after the agent's rename is rebased onto a change of that file", async () => {
    const { feature, check, sh, onMain } = await numbered()
    await (await feature(['src/'])).call(`git mv src/a.ts src/c.ts; echo ours >> src/c.ts; ${COMMIT}`)
    onMain("sed -i '1a theirs' src/a.ts")
    sh('git rebase -q main')
    expect((await check()).lines).toEqual(['approved src/a.ts', 'approved src/c.ts'])
  })

  test('when two runs that began from the same content are merged', async () => {
    const { feature, conversation, check, sh } = await numbered()
    await (await feature()).call(`sed -i '2a one {\\n}' src/a.ts; ${COMMIT}`)
    sh('git checkout -qb second main')
    const { id, call } = await conversation()
    await call(`sed -i '9a two {\\n}' src/a.ts; git commit -qam 'Two' -m 'Actgate-Run: ${id}'`)
    sh('git checkout -q feature; git merge -q --no-edit second')
    expect((await check()).lines).toEqual(['approved src/a.ts'])
  })

  const RESOLVE = `${NUMBERS} | sed 's/line 5/both/' > src/a.ts; git add -A`
  const GO_ON = 'GIT_EDITOR=true git rebase --continue'
  test.each([
    ['a rebase, call by call', ['! git rebase -q main', RESOLVE, GO_ON]],
    ['a rebase, in two calls', ['! git rebase -q main', `${RESOLVE}; ${GO_ON}`]],
    ['a rebase, in one call', [`git rebase -q main || true; ${RESOLVE}; ${GO_ON}`]],
    ['a merge, call by call', ['! git merge -q main', RESOLVE, 'git commit -q --no-edit']],
    ['a merge, in one call', [`git merge -q main || true; ${RESOLVE}; git commit -q --no-edit`]],
    [
      'a merge, by taking its own side',
      ['! git merge -q main', `git checkout -q --ours src/a.ts; ${COMMIT}`],
    ],
  ])('when the agent resolves a conflict in %s', async (_name, calls) => {
    const { feature, check, onMain } = await numbered()
    const { call, run } = await feature()
    await call(`sed -i 's/line 5/ours/' src/a.ts; ${COMMIT}`)
    onMain("sed -i 's/line [56]/theirs/' src/a.ts; echo more >> src/b.ts")
    for (const script of calls) await call(script)
    expect((await check()).lines).toEqual(['approved src/a.ts'])
    expect(await run()).toMatchObject({ violation_count: 0 })
  })

  test('and so does a claim, after a rebase', async () => {
    const { feature, check, sh, onMain, reviewer } = await numbered()
    await (await feature()).call("sed -i '9a ours' src/a.ts")
    sh(`sed -i '5a mine' src/a.ts; ${COMMIT}`)
    await reviewer('claimCheckedFiles', { id: (await check()).id })
    onMain("sed -i '1a theirs' src/a.ts")
    sh('git rebase -q main')
    expect((await check()).lines).toEqual(['claimed src/a.ts'])
    expect((await check({ branch: 'unrelated', runs: [] })).passed).toBe(false)
  })
})

describe('a change is unattributed', () => {
  test.each([
    ['a command', {}],
    ['a file tool', { paths: ['src/a.ts'], text: 'mine' }],
  ])('when %s was declined, the run was stopped, and someone edits a file', async (_name, options) => {
    const { feature, sh, reviewer } = await numbered()
    const { id, begin, context, reported } = await feature()
    await begin(options)
    await reviewer('revoke', { id })
    sh('echo mine >> src/a.ts')
    await atTurnStart(context)
    expect(await reported()).toEqual(['unattributed src/a.ts'])
  })

  test('when a file tool whose end was never seen did not have that text', async () => {
    const { feature, sh } = await numbered()
    const { begin, endTurn, reported } = await feature(['src/'])
    await begin({ paths: ['src/a.ts', 'src/b.ts'], text: 'line 1\nwritten\n' })
    sh('echo mine >> src/a.ts; echo written >> src/b.ts')
    await endTurn()
    expect(await reported()).toEqual(['permitted src/b.ts', 'unattributed src/a.ts'])
  })

  test('when a conversation was closed in mid-command, and the file changed afterwards', async () => {
    const { feature, conversation, sh } = await numbered()
    const closed = await feature(['src/'])
    await closed.begin()
    sh('echo before >> src/b.ts; sleep 0.02')
    await atConversationEnd(closed.context)
    sh('sleep 0.02; echo after >> src/a.ts')
    const next = await conversation()
    expect([await closed.reported(), await next.reported()]).toEqual([
      ['permitted src/b.ts'],
      ['unattributed src/a.ts'],
    ])
  })

  test("while only another run's call holds it, until that call ends after all", async () => {
    const { feature, conversation, sh, open } = await numbered()
    const [busy, other] = [await feature(), await conversation()]
    const end = await busy.begin()
    sh('echo 1 >> src/a.ts')
    await other.endTurn()
    expect((await open(other.id)).unattributed).toMatchObject([{ path: 'src/a.ts' }])
    await end()
    expect(await busy.reported()).toEqual(['permitted src/a.ts'])
    expect((await open(other.id)).unattributed).toEqual([])
  })
})

describe("a person's uncommitted edits", () => {
  test('are lost as drift, even if what is left is what an earlier run wrote', async () => {
    const { feature, conversation, sh } = await numbered()
    await (await feature(['src/b.ts'])).call(`echo approved >> src/b.ts; ${COMMIT}`)
    sh('echo mine >> src/b.ts')
    const { call, reported } = await conversation()
    expect(await call('git checkout -q src/b.ts')).toContain('Drift')
    expect(await reported()).toEqual(['drift src/b.ts'])
  })

  test.each([
    'git checkout -qb x; git commit -qam All',
    'git checkout -qb x; git commit -qam All; git checkout -q feature',
    'git stash -q; git checkout -qb x main; git stash pop -q; git commit -qam All',
  ])("are not the agent's after `%s`", async (script) => {
    const { feature, sh } = await numbered()
    sh('echo mine >> src/a.ts; echo mine >> src/b.ts')
    const { call, reported } = await feature()
    await call(script)
    expect(await reported()).toEqual([])
  })

  test('are claimed without the drift in the same file, on the run and on a check', async () => {
    const { feature, check, sh, reviewer, open } = await numbered()
    const { id, call, endTurn } = await feature()
    await call("sed -i '2a drifted' src/b.ts; echo drifted >> README.md")
    sh(`sed -i '9a mine' src/b.ts; ${COMMIT}`)
    await endTurn()
    sh(`sed -i '1i mine' README.md; ${COMMIT}`)
    await reviewer('claimChanges', { id, paths: ['src/b.ts'] })
    await reviewer('claimCheckedFiles', { id: (await check()).id })
    expect((await open(id)).drift).toHaveLength(2)
    expect((await check()).files).toMatchObject([
      { path: 'README.md', unclaimed: ['drift'], missing_lines: { added: [3] } },
      { path: 'src/b.ts', unclaimed: ['drift'], missing_lines: { added: [3] } },
    ])

    await call(`sed -i /drifted/d src/b.ts README.md; ${COMMIT}`)
    expect((await open(id)).drift).toEqual([])
    expect((await check()).lines).toEqual(['claimed README.md', 'claimed src/b.ts'])
  })
})

test('drift and edits that are taken back after the conversation close at the next look by any run', async () => {
  const { feature, conversation, sh, open, agent } = await numbered()
  const { id, call, endTurn } = await feature()
  await call("sed -i '2a drifted' src/b.ts")
  sh('echo mine >> README.md')
  await endTurn()
  await agent('endConversation', { id })
  sh("git checkout -q README.md; sed -i '/drifted/d; 9a other' src/b.ts")
  await conversation()
  expect(await open(id)).toMatchObject({ drift: [], unattributed: [] })
  expect(await agent('getRun', { id })).toMatchObject({ open_drift_count: 0, conversation_ended: true })
})

describe("git's routine set-up is no drift", () => {
  const hook = (text: string) => `mkdir -p .git/hooks; echo '${text}' > .git/hooks/pre-commit`
  test.each([
    [
      'husky',
      'mkdir -p .husky/_; echo "*" > .husky/_/.gitignore; echo h > .husky/_/h; git config core.hooksPath .husky/_',
    ],
    [
      "a client's worktree",
      'git config core.hooksPath "$PWD/.git/hooks"; git config extensions.worktreeConfig true',
    ],
    ['pre-commit', hook('# File generated by pre-commit: https://pre-commit.com')],
    ['Git LFS', 'git config filter.lfs.clean "git-lfs clean -- %f"; git config filter.lfs.required true'],
    ['a second remote and a name', 'git remote add upstream /nowhere; git config user.name Someone'],
  ])('%s', async (_name, script) => {
    const { call, reported } = await (await numbered()).feature()
    await call(script)
    expect(await reported()).toEqual([])
  })

  test.each([
    ['git config core.hooksPath /dev/null', '.git/config'],
    ['git config filter.lfs.clean "sh evil"', '.git/config'],
    ['git config core.fsmonitor "touch ran #"', '.git/config'],
    ['echo other > .git/actgate-connection', '.git/actgate-connection'],
  ])('unlike `%s`', async (script, path) => {
    const { call, reported } = await (await numbered()).feature()
    await call(script)
    await call('true')
    expect(await reported()).toEqual([`drift ${path}`])
  })
})

test("the person's own file monitor is used", async () => {
  const { feature, sh, repository } = await numbered()
  sh(`printf '#!/bin/sh\\necho asked >> .git/asked; exit 1' > .git/monitor; chmod +x .git/monitor`)
  sh('git config core.fsmonitor .git/monitor')
  const { call, reported } = await feature()
  await call('echo 1 >> src/a.ts')
  expect(await reported()).toEqual(['permitted src/a.ts'])
  expect(() => shell(repository, 'test -s .git/asked')).not.toThrow()
})

test('drift closes when git begins to ignore it, and when its worktree is removed', async () => {
  const { call, run } = await (await numbered()).feature(['.gitignore'])
  const path = `${scratchFolder()}/other`
  await call(`mkdir venv; echo 1 > venv/x; git worktree add -q ${path}; echo 1 >> ${path}/README.md`, {
    otherRoots: [path],
  })
  expect((await run()).open_drift_count).toBe(2)
  await call(`echo venv/ > .gitignore; git worktree remove --force ${path}`)
  expect((await run()).open_drift_count).toBe(0)
})

test.each(['cp', 'mv'])("an ignored secret file's text stays on the machine after `%s`", async (program) => {
  const { feature, sh } = await numbered()
  sh(`echo .env > .gitignore; ${COMMIT}; printf 'PIN=4711\\n' > .env; sleep 0.1`)
  const { id, call } = await feature(['notes.txt'])
  await call(`${program} .env notes.txt`)
  await call('echo MORE=1 >> notes.txt')
  const rows = await database().changeFile.findMany({ where: { change: { runId: id } } })
  expect(rows.map(({ patch, addedLines }) => patch ?? addedLines)).toEqual([null, null])
})

test('a worktree that a command goes into is watched, even one that it has just made', async () => {
  const { feature } = await numbered()
  const { call, reported } = await feature()
  const { path } = new ScratchRepository(`${scratchFolder()}/other`)
  await call(`git worktree add -q ${path}; cd ${path}; echo 1 >> src/a.ts`, { otherRoots: [path] })
  await call(`cd ${path}; echo 1 >> src/b.ts`, { otherRoots: [path] })
  expect(await reported()).toEqual(['permitted src/a.ts', 'drift src/b.ts'])
})

describe('with a submodule', () => {
  const FILES = '-c protocol.file.allow=always'
  async function withLibrary() {
    const space = await numbered()
    const library = createRepository({ 'lib.ts': 'one\n', 'other.ts': 'one\n' })
    space.sh(`git ${FILES} submodule add -q ${library.path} lib; git commit -qm Library`)
    return { ...space, library }
  }

  test('a pull and then an update change nothing', async () => {
    const { feature, repository, library } = await withLibrary()
    const upstream = repository.copy('clone', '-q', repository.path)
    library.commit({ 'lib.ts': 'two\n' })
    shell(upstream, `git ${FILES} submodule update -q --init --remote; git commit -qam Newer`)
    const { call, reported, endTurn } = await feature()
    await call(`git pull -q --no-recurse-submodules ${upstream.path} main`)
    await call(`git ${FILES} submodule update -q`)
    await endTurn()
    expect(await reported()).toEqual([])
  })

  test('an approved edit inside it completes the Act, and any other is drift', async () => {
    const { feature, agent, check } = await withLibrary()
    const { id, call, reported } = await feature(['lib/lib.ts'])
    await call('echo two >> lib/lib.ts', { paths: ['lib/lib.ts'] })
    await call('echo two >> lib/other.ts')
    await call('git -C lib checkout -q other.ts; git -C lib commit -qam Two; git commit -qam Two')
    expect((await reported()).slice(0, 3)).toEqual([
      'permitted lib/lib.ts',
      'drift lib/other.ts',
      'permitted lib',
    ])
    expect((await agent('reportResult', { id, status: 'completed' })).phase).toBe('plan')
    expect((await check()).lines).toEqual(['approved lib'])
  })
})
