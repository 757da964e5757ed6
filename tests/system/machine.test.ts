import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { digest } from '@/cli/connection/files'
import { createClient } from '@/sdk/client'
import { scratchRepository } from '../support/accounts'
import { commandIn, conversationAt } from '../support/installed-hooks'
import { runHook, runIdIn } from '../support/run-hook'
import { startTeam, Workstation, writeFiles } from '../support/workstation'

const team = await startTeam()
const { url } = team.server
const billing = await team.person.createProject({ name: 'billing' })

function repositoryNamed(station: Workstation, name: string, files?: Record<string, string>) {
  const root = join(station.folder, name)
  renameSync(scratchRepository(files).path, root)
  return root
}

async function signedIn() {
  const station = new Workstation(team)
  const words = ['connect', 'claude-code', '--url', url, '--project', 'sample']
  expect(await station.actgate(words, { env: { ACTGATE_TOKEN: team.personalToken } })).toMatchObject({
    code: 0,
  })
  return station
}

describe('one sign-in for a machine', () => {
  it('connects a further repository with no address, token or browser', async () => {
    const station = await signedIn()
    const byName = await station.actgate(['connect'], { cwd: repositoryNamed(station, 'Billing') })
    expect(byName).toMatchObject({ code: 0, stderr: '', data: { project: { name: 'billing' }, live: true } })
    const named = await station.actgate(['connect', '--project', 'sample'], {
      cwd: repositoryNamed(station, 'other'),
    })
    expect(named.data).toMatchObject({ project: { name: 'sample' }, live: true })
  })

  it('gates a fresh clone with no further step, until the machine’s token is revoked', async () => {
    const station = await signedIn()
    const [machine] = (await team.person.listTokens({})).tokens
    const clone = repositoryNamed(station, 'clone', {
      '.actgate.json': JSON.stringify({ url, project: billing.id }),
    })
    const { write } = conversationAt(station, clone)
    const run = await team.person.getRun({ id: runIdIn((await write('a.txt')).refusal) })
    expect(run.project.name).toBe('billing')

    // An old branch has no such file, and a commit cannot move the clone to another project.
    rmSync(join(clone, '.actgate.json'))
    expect((await conversationAt(station, clone).write('a.txt')).refusal).toContain('Plan')
    writeFiles(clone, { '.actgate.json': { url, project: 'sample' } })
    const { checks } = (await station.actgate(['doctor'], { cwd: clone })).data
    expect(checks.map(({ message }) => message).join()).toMatch(
      /for the project billing.*names another project/,
    )

    expect(machine.machine).toBe(true)
    await team.person.revokeToken({ id: machine.id })
    expect((await write('a.txt')).refusal).toContain('revoked')
  })

  it('gives further tokens only to a machine’s token, and none that can approve or give more', async () => {
    await expect(team.agent.connectProject({ project: 'billing' })).rejects.toMatchObject({
      code: 'forbidden',
    })
    const machine = await team.person.createToken({ project: 'sample', machine: true })
    const { token } = await createClient({ url, token: machine.token }).connectProject({ project: 'billing' })
    expect(await createClient({ url, token }).getCaller()).toMatchObject({
      type: 'agent',
      project: { name: 'billing' },
      machine: false,
      terminal_act: false,
    })
    for (const wrong of [{}, { project: 'sample', modes: ['implementation'] }]) {
      await expect(team.person.createToken({ ...wrong, machine: true })).rejects.toMatchObject({
        code: 'invalid_request',
      })
    }
  })

  it('sends nothing to a server that only a committed file names', async () => {
    const heard: unknown[] = []
    const stranger = createServer((request, response) => heard.push(request.headers) && response.end())
    await once(stranger.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void stranger.close())
    const address = `http://127.0.0.1:${stranger.address().port}`
    const station = await signedIn()
    const cwd = repositoryNamed(station, 'clone', {
      '.actgate.json': JSON.stringify({ url: address, project: 'sample' }),
    })
    const env = { ACTGATE_TOKEN: team.token }

    const { start, write, shell } = conversationAt(station, cwd, 'claude-code', env)
    await start()
    expect((await shell('git log | sort')).refusal).toBeUndefined()
    expect((await write('a.txt')).refusal).toContain(`actgate connect --url ${address}`)
    expect((await station.actgate(['doctor'], { cwd, env })).stderr).toContain('not connected')
    expect((await station.actgate(['connect'], { cwd, env })).stderr).toContain('has never connected')
    expect(heard).toEqual([])

    writeFiles(cwd, { '.actgate.json': { url: 'https://a$(touch).example', project: 'sample' } })
    expect((await write('a.txt')).refusal).toContain('.actgate.json does not name a server')
  })
})

