// What the hook finds in a real repository decides whether a command may run. No command here is run.
import { randomUUID } from 'node:crypto'
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { connectedConversation, servedProject } from '../support/hook'
import { scratchFolder } from '../support/scratch'
import { writeFiles } from '../support/workstation'

const project = await servedProject()

/** A conversation in Act, in a repository that has these files committed besides src/a.ts and src/b.ts. */
async function acting(scope = ['src/a.ts'], committed = {}) {
  const session = connectedConversation(project)
  writeFiles(session.root, committed)
  session.git('add', '--all')
  session.git('commit', '--quiet', '--allow-empty', '--message', 'More')
  await session.approve(scope)

  /** The refusal's code, or else `allow`. A call that is allowed does what `effect` does, and ends. */
  async function call(tool_name: string, tool_input: object, effect = {}, origin = {}) {
    const fields = { tool_name, tool_input, tool_use_id: randomUUID(), ...origin }
    const { refusal } = await session.send('PreToolUse', fields)
    if (refusal) return (await session.tape()).at(-1).details.code ?? refusal
    writeFiles(session.root, effect)
    await session.send('PostToolUse', fields)
    return 'allow'
  }
  const run = (command: string, effect = {}) => call('Bash', { command }, effect)
  return {
    ...session,
    run,
    save: (path: string, content = 'x\n') => call('Write', { file_path: path, content }, { [path]: content }),
    edit: (files: Record<string, string>) => writeFiles(session.root, files),
    async expectAll(expected: string, commands: string[]) {
      for (const command of commands) expect(await run(command), command).toBe(expected)
    },
  }
}

describe('pushing', () => {
  it('knows the default branch of the remote, and where a plain push would land', async () => {
    const { git, expectAll } = await acting()
    const remote = scratchFolder()
    git('init', '--quiet', '--bare', remote)
    git('remote', 'add', 'origin', remote)
    git('push', '--quiet', 'origin', 'main', 'main:develop')
    git('remote', 'set-head', 'origin', 'develop')
    await expectAll('needs_approval', ['git push', 'git push origin HEAD:develop', 'git branch -D develop'])
    await expectAll('allow', ['git switch -c fix && git push -u origin HEAD'])

    git('switch', '--quiet', '--create', 'fix', '--track', 'origin/develop')
    await expectAll('allow', ['git push -u origin fix', 'git push --force-with-lease'])
    git('config', 'push.default', 'upstream')
    await expectAll('needs_approval', ['git push', 'git push origin fix'])
    git('config', 'push.default', 'matching')
    await expectAll('needs_approval', ['git push origin'])
    git('config', 'push.default', 'current')
    git('config', 'remote.origin.push', 'HEAD:refs/heads/main')
    await expectAll('needs_approval', ['git push'])
  })
})

describe('discarding', () => {
  const DISCARDS = [
    'git restore src/b.ts',
    'git checkout src',
    'cd src && git checkout -- .',
    'git reset --hard',
    'git checkout -f main',
    'git rm -f src/b.ts',
    'git stash && git stash drop',
    "find src -name '*.ts' -delete",
    'git diff --name-only | xargs rm',
  ]

  it('passes until it would take an edit outside the scope with it', async () => {
    const { save, edit, shell, expectAll } = await acting()
    await save('src/a.ts')
    await expectAll('allow', [...DISCARDS, 'git clean -fd'])

    edit({ 'src/b.ts': 'the user was here\n' })
    await expectAll('needs_approval', DISCARDS)
    expect((await shell('git reset --hard')).refusal).toMatch(/: src\/b\.ts\..*request_command/)
    await expectAll('allow', [
      'git restore src/a.ts',
      'git clean -fd',
      'git checkout main',
      "find . -name '*.orig' -delete",
    ])
  })

  it('tells untracked, staged and ignored work apart', async () => {
    const { git, edit, expectAll } = await acting(['src/a.ts'], { '.gitignore': 'dist/\n.env\n' })
    edit({ 'dist/a.js': '', 'src/b.ts': 'staged\n' })
    git('add', 'src/b.ts')
    await expectAll('allow', ['git restore .', 'git clean -fdx'])
    await expectAll('needs_approval', ['git restore --staged --worktree .', 'git checkout HEAD -- .'])

    git('commit', '--quiet', '--message', 'Keep')
    edit({ 'notes/today.md': 'mine\n' })
    await expectAll('allow', [
      'git reset --hard',
      'git clean -f',
      'git clean -fd src',
      'git clean -fd -e notes',
      'git clean -fdX',
    ])
    await expectAll('needs_approval', ['git clean -fd', 'git add -A && git reset --hard', 'npx rimraf notes'])

    edit({ '.env': 'A=1\n' })
    await expectAll('needs_approval', ['git clean -fdX', "find . -name '.env*' -delete"])
    await expectAll('allow', ['git clean -fdX -- dist', 'git clean -fx -e .env'])
  })

  it('drops a stash only when its work is back, or is in the scope', async () => {
    const { git, edit, expectAll } = await acting()
    edit({ 'src/b.ts': 'the user was here\n' })
    git('stash', '--quiet')
    await expectAll('needs_approval', ['git stash drop', 'git stash clear'])
    git('stash', 'apply', '--quiet')
    await expectAll('allow', ['git stash drop'])
  })

  it('lets the agent undo its drift, unless the file held someone’s edit before', async () => {
    const { run, edit } = await acting(['src/a.ts'], { 'src/c.ts': 'c\n' })
    edit({ 'src/c.ts': 'the user was here\n' })
    await run('npm run format', {
      'src/b.ts': 'formatted\n',
      'src/c.ts': 'the user was here;\n',
      'stray.txt': '',
    })
    expect(await run('git restore src/b.ts && git clean -f stray.txt')).toBe('allow')
    expect(await run('git restore src/c.ts')).toBe('needs_approval')
  })

  it('keeps another run’s uncommitted work, even in a file that both Acts cover', async () => {
    const { save, run, approve, origin, git } = await acting()
    await save('src/a.ts', 'by the first run\n')
    origin.session_id = randomUUID()
    await approve(['src/a.ts'])
    expect(await run('git restore src/a.ts')).toBe('needs_approval')
    await save('src/a.ts', 'by the first run\nand the second\n')
    expect(await run('git reset --hard')).toBe('needs_approval')

    git('commit', '--quiet', '--all', '--message', 'Both')
    await save('src/a.ts', 'by the second run alone\n')
    expect(await run('git restore src/a.ts')).toBe('allow')
  })

  it('looks in the work tree or repository that the command names', async () => {
    const { git, root, home, expectAll } = await acting(['src/a.ts'], { '.gitignore': '.worktrees/\n' })
    git('worktree', 'add', '--quiet', '.worktrees/other')
    git('clone', '--quiet', root, join(home, 'elsewhere'))
    const commands = ['git worktree remove --force .worktrees/other', 'git -C ~/elsewhere reset --hard']
    await expectAll('allow', commands)
    writeFiles(root, { '.worktrees/other/src/b.ts': 'mine\n' })
    writeFiles(home, { 'elsewhere/src/a.ts': 'mine\n' })
    await expectAll('needs_approval', commands)

    symlinkSync(join(home, 'elsewhere'), join(root, 'link'))
    await expectAll('needs_approval', ["find link/ -name '*.pyc' -delete"])
  })
})

