import { statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { actingConversation, shellIn } from '../support/acting-conversation'
import { runCli } from '../support/server'
import { startTeam, Workstation } from '../support/workstation'

const team = await startTeam()
const numbered = (name: string) => Array.from({ length: 12 }, (_, index) => `${name} ${index + 1}\n`).join('')

async function connected(files = ['src/']) {
  const station = new Workstation(team, {
    'src/a.ts': numbered('a'),
    'src/b.ts': numbered('b'),
    'notes.md': 'notes\n',
  })
  await station.connect('claude-code')
  const sh = (script: string) => shellIn(station, script)
  /** Every file with its mode and content, as git would store them. */
  const tree = () => sh('export GIT_INDEX_FILE=.git/scratch; git add -A; git write-tree; rm .git/scratch')
  const undo = (args: string[], input = '', cwd = station.root) =>
    runCli(['undo', ...args], { cwd, env: station.env, input })
  return { station, sh, tree, undo, agent: await actingConversation(station, files) }
}

describe('`actgate undo`', () => {
  test("takes back a script's changes and drift, keeps a person's edits, asks first, and can be taken back", async () => {
    const { station, sh, tree, undo, agent } = await connected()
    sh("sed -i '1a before' src/a.ts; echo precious >> notes.md; chmod 600 src/a.ts")
    await agent.script(
      String.raw`sed -i 's/a 6/agent/' src/a.ts; git mv src/b.ts src/c.ts; mkdir src/new; printf '\0\1' > src/new/x.bin`,
    )
    await agent.script(
      'git checkout -q notes.md; ln -s a.ts src/link; chmod +x src/c.ts; git add -A; git commit -qm Work',
    )
    sh("sed -i '/agent/a after' src/a.ts")
    const [done, head] = [tree(), sh('git rev-parse HEAD')]

    for (const answer of ['', 'n\n']) {
      expect(await undo([agent.id], answer)).toMatchObject({
        code: 1,
        stdout: expect.stringMatching(/bring back +src\/b\.ts/),
      })
    }
    expect(tree()).toBe(done)

    expect(await undo([`${team.server.url}/runs/${agent.id}?tab=changes`], 'Y\r\n')).toMatchObject({
      code: 0,
    })
    expect(station.read('src/a.ts')).toBe(
      numbered('a').replace('a 1\n', 'a 1\nbefore\n').replace('a 6\n', 'a 6\nafter\n'),
    )
    expect([station.read('notes.md'), station.read('src/b.ts')]).toEqual(['notes\nprecious\n', numbered('b')])
    expect([sh('ls src'), sh('git rev-parse HEAD')]).toEqual(['a.ts\nb.ts\n', head])
    expect(statSync(join(station.root, 'src/a.ts')).mode & 0o777).toBe(0o600)
    await agent.send('Stop')
    expect(await team.person.getResult({ id: agent.id })).toMatchObject({
      files: [],
      drift: { open: 0 },
      undone: {},
    })
    const { events } = await team.person.getTape({ id: agent.id })
    expect(
      events
        .slice(events.findIndex(({ event_type }) => event_type === 'changes_undone'))
        .map(({ event_type }) => event_type),
    ).toEqual(['changes_undone', 'drift_closed'])
    expect((await undo([agent.id, '--yes'])).stdout).toMatch(/^Nothing to undo\. .* --redo/)

    expect(await undo([agent.id, '--redo', '--yes'])).toMatchObject({ code: 0 })
    expect(tree()).toBe(done)
    expect(await agent.run()).toMatchObject({ open_drift_count: 1 })
    expect((await undo([agent.id, '--yes'])).code).toBe(0)
    expect(station.read('notes.md')).toBe('notes\nprecious\n')
  })

  test("is narrowed by Act and by path, and keeps another run's work", async () => {
    const { station, undo, agent } = await connected()
    await agent.script("sed -i '2a first' src/a.ts src/b.ts")
    await (await actingConversation(station, ['src/'])).script("sed -i '6a other' src/a.ts")
    await agent.approve(['src/', 'notes.md'])
    await agent.script('echo second >> src/a.ts')

    expect((await undo([agent.id, '--act', '1', 'a.ts', '--yes'], '', join(station.root, 'src'))).code).toBe(
      0,
    )
    expect(station.read('src/a.ts')?.match(/first|other|second/g)).toEqual(['other', 'second'])
    expect(station.read('src/b.ts')).toContain('first')
    expect((await undo([agent.id, '--act', '3', '--yes'])).stderr).toContain('has no Act "3"')
    expect((await undo([agent.id, 'notes.md', '--yes'])).stderr).toContain('no change to undo at notes.md')
    await undo([agent.id, '--yes'])
    expect([station.read('src/a.ts')?.match(/first|other|second/g), station.read('src/b.ts')]).toEqual([
      ['other'],
      numbered('b'),
    ])
  })

  test.each([
    ["rewrites the run's line", "sed -i 's/agent/mine/' src/a.ts", 'src/a.ts'],
    ['adds to a file that the run made', 'echo mine >> src/new/c.ts', 'src/new/c.ts'],
    [
      'puts a link in place of its folder',
      'mv src/new elsewhere; ln -s ../elsewhere src/new',
      'src/new/c.ts',
    ],
    ['makes a folder where it removed a file', 'mkdir src/b.ts; echo mine > src/b.ts/x', 'src/b.ts'],
  ])('changes nothing, and names the file, when a person %s', async (_name, script, path) => {
    const { sh, tree, undo, agent } = await connected()
    await agent.script("sed -i 's/a 6/agent/' src/a.ts; rm src/b.ts; mkdir src/new; echo new > src/new/c.ts")
    sh(script)
    const before = tree()
    expect(await undo([agent.id, '--yes'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`conflict in ${path} (`),
    })
    expect(tree()).toBe(before)
  })

  test('keeps line endings and encodings, and restores what a filter hides from git', async () => {
    const { station, sh, undo, agent } = await connected()
    sh(
      String.raw`printf '* text=auto\n*.up filter=upper\n' > .gitattributes; git config filter.upper.clean 'tr a-z A-Z'`,
    )
    sh(
      String.raw`printf 'caf\351\r\n2\r\n3\r\n4\r\n' > src/crlf.txt; echo plain > src/x.up; git add -A 2>&1; git commit -qm More; echo more >> src/x.up`,
    )
    await agent.script(String.raw`printf 'agent\r\n' >> src/crlf.txt; echo agent > src/x.up`)
    sh("sed -i '2s/2/two/' src/crlf.txt")
    expect((await undo([agent.id, '--yes'])).code).toBe(0)
    sh(String.raw`printf 'caf\351\r\ntwo\r\n3\r\n4\r\n' | cmp - src/crlf.txt`)
    expect(station.read('src/x.up')).toBe('plain\nmore\n')
  })

  test.each([
    ['git add -f local.json', 'local.json'],
    ['mv local.json src/shared.json', 'src/shared.json'],
    ['echo other > .gitignore; git add -A; git commit -qm All', 'local.json'],
  ])("leaves a person's ignored file, and sends none of it, after `%s`", async (script, path) => {
    const { station, sh, undo, agent } = await connected(['src/', 'local.json', '.gitignore'])
    sh(
      'echo local.json > .gitignore; git add -A; git commit -qm Ignore; echo private > local.json; sleep 0.1',
    )
    await agent.script(script)
    await agent.script(`echo agent >> ${path}`)
    const { files } = await team.person.getChanges({ id: agent.id })
    for (const { change_id } of files.find((file) => file.path === path)?.edits ?? [{ change_id: 'none' }]) {
      expect(await team.person.getFilePatch({ id: agent.id, change: change_id, path })).toEqual({
        patch: null,
      })
    }
    expect((await undo([agent.id, '--yes'])).stdout).toContain(`before git saw them: ${path}`)
    expect(station.read(path)).toBe('private\n')
  })

  test('takes both names of a rename, skips conflicts when asked, and follows a `git restore`', async () => {
    const { station, sh, undo, agent } = await connected()
    await agent.script(
      'mv src/b.ts src/c.ts; echo agent >> src/a.ts; echo new > src/new.ts; git add -A; git commit -qm Work',
    )
    await undo([agent.id, 'src/c.ts', '--yes'])
    expect(station.read('src/b.ts')).toBe(numbered('b'))
    sh('git restore .; rm src/b.ts; sed -i s/agent/mine/ src/a.ts')
    expect((await undo([agent.id, '--redo', '--yes'])).code).toBe(0)
    expect((await undo([agent.id, '--skip-conflicts', '--yes'])).stdout).toContain('conflict: src/a.ts')
    expect([sh('ls src'), station.read('src/a.ts')]).toEqual(['a.ts\nb.ts\n', `${numbered('a')}mine\n`])
  })

  test('is for an agent only on its own run, and on a request that a person allowed', async () => {
    const { station, undo, agent } = await connected()
    await agent.script('echo agent >> src/a.ts')
    const other = await actingConversation(station, ['src/'])
    const command = `actgate undo ${agent.id} --yes`
    const attempt = (by: typeof agent) => by.call('Bash', { command }, () => undo([agent.id, '--yes']))
    await team.person
      .addRule({ project: team.project.id, pattern: 'actgate *', effect: 'always' })
      .catch(() => {})

    expect((await attempt(other)).refusal).toContain('only your own run')
    expect(await team.agent.createRequest({ id: other.id, command, reason: 'Tidy' })).toMatchObject({
      status: 'refused',
    })
    await other.call('Bash', { command: './task' }, async () => {
      expect((await undo([agent.id, '--yes'])).stderr).toContain("An agent's command is running")
    })
    expect((await attempt(agent)).refusal).toContain('request_command')
    expect(station.read('src/a.ts')).toContain('agent')

    await team.agent.reportResult({ id: agent.id, status: 'completed' })
    const request = await team.agent.createRequest({ id: agent.id, command, reason: 'The user asked.' })
    expect(request.proposed_rule).toBeNull()
    await team.person.answerRequest({ id: agent.id, request: request.id, allow: 'once' })
    expect((await attempt(agent)).refusal).toBeUndefined()
    expect(station.read('src/a.ts')).toBe(numbered('a'))
    expect(await agent.run()).toMatchObject({ open_drift_count: 0 })
  })
})
