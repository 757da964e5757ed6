import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { beforeAll, describe, expect, it } from 'vitest'
import { scratchRepository } from '../support/accounts'
import { commandIn, conversationAt, USER_HOOKS } from '../support/installed-hooks'
import { planText } from '../support/plans'
import { runHook, runIdIn } from '../support/run-hook'
import { startTeam, Workstation, writeFiles } from '../support/workstation'

const team = await startTeam()
const runCount = async () => (await team.person.listRuns({ all: true })).runs.length

async function approve(id: string, files: string[]) {
  const { revision } = await team.agent.submitPlan({ id, markdown: planText({ files }) })
  await team.person.act({ id, revision })
}

/** Connects a second repository beside the station's own. */
async function addRepository(station: Workstation, name: string) {
  const root = join(station.folder, name)
  renameSync(scratchRepository({ 'src/a.ts': 'a\n' }).path, root)
  await station.connect('claude-code', [], root)
  return root
}

describe('a conversation outside every gated repository', () => {
  const station = new Workstation(team)
  const outside = conversationAt(station, station.folder)
  beforeAll(async () => {
    await addRepository(station, 'shop')
    writeFiles(station.folder, { 'notes/a.txt': 'a\n' })
    symlinkSync('shop/src', join(station.folder, 'shortcut'))
    expect((await outside.start()).output).toEqual({})
  })

  it('is left alone, starts no run and sends nothing, until it writes into one', async () => {
    const before = await runCount()
    const passing = await Promise.all([
      outside.send('UserPromptSubmit', { prompt: 'A private question' }),
      outside.write('notes/b.txt'),
      outside.tool('Read', { file_path: 'shop/src/a.ts' }),
      outside.tool('mcp__tracker__close_ticket', { id: 1 }),
      outside.tool('PowerShell', { command: 'Remove-Item notes' }),
      outside.tool('Write', { unreadable: true }),
      outside.send('Stop'),
      ...[
        'cat shop/src/a.ts | python3 count.py > notes/count.txt',
        'cp -r shop/src notes/',
        'cd shop && git log --oneline',
        'git clone shop copy',
        'git commit -m "As in shop/src/a.ts"',
        'node shop/tools/report.js notes',
        'rm -rf notes && npm publish',
        'ssh -i key host df -h /',
        'docker run -w / image make',
        `git commit -m "$(cat <<'END'\nAs in shop/src/a.ts\nEND\n)"`,
        'for file in shop/src/*.ts; do cp $file notes/; done',
        'find notes -name "*.txt" -exec sed -i s/a/b/ {} +',
      ].map((command) => outside.shell(command)),
    ])
    expect(passing.map(({ code, output }) => ({ code, output }))).toEqual(
      passing.map(() => ({ code: 0, output: {} })),
    )
    expect(await runCount()).toBe(before)
  })

  it.each([
    'echo x > shop/src/a.ts',
    'sed -i s/a/b/ sh*/src/*.ts',
    'echo x > shortcut/new.ts',
    'cd shop && npm install',
    'git -C shop commit -am change',
    'git --git-dir=shop/.git reset --hard',
    'npm --prefix shop install',
    'npx prettier --write .',
    'npx eslint --fix shop/src',
    `python3 -c "open('shop/src/a.ts', 'w')"`,
    'for file in $(ls shop/src); do rm "shop/src/$file"; done',
    'find . -name "*.ts" -delete',
    'grep -rl a shop | xargs sed -i s/a/b/',
    'find . -name "*.ts" -exec sed -i s/a/b/ {} +',
    'rg -l a shop | xargs perl -pi -e s/a/b/',
    'for folder in */; do (cd "$folder" && git pull); done',
    'black .',
    'git clone https://example.com/a.git shop/vendor',
    'mv shop old-shop',
    'rm -rf "$PWD"',
  ])('is gated when it runs %s', async (command) => {
    expect((await outside.shell(command)).refusal).toContain('which Actgate gates in a run of its own')
  })

  it('is gated for a file tool, a link, a folder of its own and another server’s tool', async () => {
    const refused = await Promise.all([
      outside.write('shop/new/folder/a.ts'),
      outside.write('shortcut/new/a.ts'),
      outside.tool('PowerShell', { command: 'Set-Content shop\\src\\a.ts x' }),
      outside.shell('make', { cwd: join(station.folder, 'shop/src') }),
      outside.tool('mcp__files__write_file', { path: 'shop/src/a.ts' }),
    ])
    for (const { refusal } of refused) expect(refusal).toContain('in a run of its own')
  })

  it('gets a run there, which an Act opens and a stop closes again', async () => {
    const { start, write, tool, send } = conversationAt(station, station.folder)
    await start()
    const id = runIdIn((await write('shop/src/a.ts')).refusal)
    expect((await tool('mcp__actgate__submit_plan', {})).input).toEqual({ run_id: id })
    await approve(id, ['src/a.ts'])
    expect((await write('shop/src/a.ts')).refusal).toBeUndefined()
    expect((await write('shop/src/b.ts')).refusal).toContain('request_files')
    expect((await write('notes/c.txt')).output).toEqual({})
    await send('UserPromptSubmit', { prompt: 'stop' })
    expect((await write('shop/src/a.ts')).refusal).toContain('Plan')
  })
})