describe('ignored files', () => {
  it.each(['node_modules/\r\n\r\n*.log\r\n', 'node_modules/\n   \n*.log\n'])(
    'are not opened up by %j',
    async (rules) => {
      const { save, expectAll } = await acting(['src/a.ts'], { '.gitignore': rules })
      expect(await save('.github/workflows/deploy.yml')).toBe('scope_violation')
      await expectAll('scope_violation', ['mkdir docs', 'cp -r src lib'])
      await expectAll('allow', ['npm test > test.log', 'mkdir node_modules', 'rm -rf node_modules'])
    },
  )

  it('do not include a file that has the name of an ignored folder', async () => {
    const { save, expectAll } = await acting(['src/a.ts'], { '.gitignore': 'build/\n' })
    expect(await save('scripts/build')).toBe('scope_violation')
    await expectAll('scope_violation', ['cp src/a.ts build'])
    await expectAll('allow', ['mkdir -p build/x', 'cp -r src build'])
  })

  it('are kept when they are a person’s, unless the scope names them', async () => {
    const rules = '.env*\n*.sqlite3\ntmp/\ndist/\n*.log\n'
    const { save, edit, expectAll } = await acting(['src/a.ts', '.env.test'], {
      '.gitignore': rules,
      'bin/run': '',
    })
    const mine = [
      '.env',
      '.env.test',
      'orders.sqlite3',
      'bin/a.sqlite3',
      'tmp/b.ts',
      'dist/a.js',
      'dist/.env',
      'a.log',
    ]
    edit(Object.fromEntries(mine.map((path) => [path, 'mine\n'])))
    expect(await save('.env')).toBe('scope_violation')
    await expectAll('scope_violation', [
      'rm orders.sqlite3',
      'rm *.sqlite3',
      'rm bin/a.sqlite3',
      'echo A=1 >> .env',
      'mv .env dist/',
      'cp src/a.ts .env',
      'cp src/*.ts tmp/',
      'rm -rf tmp',
      'echo > dist/.env',
    ])
    await expectAll('allow', [
      'rm -rf dist a.log .env.test',
      'touch tmp/new.txt .env.local',
      'cp src/a* tmp/',
    ])
  })

  it('stay free when the run made them, until a person changes them', async () => {
    const { save, run, edit, expectAll } = await acting(['src/a.ts'], {
      '.gitignore': '.env\n*.sqlite3\nscratch/\n',
    })
    expect(await save('.env')).toBe('allow')
    await run('npm test', { 'test.sqlite3': 'x', 'scratch/one/a.txt': 'x' })
    await expectAll('allow', ['rm test.sqlite3', 'rm -rf scratch', 'echo B=2 >> .env', 'git clean -fdx'])

    edit({ '.env': 'KEY=mine\n', 'scratch/mine.txt': 'x' })
    await expectAll('scope_violation', ['rm .env', 'rm -rf scratch'])
  })

  it('never include another work tree', async () => {
    const { git, root, run } = await acting(['.worktrees/', 'dist/'], {
      '.gitignore': '.worktrees/\ndist/\n',
    })
    git('worktree', 'add', '--quiet', '.worktrees/other')
    git('worktree', 'add', '--quiet', 'dist/pages')
    expect([await run('rm -rf .worktrees'), await run('rm -rf dist')]).toEqual([
      'protected_path',
      'protected_path',
    ])
    rmSync(join(root, 'dist'), { recursive: true })
    mkdirSync(join(root, 'dist'))
    expect(await run('rm -rf dist')).toBe('allow')
  })
})

it('an Act still runs tests, builds, installs and formatters with no request, beside a person’s edit', async () => {
  const { edit, expectAll } = await acting()
  edit({ 'src/b.ts': 'the user was here\n', 'notes.md': 'mine\n' })
  await expectAll('allow', [
    'npm ci && npm test',
    'rm -rf dist && npm run build',
    'pip install -e . && pytest -q',
    'npx prettier --write src/a.ts',
    'cargo fmt && cargo clean && cargo build --release',
    'git add src/a.ts && git commit -m Fix',
  ])
})
