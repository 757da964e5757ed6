// What an agent in Plan sees when it runs a command.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { servedProject } from '../support/hook'
import { scratchFolder } from '../support/scratch'
import { snapshotOf } from '../support/snapshot'
import { writeFiles } from '../support/workstation'
import { planning, script } from './support'

const project = await servedProject()
const isRunning = (word: string) => execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' }).includes(word)

test('a failing test gives its output and exit code, and is no violation', async () => {
  const { root, sandboxed, tape, runId } = await planning(project)
  writeFiles(root, {
    'a.test.js': "require('node:test')('adds', () => require('node:assert').equal(1 + 1, 3))",
  })
  const { code, stdout, stderr } = await sandboxed('node --test')
  expect([code, stdout]).toEqual([1, expect.stringContaining('2 == 3')])
  expect(stderr.trim()).toBe(
    '[Actgate] This ran in a sandbox with no network. If it needs one, ask with request_command.',
  )
  expect((await tape()).at(-1)).toMatchObject({
    event_type: 'command_sandboxed',
    details: { command: 'node --test' },
  })
  const { violations } = await project.reviewer.get('/violations')
  expect(violations.filter(({ run_id }) => run_id === runId())).toEqual([])
})

test('writes succeed and are thrown away, and the agent hears which files of the project they were', async () => {
  const { root, home, sandboxed } = await planning(project)
  const elsewhere = scratchFolder()
  const before = snapshotOf(root, elsewhere)
  const paths = ['src/a.ts', 'new.txt', '.git/config', `${home}/.profile`, `${elsewhere}/cache`]
  const { code, stdout, stderr } = await sandboxed(
    script(`for (const path of ${JSON.stringify(paths)}) fs.writeFileSync(path, 'x'), console.log(fs.readFileSync(path, 'utf8'))
      fs.rmSync('src/b.ts'); fs.mkdirSync('dist'); fs.writeFileSync('dist/a.js', '')`),
  )
  expect([code, stdout]).toEqual([0, 'x\n'.repeat(5)])
  expect(stderr.trim()).toBe(
    '[Actgate] This ran in a sandbox. It would have changed new.txt, src/a.ts, src/b.ts, and nothing was kept.',
  )
  expect(snapshotOf(root, elsewhere)).toEqual(before)
  expect(existsSync(`${home}/.profile`)).toBe(false)
})

test('says nothing when nothing would have changed, and keeps the rest of the machine read-only', async () => {
  const { sandboxed } = await planning(project)
  const tries = `for (const path of ['/actgate-probe', '/etc/actgate-probe', '/usr/actgate-probe', '/var/actgate-probe'])
    try { fs.writeFileSync(path, '') } catch (error) { console.log(error.code) }`
  const { stdout, ...rest } = await sandboxed(script(tries))
  expect(stdout).toMatch(/^((EROFS|EACCES)\n){4}$/)
  expect(rest).toEqual({ code: 0, stderr: '' })
})

test('the scratch folder that the briefing names lasts, and so does output that is sent to the temporary folder', async () => {
  const { briefing, sandboxed } = await planning(project)
  const scratch = /need later go in (\S+)\./.exec(briefing)[1]
  await sandboxed(script(`fs.writeFileSync('${scratch}/note', 'kept')`))
  expect(readFileSync(`${scratch}/note`, 'utf8')).toBe('kept')

  const log = join(scratchFolder(), 'log')
  await sandboxed(`${script('console.log("one")')} > ${log}`)
  await sandboxed(`${script('console.error("two")')} 2>&1 | tee -a ${log}`)
  expect(readFileSync(log, 'utf8')).toBe('one\ntwo\n')
})

test('a delete in the temporary folder lasts only if it ran, and never takes a worktree', async () => {
  const { git, shell, sandboxed } = await planning(project)
  const [work, trees] = [scratchFolder(), scratchFolder()]
  writeFiles(work, { 'input.csv': 'kept' })
  await sandboxed(`${script('process.exit(1)')} > ${work}/log && rm -rf ${work}`)
  expect(readdirSync(work).sort()).toEqual(['input.csv', 'log'])
  await sandboxed(`${script('')} > ${work}/log && rm -rf ${work}`)
  expect(existsSync(work)).toBe(false)

  git('worktree', 'add', '--quiet', `${trees}/other`)
  const before = snapshotOf(trees)
  expect((await shell(`rm -rf ${trees}`)).refusal).toContain('Plan')
  await sandboxed(`mkdir -p ${trees} && ${script(`fs.writeFileSync('${trees}/other/src/a.ts', 'changed')`)}`)
  await sandboxed(`mkdir -p ${trees} && ${script(`fs.rmSync('${trees}', { recursive: true })`)}`)
  expect(snapshotOf(trees)).toEqual(before)
})

