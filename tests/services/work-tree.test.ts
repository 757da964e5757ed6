import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { createRepository, ScratchRepository } from '../support/git'
import { scratchFolder } from '../support/scratch'
import { session, shell } from './support/checkout'
import { workspace } from './support/workspace'

const space = await workspace({ withRepository: false })

/** A clone whose `main` is behind: upstream has since changed the top of `long.txt` and added `theirs.txt`. */
function clone() {
  const upstream = createRepository({
    'src/a.ts': 'a\n',
    'src/b.ts': 'b\n',
    'long.txt': '1\n2\n3\n4\n5\n6\n7\n8\n9\n',
    '.gitignore': 'build/\n.claude/\n',
  })
  const repository = upstream.copy('clone', '--quiet', upstream.path)
  upstream.commit({ 'long.txt': 'one\n2\n3\n4\n5\n6\n7\n8\n9\n', 'theirs.txt': 'theirs\n' })
  return repository
}

async function watching(repository: ScratchRepository) {
  const id = await space.acting({ files: ['src/a.ts'] })
  const stored = (path: string) => database().changeFile.findFirst({ where: { path, change: { runId: id } } })
  return { ...(await session(space, id, { repository })), stored }
}

const EDIT_END = 'echo ten >> long.txt'
const EDIT_TOP = 'echo mine > long.txt'
const COMMIT = 'git commit -qam Mine'
const FEATURE = 'git checkout -qb feature; echo f > feature.txt; git add .; git commit -qm Feature'

describe('what git brings in does not count', () => {
  test.each<[name: string, before: string, ...calls: string[]]>([
    ['a pull', 'true', 'git pull -q'],
    ['a merge', `${EDIT_END}; ${COMMIT}`, 'git pull -q --no-rebase --no-edit'],
    ['a merge in two steps', `${EDIT_END}; ${COMMIT}`, 'git pull -q --no-rebase --no-commit', COMMIT],
    ['a squash merge', `${FEATURE}; git checkout -q main`, 'git merge -q --squash feature', COMMIT],
    ['a merge that is aborted', `${EDIT_TOP}; ${COMMIT}`, '! git pull -q --no-rebase', 'git merge --abort'],
    ['a rebase', `${FEATURE}; ${EDIT_END}; ${COMMIT}`, 'git fetch -q; git rebase -q origin/main'],
    ['a rebase that is aborted', `${EDIT_TOP}; ${COMMIT}`, '! git pull -q --rebase', 'git rebase --abort'],
    ['a rebase that stashes an edit', EDIT_END, 'git pull -q --rebase --autostash'],
    ["a commit of the person's edit, then a rebase", EDIT_END, `${COMMIT}; git pull -q --rebase`],
    ['a stash and a pop', `${EDIT_END}; echo n > new.txt`, 'git stash -qu', 'git stash pop -q'],
    ['a stash, a pull and a pop', EDIT_END, 'git stash -q', 'git pull -q', 'git stash pop -q'],
    ['the same in one call', EDIT_END, 'git stash -q; git pull -q; git stash pop -q'],
    ['a pop that conflicts', EDIT_TOP, 'git stash -q; git pull -q', '! git stash pop -q'],
    [
      'a pop that is aborted',
      EDIT_TOP,
      'git stash -q; git pull -q',
      '! git stash pop -q',
      'git reset -q --merge',
    ],
    ['a change of branch', `${FEATURE}; ${EDIT_END}`, 'git checkout -q main', 'git switch -q feature'],
    [
      'a visit to another branch, to squash what it has pushed',
      `${FEATURE}; git push -qu origin feature; git checkout -q main`,
      'git checkout -q feature; git reset -q --soft main; git commit -qm One; git checkout -q main',
    ],
    [
      "the person's edit, committed on another branch",
      EDIT_END,
      `git checkout -qb x; ${COMMIT}; git checkout -q main`,
    ],
    ['a commit that is taken back', 'true', `${EDIT_END}; ${COMMIT}; git reset -q --hard HEAD~`],
    ['a reset to the remote', 'true', 'git fetch -q; git reset -q --hard origin/main'],
    [
      'a pull with no reflog',
      'git config core.logAllRefUpdates false; rm -r .git/logs; git fetch -q',
      'git checkout -q origin/main',
    ],
    ['tracking a branch', 'true', 'git checkout -qb x origin/main; git push -qu origin HEAD:x'],
    ['ignored files', 'true', 'mkdir build; echo 1 > build/out.js'],
    [
      "a client saving the person's consent",
      'mkdir .claude',
      `echo '{"permissions":{}}' > .claude/settings.local.json`,
    ],
  ])('%s', async (name, before, ...calls) => {
    const repository = clone()
    shell(repository, before)
    // Without a reflog, a commit is dated by the second.
    if (name.includes('no reflog')) await new Promise((resolve) => setTimeout(resolve, 1000))
    const { call, reported, endTurn } = await watching(repository)
    for (const script of calls) await call(script)
    await endTurn()
    expect(await reported()).toEqual([])
  })
})

