import { expect, it } from 'vitest'
import { startTeam, Workstation, writeFiles } from '../support/workstation'

const team = await startTeam()
const CLAUDE = "dev's home/.claude/settings.json"
const CODEX = "dev's home/.codex/config.toml"
const GEMINI = "dev's home/.gemini/settings.json"
const CURSOR = "dev's home/.cursor/hooks.json"
const LAUNCHER = "dev's home/.config/actgate/bin/actgate"
const OPENCODE = "dev's home/.config/actgate/bin/opencode.mjs"

const stations = new Map<string, Workstation>()

/** One for each client, so a test puts back what it breaks. */
async function connected(client: string) {
  if (!stations.has(client)) {
    stations.set(client, new Workstation(team))
    await stations.get(client).connect(client)
  }
  return stations.get(client)
}

it.each([
  ['claude-code', 'hooks that are switched off', CLAUDE, '{', '{"disableAllHooks": true,', 'disableAllHooks'],
  ['claude-code', 'a hook that fails open', CLAUDE, '"block"', '"continue"', 'were changed: PreToolUse'],
  ['claude-code', 'a program that has moved', LAUNCHER, /package=/g, 'package=/gone', 'command fails'],
  [
    'claude-code',
    'a launcher that is gone',
    CLAUDE,
    /bin\/actgate/g,
    'gone/actgate',
    'let a trial write through',
  ],
  [
    'cursor',
    'a hook that fails open',
    CURSOR,
    '"failClosed": true',
    '"failClosed": false',
    'were changed: preToolUse',
  ],
  [
    'cursor',
    'an event that it may not know',
    CURSOR,
    '"hooks": {',
    '"hooks": { "onSave": [],',
    'Check or remove: onSave',
  ],
  ['claude-code', 'a comment, for which it drops the file', CLAUDE, '{', '{ // Mine', 'it has a comment'],
  ['codex', 'a hook that is not trusted', CODEX, /sha256:/g, 'sha256:0', 'as untrusted or disabled'],
  ['codex', 'no MCP server', CODEX, 'mcp_servers.actgate', 'mcp_servers.other', 'no plan can be submitted'],
  [
    'gemini-cli',
    'hooks that are switched off',
    GEMINI,
    '{',
    '{"hooksConfig": {"enabled": false},',
    'hooks off',
  ],
  ['opencode', 'a plugin that does not load', OPENCODE, /dist\/opencode/g, 'dist/gone', 'did not load'],
])('fails for %s with %s', async (client, _name, path, right, wrong, cause) => {
  const station = await connected(client)
  const text = station.read(path, station.folder)
  writeFiles(station.folder, { [path]: text.replace(right, wrong) })
  const { code, stderr, data } = await station.actgate(['doctor'])
  writeFiles(station.folder, { [path]: text })
  expect(stderr).toContain(cause)
  expect({ code, live: data.live }).toEqual({ code: 1, live: false })
})

it('warns when this user can open the database, and starts no run', async () => {
  const station = await connected('claude-code')
  const warnings = async (env = {}) =>
    (await station.actgate(['doctor'], { env })).data.checks.filter(
      ({ check, status }) => status !== 'ok' && check !== 'sandbox',
    )
  expect(await warnings()).toEqual([])
  expect(await warnings(team.server.env)).toMatchObject([{ check: 'database', status: 'warning' }])
  expect((await team.person.listRuns({})).runs).toEqual([])
})

it('says what it could not check, and warns of a client that is installed and not connected', async () => {
  const station = new Workstation(team)
  await station.connect('codex')
  writeFiles(station.home, { '.claude/settings.json': '{}' })
  const { checks, unchecked } = (await station.actgate(['doctor'])).data
  expect(unchecked).toEqual([
    { client: 'codex', message: expect.stringContaining('Codex could not be started') },
  ])
  expect(checks).toContainEqual(
    expect.objectContaining({
      status: 'warning',
      message: expect.stringContaining('actgate connect claude-code'),
    }),
  )
})

it('fails when git refuses the checkout, and names the remedy', async () => {
  const station = await connected('claude-code')
  // Git's own switch for testing this, since only root could give the folder to another user.
  const { code, stderr } = await station.actgate(['doctor'], {
    env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' },
  })
  expect(code).toBe(1)
  expect(stderr).toMatch(/dubious ownership.*safe\.directory/)
})

it('warns of a token that expires within a week', async () => {
  const expires_at = new Date(Date.now() + 3 * 86_400_000).toISOString()
  const { token } = await team.person.createToken({ project: team.project.id, expires_at })
  const station = new Workstation({ ...team, token })
  await station.connect('claude-code')
  const { code, stdout } = await station.actgate(['doctor'])
  expect([code, stdout]).toEqual([0, expect.stringContaining(`expires on ${expires_at.slice(0, 10)}`)])
})

it('fails before connecting, with a token that the server refuses, and without the server', async () => {
  expect((await new Workstation(team).actgate(['doctor'])).stderr).toContain('not connected')
  const station = await connected('opencode')
  expect((await station.actgate(['doctor', 'codex'])).stderr).toContain('Codex is not connected')
  expect((await station.actgate(['doctor'], { env: { ACTGATE_TOKEN: 'unknown' } })).stderr).toContain(
    'refuses',
  )
  await team.server.stop()
  expect((await station.actgate(['doctor'])).stderr).toContain('agents can only read')
})