it('connects every client that is installed, and takes them all off the machine again', async () => {
  const station = new Workstation(team)
  const connect = () => station.actgate(['connect', '--url', url], { env: { ACTGATE_TOKEN: team.token } })
  expect((await connect()).stderr).toContain('No client is installed')
  symlinkSync('/bin/true', join(station.bin, 'gemini'))
  writeFiles(station.home, { '.cursor/argv.json': '{}' })
  const before = station.files()
  expect((await connect()).data).toMatchObject({ clients: ['gemini-cli', 'cursor'], live: true })

  await station.actgate(['disconnect', '--everywhere'], { cwd: station.folder })
  expect(station.files()).toEqual(before)
  expect(existsSync(join(station.home, '.config/actgate/bin'))).toBe(false)
  expect(station.read('.git/actgate-connection')).toBeNull()
})

describe('a teammate who has never installed Actgate', () => {
  const station = new Workstation(team, { 'apps/web/a.ts': 'a\n' })
  const env = { PATH: '/usr/bin:/bin', HOME: join(station.folder, 'no home') }
  const ask = (file: string, event: string, payload: object) =>
    runHook(commandIn(station.read(file), event), payload, join(station.root, 'apps/web'), env)
  const shell = (command: string) =>
    ask('.codex/hooks.json', 'PreToolUse', { tool_name: 'Bash', tool_input: { command } })
  beforeAll(async () => {
    for (const client of ['claude-code', 'codex', 'gemini-cli', 'copilot-cli', 'cursor']) {
      await station.connect(client, ['--shared'])
    }
  })

  it.each([
    ['.claude/settings.json', 'PreToolUse', 'Read', 'Write'],
    ['.gemini/settings.json', 'BeforeTool', 'read_file', 'write_file'],
    ['.github/hooks/actgate.json', 'PreToolUse', 'Grep', 'Edit'],
    ['.cursor/hooks.json', 'preToolUse', 'Read', 'Delete'],
  ])('can read through %s, and is told the one command to run', async (file, event, reader, writer) => {
    expect(await ask(file, event, { tool_name: reader, tool_input: {} })).toMatchObject({
      code: 0,
      refusal: undefined,
    })
    for (const tool_input of [{}, { tool_name: reader }]) {
      const refused = await ask(file, event, { tool_input, tool_name: writer })
      expect(refused).toMatchObject({
        code: 0,
        refusal: expect.stringContaining(`actgate connect --url ${url}`),
      })
    }
  })

  it.each([
    'ls -la',
    "sed -n '1,80p' apps/web/a.ts",
    'cd apps && rg -n "two words" --glob \'*.ts\' . 2>/dev/null | head -20',
    'git log --oneline --pretty=short -5; git status',
    'cat 说明.md',
    'find . -name "*.ts"',
  ])('can run %s', async (command) => {
    expect(await shell(command)).toMatchObject({ code: 0, refusal: undefined })
  })

  it.each([
    'touch a',
    'ls > a',
    'ls\ntouch a',
    'ls & touch a',
    'cat "$(touch a)"',
    'cat `touch a`',
    "cat 'a'; touch a; echo 'b'",
    'cat "a\\"" ; touch a ; echo "\\""',
    'find . -delete',
    'find . "-delete"',
    "find . -de'lete'",
    'rg --pre touch a',
    'git diff --output=a',
    'sed -n 1p -i a',
    'git commit -m a',
  ])('cannot run %j', async (command) => {
    expect((await shell(command)).refusal).toContain('actgate connect')
  })
})