describe('what a call does itself counts', () => {
  test.each<[name: string, before: string, script: string, paths: string[]]>([
    ['an edit after a pull', 'true', 'git pull -q; echo x >> theirs.txt', ['theirs.txt']],
    ['a commit before a rebase', 'true', `${EDIT_END}; ${COMMIT}; git pull -q --rebase`, ['long.txt']],
    ['a commit on a branch that it then leaves', 'true', `${FEATURE}; git checkout -q main`, ['feature.txt']],
    ['a commit that is pushed', 'true', `${FEATURE}; git push -qu origin feature`, ['feature.txt']],
    [
      'a commit with no reflog',
      'git config core.logAllRefUpdates false; rm -r .git/logs',
      FEATURE,
      ['feature.txt'],
    ],
    [
      'an edit inside a merge commit',
      `${FEATURE}; git fetch -q`,
      `git merge -q --no-commit origin/main; echo x > src/b.ts; ${COMMIT}`,
      ['src/b.ts'],
    ],
    [
      'a forced change of branch that loses an edit',
      `${EDIT_END}; git fetch -q`,
      'git checkout -qf origin/main',
      ['long.txt'],
    ],
    ['a reset that loses a commit', `${EDIT_END}; ${COMMIT}`, 'git reset -q --hard HEAD~', ['long.txt']],
    [
      'the same, onto newer commits',
      `${FEATURE}; git fetch -q`,
      'git reset -q --hard origin/main',
      ['feature.txt'],
    ],
    ['a stash that is dropped', EDIT_END, 'git stash -q; git stash drop -q', ['long.txt']],
    ['a rename', 'true', 'git mv src/b.ts src/c.ts', ['src/b.ts', 'src/c.ts']],
    ['a change of mode', 'true', 'chmod +x src/b.ts', ['src/b.ts']],
    [
      'a file that becomes a folder',
      'true',
      'rm long.txt; mkdir long.txt; echo 1 > long.txt/in',
      ['long.txt', 'long.txt/in'],
    ],
    ['odd names', 'true', `echo 1 > ' a "b"\n:中*'; echo 2 > ./-f`, [' a "b"\n:中*', '-f']],
    [
      'an edit that keeps size and time',
      'true',
      'cp -p src/b.ts .git/x; echo c > src/b.ts; touch -r .git/x src/b.ts',
      ['src/b.ts'],
    ],
    [
      'a change to what is ignored, and only that',
      'mkdir build; echo 1 > build/old; echo 1 > n.log; sleep 0.05',
      'echo "*.log" > .gitignore',
      ['.gitignore'],
    ],
    ['git settings', 'true', 'git config core.hooksPath elsewhere', ['.git/config']],
    ['a git hook', 'true', 'mkdir -p .git/hooks; echo exit > .git/hooks/pre-push', ['.git/hooks/pre-push']],
    [
      'ignored hook configuration',
      `mkdir .claude; echo '{"hooks":{}}' > .claude/settings.local.json`,
      'rm -r .claude',
      ['.claude/settings.local.json'],
    ],
  ])('%s', async (_name, before, script, paths) => {
    const repository = clone()
    shell(repository, before)
    const { call, reported } = await watching(repository)
    await call(script)
    expect(await reported()).toEqual(paths.map((path) => `drift ${path}`))
  })
})