it('gives each of two repositories its own run, so that an Act in one opens nothing in the other', async () => {
  const station = new Workstation(team)
  await station.connect('claude-code')
  const other = await addRepository(station, 'shop')
  const { start, write, shell, tool } = conversationAt(station)
  const home = runIdIn((await start()).context)
  await approve(home, ['src/a.ts'])

  const visit = runIdIn((await write(join(other, 'src/a.ts'))).refusal)
  expect(visit).not.toBe(home)
  expect((await shell('cd ../shop && make')).refusal).toContain(visit)
  expect((await shell('make && cp out ../shop/src/a.ts')).refusal).toContain('several repositories')
  expect((await shell('node build.js ../shop/src')).refusal).toBeUndefined()
  expect((await tool('mcp__actgate__get_status', {})).input.run_id).toBe(home)
  expect((await tool('mcp__actgate__get_status', { run_id: visit })).input.run_id).toBe(visit)
  expect((await tool('mcp__actgate__get_status', { run_id: 'run_of_someone_else' })).input.run_id).toBe(home)
})

it('finds a connected repository whose path starts like its own, or lies inside it', async () => {
  const station = new Workstation(team)
  const home = await addRepository(station, 'shop')
  const [beside, nested] = [
    await addRepository(station, 'shop-api'),
    await addRepository(station, 'shop/vendor'),
  ]
  const { shell } = conversationAt(station, home)
  expect((await shell(`cd ${beside} && make`)).refusal).toContain(`the repository at ${beside},`)
  expect((await shell('echo x > vendor/src/a.ts')).refusal).toContain(`the repository at ${nested},`)
})

describe('a repository', () => {
  it('stays gated for a client that was connected elsewhere, when its own is disconnected', async () => {
    const station = new Workstation(team)
    await station.connect('codex')
    const cwd = await addRepository(station, 'shop')
    await station.actgate(['disconnect', 'claude-code'], { cwd })
    expect((await conversationAt(station, cwd).shell('touch a')).refusal).toBeUndefined()
    expect((await conversationAt(station, cwd, 'codex').shell('touch a')).refusal).toContain('Plan')
  })

  it('stays gated when it is renamed or copied, and its old path does not', async () => {
    const station = new Workstation(team)
    await station.connect('codex')
    const [renamed, copy] = [join(station.folder, 'renamed'), join(station.folder, 'copy')]
    renameSync(station.root, renamed)
    cpSync(renamed, copy, { recursive: true })
    renameSync(scratchRepository().path, station.root)
    const touch = async (cwd: string) =>
      (await conversationAt(station, cwd, 'codex').shell('touch a')).refusal
    expect(await touch(station.root)).toBeUndefined()
    for (const folder of [renamed, copy]) expect(await touch(folder)).toContain('Plan')

    await station.actgate(['disconnect', 'codex'], { cwd: copy })
    expect(await touch(copy)).toBeUndefined()
    expect(await touch(renamed)).toContain('Plan')
  })

  it('stays gated for a conversation in which a script removed its marker', async () => {
    const station = new Workstation(team)
    await station.connect('claude-code')
    const { start, write } = conversationAt(station)
    await start()
    rmSync(join(station.root, '.git/actgate-connection'))
    expect((await write('a.txt')).refusal).toContain('Plan')
    expect((await conversationAt(station).write('a.txt')).refusal).toContain('Plan')
  })

  it('lets go of a conversation that is resumed somewhere else', async () => {
    const station = new Workstation(team)
    await station.connect('claude-code')
    const cwd = join(station.folder, 'elsewhere')
    mkdirSync(cwd)
    const { start, write } = conversationAt(station)
    await start()
    expect((await write('a.txt', { cwd })).refusal).toContain('Plan')
    await start('resume', { cwd })
    expect((await write('a.txt', { cwd })).output).toEqual({})
    expect((await write(`../${basename(station.root)}/a.txt`, { cwd })).refusal).toContain('Plan')
  })
})

it('decides each call once when the repository’s settings hold the hook too', async () => {
  const station = new Workstation(team)
  await station.connect('claude-code', ['--shared'])
  const files = [station.home, station.root].map((folder) => station.read(USER_HOOKS['claude-code'], folder))
  const both = (hook_event_name: string, fields: object) => {
    const payload = { session_id: 'twice', cwd: station.root, hook_event_name, ...fields }
    return Promise.all(
      files.map((file) => runHook(commandIn(file, hook_event_name), payload, station.root, station.env)),
    )
  }
  const started = await both('SessionStart', { source: 'startup' })
  expect(started.filter(({ context }) => context)).toHaveLength(1)
  await both('UserPromptSubmit', { prompt: 'Add a file', prompt_id: '1' })
  for (const tool_use_id of ['1', '2']) {
    const replies = await both('PreToolUse', {
      tool_name: 'Write',
      tool_input: { file_path: 'a' },
      tool_use_id,
    })
    expect(replies.filter(({ refusal }) => refusal)).toHaveLength(1)
  }
  const { events } = await team.person.getTape({ id: runIdIn(started.map(({ context }) => context).join()) })
  expect(events.map(({ event_type }) => event_type).filter((type) => /denied|message/.test(type))).toEqual([
    'message_received',
    'phase_diff_denied',
    'phase_diff_denied',
  ])
})