test('output under a computed name lasts, and the agent hears of other output and of background jobs that do not', async () => {
  const folder = scratchFolder()
  const { sandboxed } = await planning(project, { TMPDIR: folder })
  await sandboxed(`mkdir -m 700 ${folder}/own; node -p 1 > "$TMPDIR/log-$(echo a | rev)"`)
  expect(readFileSync(`${folder}/log-a`, 'utf8')).toBe('1\n')
  expect(statSync(`${folder}/own`).mode & 0o777).toBe(0o700)
  const { stderr } = await sandboxed(`${script('fs.writeFileSync(process.argv[1], "")')} $TMPDIR/report.xml`)
  expect(stderr).toContain(`did not keep ${folder}/report.xml. Only files in ${folder}/actgate-run_`)
  expect((await sandboxed('nohup node -p 1 >/dev/null &')).stderr).toContain('background ended')
})

test('what the user hides from commands in Claude Code’s own sandbox stays hidden', async () => {
  const { home, sandboxed } = await planning(project)
  const sandbox = { filesystem: { denyRead: ['~/keys', '~/diary.txt'] } }
  writeFiles(home, {
    '.claude/settings.json': { sandbox },
    'keys/a': 'one',
    'diary.txt': 'two',
    'open.txt': 'three',
  })
  expect((await sandboxed(`${script('')}; cat ~/keys/a ~/diary.txt ~/open.txt`)).stdout).toBe('three')
})

test('nothing is written through a link that leads out of the temporary folder', async () => {
  const { root, shell, write, sandboxed } = await planning(project)
  const folder = scratchFolder()
  symlinkSync(`${root}/src/a.ts`, `${folder}/link`)
  expect((await write(`${folder}/plain`)).refusal).toBeUndefined()
  expect((await write(`${folder}/link`)).refusal).toContain('Plan')
  expect((await shell(`node a.js > ${folder}/link`)).refusal).toContain('Plan')

  const makesLink = script(`fs.symlinkSync('${root}/src', '${folder}/new')`)
  await sandboxed(`${makesLink}; echo changed > ${folder}/new/a.ts`)
  expect(readFileSync(`${root}/src/a.ts`, 'utf8')).toBe('a\n')
})

test('the folder, the environment, the shell’s functions and the user’s tools are as they are outside', async () => {
  const { root, home, env, sandboxed } = await planning(project, { GREETING: "it's\nme" })
  writeFiles(home, { 'bin/own-tool': '#!/bin/sh\necho "$PWD $GREETING $(id -u)"\n' })
  execFileSync('chmod', ['+x', `${home}/bin/own-tool`])
  env.PATH = `${home}/bin:${env.PATH}`
  const { stdout } = await sandboxed('own-tool; greet', {
    cwd: `${root}/src`,
    before: 'greet() { echo hello; }\n',
  })
  expect(stdout).toBe(`${root}/src it's\nme ${process.getuid()}\nhello\n`)
})

test('git works in a linked worktree, and its repository stays as it was', async () => {
  const { root, git, sandboxed } = await planning(project)
  const tree = join(scratchFolder(), 'tree')
  git('worktree', 'add', '--quiet', tree)
  writeFileSync(
    `${tree}/commit.sh`,
    'git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m New; git log -1 --format=%s',
  )
  const before = snapshotOf(root, tree)
  expect((await sandboxed('sh commit.sh', { cwd: tree })).stdout).toBe('New\n')
  expect(snapshotOf(root, tree)).toEqual(before)
})

test.for(['SIGINT', 'SIGTERM', 'SIGKILL'])(
  'output streams, and %s ends the command and its children',
  async (signal) => {
    const { start } = await planning(project)
    const seconds = `9${process.pid}${signal.length}`
    const { child, output, ended } = await start(
      `${script('console.log("started")')}; setsid sleep ${seconds} & wait`,
    )
    await vi.waitFor(
      () => expect([output.stdout, isRunning(`\nsleep ${seconds}`)]).toEqual(['started\n', true]),
      20_000,
    )
    process.kill(-child.pid, signal)
    await ended
    await vi.waitFor(() => expect(isRunning(`sleep ${seconds}`)).toBe(false), 20_000)
  },
)

test('a server in the background answers on the sandbox’s own loopback, and does not outlive the command', async () => {
  const { sandboxed } = await planning(project)
  const word = `server-${process.pid}`
  const server = script(`http.createServer((_, response) => response.end('${word}')).listen(8080)`)
  const client = script(
    `(function ask() { fetch('http://127.0.0.1:8080').then((each) => each.text()).then(console.log, () => setTimeout(ask, 50)) })()`,
  )
  expect(await sandboxed(`${server} &\n${client}`)).toMatchObject({ code: 0, stdout: `${word}\n` })
  await vi.waitFor(() => expect(isRunning(word)).toBe(false), 20_000)
})

test('a command that the model copies from its rewritten form is judged as the plain one', async () => {
  const { shell, tape } = await planning(project)
  const { command } = await shell('make check')
  expect((await shell(command)).command).toMatch(/^[^\n]+; exit\nmake check$/)
  expect((await shell(command.replace('make check', 'rm src/a.ts'))).refusal).toContain('Plan')
  expect((await tape()).at(-2).details.command).toBe('make check')
})

test('during an Act, commands run as they are', async () => {
  const { approve, shell } = await planning(project)
  await approve()
  expect(await shell('make check')).toMatchObject({ command: undefined, refusal: undefined })
})
