// The sandbox on machines that differ from this one, each made in a scratch folder or a mount namespace.
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { shellWord } from '@/cli/connect/shell-word'
import { asOrdinaryUser } from '../support/ordinary-user'
import { snapshotOf } from '../support/snapshot'
import { startTeam, Workstation, writeFiles } from '../support/workstation'
import { script } from './support'

const team = await startTeam()
const BUBBLEWRAP = execFileSync('sh', ['-c', 'command -v bwrap'], { encoding: 'utf8' }).trim()

/** `bubblewrap` is a script that stands in the place of the real one. */
async function machine(bubblewrap?: string) {
  const station = new Workstation(team, {
    'package.json': '{"scripts":{"test":"node --test"}}',
    'a.txt': 'a',
  })
  if (bubblewrap) writeFileSync(join(station.bin, 'bwrap'), `#!/bin/bash\n${bubblewrap}\n`, { mode: 0o755 })
  mkdirSync(join(station.folder, 'tmp'))
  Object.assign(station.env, {
    PATH: `${station.bin}:${process.env.PATH}`,
    TMPDIR: join(station.folder, 'tmp'),
  })
  const connected = (await station.connect('claude-code')).data
  const hook = JSON.parse(station.read('.claude/settings.json', station.home)).hooks.PreToolUse[0].hooks[0]
    .command

  /** Puts a command to the hook and runs what the hook answers, both behind the words in `as`. */
  function run(command: string, as: string[] = []) {
    const event = {
      session_id: 'a',
      cwd: station.root,
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_input: { command },
    }
    const take =
      script(`const { updatedInput, permissionDecisionReason } = JSON.parse(fs.readFileSync(0)).hookSpecificOutput
      if (updatedInput) console.log(updatedInput.command); else console.error(permissionDecisionReason)`)
    const [program, ...args] = [...as, 'bash', '-c', `eval "$( (${hook}) | ${take})"`]
    const { stdout, stderr } = spawnSync(program, args, {
      cwd: station.root,
      env: station.env,
      input: JSON.stringify(event),
      encoding: 'utf8',
    })
    return stdout + stderr
  }
  const finding = async () =>
    (await station.actgate(['doctor'])).data.checks.find(({ check }) => check === 'sandbox')
  return { station, connected, run, finding }
}

const writes = (...paths: string[]) =>
  script(
    `for (const path of ${JSON.stringify(paths)}) try { fs.appendFileSync(path, '+'); console.log(fs.readFileSync(path, 'utf8')) } catch (error) { console.log(error.code) }`,
  )

test('where it works, doctor says so and connect proposes no rules for tests', async () => {
  const { connected, finding } = await machine()
  expect(connected.proposed_rules).toBeNull()
  expect(await finding()).toMatchObject({ status: 'ok' })
})

test('it works for an ordinary user', async () => {
  const { station, run } = await machine()
  const as = asOrdinaryUser([station.folder])
  const before = snapshotOf(station.root)
  const output = run(
    `id -u; ${writes('a.txt', `${station.home}/new`, `${station.env.TMPDIR}/new`, '/tmp/actgate-new')}`,
    as,
  )
  expect(output).toMatch(/^[1-9]\d*\na\+\n\+\n\+\n\+\n.*would have changed a.txt/s)
  expect(snapshotOf(station.root)).toEqual(before)
  expect([`${station.home}/new`, '/tmp/actgate-new'].filter(existsSync)).toEqual([])
})

test('it shows what is mounted below the home folder and the work tree, and keeps no write there', async () => {
  const { station, run } = await machine()
  const { folder, home, root } = station
  writeFiles(folder, { 'disk/file': 'on the disk', 'volume/file': 'in the volume' })
  writeFiles(home, { 'disk/.keep': '', '.profile': 'profile', '.cache/file': 'cached' })
  mkdirSync(`${root}/data`)
  const before = snapshotOf(root, `${folder}/disk`, `${folder}/volume`, `${home}/.cache`)
  const mounts = ['--bind', `${folder}/disk`, `${home}/disk`, '--bind', `${folder}/volume`, `${root}/data`]
  const paths = [`${home}/disk/file`, `${home}/.profile`, `${home}/.cache/file`, 'data/file', 'a.txt']
  const output = run(writes(...paths), [BUBBLEWRAP, '--dev-bind', '/', '/', ...mounts])
  expect(output).toMatch(
    /^on the disk\+\nprofile\+\ncached\+\nin the volume\+\na\+\n.*changed a.txt, data\/file,/s,
  )
  expect(snapshotOf(root, `${folder}/disk`, `${folder}/volume`, `${home}/.cache`)).toEqual(before)
  expect(station.read('.profile', home)).toBe('profile')
})

test('with a bubblewrap that has no overlays, the work tree is read-only', async () => {
  const old = `/bin/grep -qa -e --overlay-src /dev/fd/4 && { echo 'bwrap: Unknown option --overlay-src' >&2; exit 1; }`
  const { station, run, finding } = await machine(`${old}\nexec ${shellWord(BUBBLEWRAP)} "$@"`)
  expect(run(writes('a.txt', `${station.home}/new`, `${station.env.TMPDIR}/new`))).toBe('EROFS\nEROFS\n+\n')
  expect(existsSync(`${station.env.TMPDIR}/new`)).toBe(false)
  expect(await finding()).toMatchObject({ status: 'warning', message: expect.stringContaining('0.11') })
})

test.for([
  ['confines nothing', `echo '{"exit-code":0}' >&5; shift 3; exec "$@"`, 'a write in it was kept'],
  [
    'may not make namespaces',
    `echo 'bwrap: No permissions to create new namespace' >&2; exit 1`,
    'No permissions',
  ],
])('a bubblewrap that %s fails the trial, and commands are refused', async ([, bubblewrap, cause]) => {
  const { station, connected, run, finding } = await machine(bubblewrap)
  expect(run(writes('a.txt'))).toContain('request_command')
  expect(station.read('a.txt')).toBe('a')
  expect((await finding()).message).toMatch(new RegExp(`${cause}.*To fix that, run: \\w`))
  expect(connected.proposed_rules.patterns).toEqual(['npm test *'])
})

test('a sandbox that breaks after its trial runs nothing', async () => {
  const { station, run } = await machine(
    `[ -e "\${0%/*}/broken" ] && exit 1\nexec ${shellWord(BUBBLEWRAP)} "$@"`,
  )
  writeFiles(station.bin, { broken: '' })
  expect(run(writes('a.txt'))).toContain('could not start, so nothing was run')
  expect(station.read('a.txt')).toBe('a')
})
