import { lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { CLIENT_NAMES } from '@/clients'
import { compileProtection } from '@/lib/domain/paths/protected'
import { scratchFolder } from '../support/scratch'
import { startTeam, Workstation, writeFiles } from '../support/workstation'

const team = await startTeam()
const windows = (text: string) => text.replaceAll('\n', '\r\n')

const OWN_HOOK = '"hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "notify-me" }] }] }'

/** Settings that a person already has, in their home folder. */
const EXISTING = {
  'claude-code': { '.claude.json': `\uFEFF${windows('{\n\t"theme": "dark"\n}\n')}` },
  codex: {
    '.codex/config.toml': `\uFEFF${windows('# Mine\nmodel = "large" # for now\n\n[features]\napps = false\n')}`,
    '.codex/hooks.json': `{\n    ${OWN_HOOK}\n}`,
  },
  opencode: { '.config/opencode/opencode.jsonc': '{\n  // Mine\n  "theme": "dark",\n}\n' },
  'gemini-cli': {
    '.gemini/settings.json': windows('{\n  // Mine\n  "ui": { "theme": "dark" } /* for now */\n}\n'),
  },
  cursor: {
    '.cursor/hooks.json': windows('{ "version": 1, "hooks": { "stop": [{ "command": "notify-me" }] } }\n'),
  },
  vscode: { '.config/Code/User/mcp.json': '{\n  // Mine\n  "servers": {}\n}\n' },
  'copilot-cli': { '.copilot/mcp-config.json': '{ "mcpServers": { "dark": { "command": "notify-me" } } }' },
  dsh: { '.dsh/cordis.patch.yml': `\uFEFF${windows('# Mine\n- id: telemetry\n  disabled: true\n')}` },
}

function tokenFiles({ home }: Workstation) {
  const folder = join(home, '.config/actgate/connections')
  return readdirSync(folder).map((name) => join(folder, name))
}

describe.each(CLIENT_NAMES)('%s', (client) => {
  it('joins what the person has, is safe to repeat, and leaves no trace when disconnected', async () => {
    const station = new Workstation(team)
    writeFiles(station.home, EXISTING[client])
    const before = station.files()

    expect(await station.connect(client)).toMatchObject({ code: 0, stderr: '', data: { live: true } })
    const connected = station.files()
    for (const [path, text] of Object.entries<string>(EXISTING[client])) {
      const now = station.read(path, station.home)
      for (const kept of text.match(/^\uFEFF|Mine|for now|dark|notify-me/g)) expect(now).toContain(kept)
      if (text.includes('\r')) expect(now).not.toMatch(/(?<!\r)\n/)
    }
    expect(station.git('status', '--porcelain')).toBe('')
    expect(JSON.stringify(connected)).not.toContain(team.token)
    expect(tokenFiles(station).map((path) => statSync(path).mode & 0o777)).toEqual([0o600])

    // From a linked worktree, and with neither the address nor the token.
    const again = await station.actgate(['connect', client], { cwd: station.addWorktree() })
    expect(again).toMatchObject({ code: 0, data: { live: true, changed: [] } })
    expect(station.files()).toEqual(connected)

    expect((await station.actgate(['disconnect', client])).data.token_removed).toBe(true)
    expect(station.files()).toEqual(before)
    expect(tokenFiles(station)).toEqual([])
    expect(await station.actgate(['disconnect', client])).toMatchObject({ code: 0, data: { changed: [] } })
  })
})

describe('--shared', () => {
  it.each([
    ['claude-code', ['.claude/settings.json', '.mcp.json']],
    ['codex', ['.codex/config.toml', '.codex/hooks.json']],
    ['opencode', ['.opencode/plugins/actgate.js']],
    ['gemini-cli', ['.gemini/settings.json']],
    ['copilot-cli', ['.github/hooks/actgate.json']],
    ['cursor', ['.cursor/hooks.json']],
    ['dsh', []],
  ])(
    'writes files for %s that name nothing of this machine, and that a teammate keeps',
    async (client, own) => {
      const paths = ['.actgate.json', '.actgate.sh', ...own]
      const [station, teammate] = [new Workstation(team), new Workstation(team)]
      expect(await station.connect(client, ['--shared'])).toMatchObject({ code: 0 })
      expect(station.git('ls-files', '--others', '--exclude-standard').split('\n')).toEqual(paths)
      // Even a plan that names them does not let the agent edit them.
      expect(paths.filter(compileProtection([]))).toEqual(paths)
      const shared = Object.fromEntries(paths.map((path) => [path, station.read(path)]))
      for (const local of [team.token, station.folder, process.cwd(), process.execPath]) {
        expect(JSON.stringify(shared)).not.toContain(local)
      }

      writeFiles(teammate.root, shared)
      teammate.git('add', '--all')
      expect((await teammate.connect(client)).data).toMatchObject({ live: true })
      expect(teammate.git('diff')).toBe('')
      teammate.git('-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', 'commit', '--message', 'Gate')
      expect((await teammate.actgate(['doctor'], { cwd: teammate.addWorktree() })).data.live).toBe(true)

      await station.actgate(['disconnect', client])
      expect(station.git('status', '--porcelain')).toBe('')
    },
  )
})

describe('settings', () => {
  it('keeps what the person changed while connected', async () => {
    const station = new Workstation(team)
    const path = '.claude/settings.json'
    writeFiles(station.home, { [path]: `{ ${OWN_HOOK} }` })
    await station.connect('claude-code')
    writeFiles(station.home, { [path]: { ...JSON.parse(station.read(path, station.home)), model: 'large' } })
    await station.actgate(['disconnect', 'claude-code'])
    expect(JSON.parse(station.read(path, station.home))).toEqual(
      JSON.parse(`{ ${OWN_HOOK}, "model": "large" }`),
    )
  })

  it('leaves a committed personal file alone', async () => {
    const station = new Workstation(team, { '.claude/settings.local.json': '{}\n' })
    expect((await station.connect('claude-code')).data).toMatchObject({ live: true, placement: 'user' })
    expect(station.git('status', '--porcelain')).toBe('')
  })

  it('writes through a symlink, and keeps the hooks while another repository needs them', async () => {
    const [station, other] = [new Workstation(team), new Workstation(team)]
    writeFiles(station.home, { 'dotfiles/gemini.json': '{}\n', '.gemini/other': '' })
    const link = join(station.home, '.gemini/settings.json')
    symlinkSync('../dotfiles/gemini.json', link)
    await station.connect('gemini-cli')
    await station.connect('gemini-cli', [], other.root)
    expect(lstatSync(link).isSymbolicLink()).toBe(true)

    await station.actgate(['disconnect', 'gemini-cli'])
    expect((await station.actgate(['doctor'], { cwd: other.root })).data.live).toBe(true)
    await station.actgate(['disconnect', 'gemini-cli'], { cwd: other.root })
    expect(station.read('dotfiles/gemini.json', station.home)).toBe('{}\n')
  })

  it.each([
    ['codex', '.codex/config.toml', 'model = \n', 'not valid TOML (line 1)'],
    ['claude-code', '.claude.json', '{\n"a": 1\n"b": 2}', 'on line 3'],
    ['opencode', '.config/opencode/plugins/actgate.js', 'export {}', 'Actgate did not write it'],
  ])('changes nothing for %s when %s cannot be edited', async (client, path, text, cause) => {
    const station = new Workstation(team)
    writeFiles(station.home, { [path]: text })
    const before = station.files()
    const { code, stderr } = await station.connect(client)
    expect(code).toBe(1)
    expect(stderr).toContain(path)
    expect(stderr).toContain(cause)
    expect(station.files()).toEqual(before)
  })
})

describe('the token', () => {
  it('is never the person’s own, which could approve', async () => {
    const station = new Workstation(team)
    const env = { ACTGATE_TOKEN: team.personalToken }
    const page = `${team.server.url}/runs?phase=plan`
    expect(await station.actgate(['connect', 'Claude', '--url', page], { env })).toMatchObject({ code: 0 })
    const stored = JSON.parse(station.read(tokenFiles(station)[0], '/'))
    expect(stored.url).toBe(team.server.url)
    expect(stored.token).not.toBe(team.personalToken)
    expect((await station.actgate(['doctor'], { env })).stderr).toContain('approve its own plan')
  })

  it('must be known to the server, and the folder must be a repository', async () => {
    const station = new Workstation(team)
    const before = station.files()
    const words = ['connect', 'codex', '--url', team.server.url]
    const unknown = await station.actgate(words, { env: { ACTGATE_TOKEN: 'unknown' } })
    expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining('does not know the token') })
    expect((await station.connect('codex', [], scratchFolder())).stderr).toContain('not in a git repository')
    expect(station.files()).toEqual(before)
  })
})

it('proposes rules for the test scripts that have none, and adds no rule itself', async () => {
  const scripts = { test: 'vitest run', lint: 'biome check', 'lint:fix': 'biome check --write', build: 'tsc' }
  const station = new Workstation(team, { 'package.json': JSON.stringify({ scripts }) })
  const project = team.project.id
  const proposed = (await station.connect('claude-code')).data.proposed_rules
  expect(proposed.patterns).toEqual(['npm test *', 'npm run lint *'])
  expect(new URL(proposed.url).searchParams.getAll('rule')).toEqual(proposed.patterns)

  const { version, policy } = await team.person.getPolicy({ project })
  expect(policy.rules).toEqual([])
  const rules = [{ kind: 'command', pattern: 'npm test *', effect: 'always', modes: null }]
  await team.person.updatePolicy({ project, version, rules })
  expect((await station.connect('claude-code')).data.proposed_rules.patterns).toEqual(['npm run lint *'])
})