describe('content is named as a commit will store it', () => {
  test.each(['sha1', 'sha256'] as const)(
    'with line endings, filters, links and large files (%s)',
    async (objectFormat) => {
      const repository = createRepository({ 'old-crlf.txt': 'a\r\n' }, { objectFormat })
      repository.git('config', 'filter.upper.clean', 'tr a-z A-Z')
      repository.commit({ '.gitattributes': '* text=auto\n*.up filter=upper\n' })
      const { begin, stored } = await watching(repository)
      const files = {
        'old-crlf.txt': 'a\r\nb\r\n',
        'new-crlf.txt': 'c\r\n',
        'secret.up': 'plain\n',
        link: { link: '../outside' },
        'run.sh': { executable: 'exit\n' },
        'image.bin': Buffer.from([0, 1, 2]),
        'huge.txt': 'a line of text\n'.repeat(400_000),
      }
      const end = await begin()
      repository.write(files)
      await end()
      repository.commit({})

      for (const path of Object.keys(files)) {
        const file = await stored(path)
        expect(repository.git('ls-tree', 'HEAD', path)).toBe(
          `${file?.newMode} blob ${file?.newBlob}\t${path}`,
        )
      }
      expect((await stored('new-crlf.txt'))?.patch).toMatch(/\+c\n$/)
      expect((await stored('link'))?.patch).toContain('+../outside')
      expect(await stored('image.bin')).toMatchObject({ binary: true, patch: null })
      expect([(await stored('secret.up'))?.patch, (await stored('huge.txt'))?.patch]).toEqual([null, null])
    },
  )
})

test("a diff starts from the person's uncommitted content", async () => {
  const repository = clone()
  repository.write({ 'src/a.ts': 'a\nmine\n' })
  const { call, stored } = await watching(repository)
  await call('echo agent >> src/a.ts')
  expect((await stored('src/a.ts'))?.patch).toContain(' a\n mine\n+agent\n')
})

test('the repository is left byte for byte as it was, and a locked index is no obstacle', async () => {
  const repository = clone()
  const { begin, endTurn, reported } = await watching(repository)
  const end = await begin()
  repository.write({ 'src/a.ts': 'new\n', 'new.txt': 'new\n' })
  utimesSync(join(repository.path, 'src/b.ts'), 1, 1)
  const before = repository.snapshot()
  await end()
  expect(repository.snapshot()).toEqual(before)

  repository.write({ '.git/index.lock': '', 'src/b.ts': 'saved\n' })
  await endTurn()
  expect(await reported()).toEqual(['drift new.txt', 'permitted src/a.ts', 'unattributed src/b.ts'])
})

test('a repository with no commit is watched through its first', async () => {
  const { call, reported } = await watching(createRepository(null))
  await call('mkdir src; echo 1 > src/a.ts')
  await call('echo 2 > first.txt; git add .; git commit -qm First')
  expect(await reported()).toEqual(['permitted src/a.ts', 'drift first.txt'])
})

test('a linked worktree has its own root, and is no part of the tree that holds it', async () => {
  const repository = clone()
  const outer = await watching(repository)
  await outer.call('git worktree add -q inner')
  const inner = await watching(new ScratchRepository(join(repository.path, 'inner')))
  await inner.call(`echo 1 > src/a.ts; echo 2 > src/b.ts; ${COMMIT}`)
  await outer.endTurn()
  expect(await inner.reported()).toEqual(['drift src/b.ts', 'permitted src/a.ts'])
  expect(await outer.reported()).toEqual([])
})

test('outside a repository nothing is watched', async () => {
  const { call, reported } = await watching(new ScratchRepository(scratchFolder()))
  expect(await call('echo 1 > file')).toBeNull()
  expect(await reported()).toEqual([])
})