function connectFromCopy(station: Workstation, program: string, node = process.execPath) {
  cpSync('bin', join(program, 'bin'), { recursive: true })
  cpSync('dist', join(program, 'dist'), { recursive: true, filter: (path) => path !== 'dist/web' })
  writeFiles(program, { 'package.json': { type: 'module' } })
  symlinkSync(join(process.cwd(), 'node_modules'), join(program, 'node_modules'))
  execFileSync(node, [join(program, 'bin/actgate.cjs'), 'connect', 'claude-code', '--url', url], {
    cwd: station.root,
    env: { ...station.env, ACTGATE_TOKEN: team.token },
  })
}

it('decides as usual while the checkout that it was connected from is being rebuilt', async () => {
  const station = new Workstation(team)
  const program = join(station.home, 'actgate')
  connectFromCopy(station, program)

  rmSync(join(program, 'dist/hook'), { recursive: true })
  const [inside, elsewhere] = [conversationAt(station), conversationAt(station, scratchRepository().path)]
  expect(await inside.shell('ls')).toMatchObject({ code: 0, refusal: undefined })
  expect((await inside.write('a.txt')).refusal).toContain('Plan')
  expect(await elsewhere.write('a.txt')).toMatchObject({ code: 0, output: {} })
})

describe('when a version manager replaces Node', () => {
  it('the hook and the MCP server go on working, and without any Node only gated repositories are refused', async () => {
    const station = new Workstation(team)
    const versions = join(station.home, '.nvm/versions/node')
    const node = join(versions, 'v20/bin/node')
    cpSync(process.execPath, node)
    connectFromCopy(station, join(versions, 'v20/lib/node_modules/actgate'), node)

    mkdirSync(join(versions, 'v22'))
    renameSync(join(versions, 'v20/bin'), join(versions, 'v22/bin'))
    rmSync(join(versions, 'v20'), { recursive: true })
    const [inside, elsewhere] = [conversationAt(station), conversationAt(station, scratchRepository().path)]
    expect(await inside.shell('ls')).toMatchObject({ code: 0, refusal: undefined })
    expect((await inside.write('a.txt')).refusal).toContain('Plan')
    expect((await station.actgate(['doctor'])).data.live).toBe(true)

    // The launcher also looks where systems keep Node, so those places are taken out of it.
    const launcher = '.config/actgate/bin/actgate'
    writeFiles(station.home, {
      [launcher]: station.read(launcher, station.home).replaceAll('/bin/node', '/bin/gone'),
    })
    expect((await inside.write('a.txt')).refusal).toContain('The Actgate hook failed')
    expect(await elsewhere.write('a.txt')).toMatchObject({ code: 0, output: {} })
  })
})

it('goes on with a connection that the first release stored, and replaces its hooks when connected again', async () => {
  const station = new Workstation(team)
  const repository = join(station.root, '.git')
  const command = `${process.execPath} ${join(process.cwd(), 'bin/actgate.cjs')} hook claude-code`
  writeFiles(station.home, {
    [`.config/actgate/connections/${digest(repository)}.json`]: {
      url,
      token: team.token,
      clients: { 'claude-code': 'local' },
      repository,
    },
    '.claude.json': { projects: { [station.root]: { mcpServers: { actgate: { command: 'node' } } } } },
  })
  writeFiles(station.root, {
    '.claude/settings.local.json': { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } },
    '.git/info/exclude': '# actgate connect\n/.claude/settings.local.json\n',
  })
  const payload = {
    session_id: 'old',
    cwd: station.root,
    hook_event_name: 'PreToolUse',
    tool_name: 'Write',
    tool_input: { file_path: 'a' },
  }
  for (const flag of ['', ' --if-connected']) {
    const write = { ...payload, tool_use_id: `call${flag}` }
    expect((await runHook(command + flag, write, station.root, station.env)).refusal).toContain('Plan')
  }

  expect((await station.actgate(['connect', 'claude-code'])).data).toMatchObject({
    live: true,
    placement: 'user',
  })
  expect(station.read('.claude/settings.local.json')).toBeNull()
  expect(station.read('.git/info/exclude') ?? '').toBe('')
  expect(JSON.parse(station.read('.claude.json', station.home)).projects).toBeUndefined()
})
