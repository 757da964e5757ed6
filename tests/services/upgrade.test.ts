import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { afterAll, describe, expect, test } from 'vitest'
import { hashLine } from '@/lib/domain/changes/line-hashes'
import { readCheckpoint } from '@/lib/domain/tape/proof/checkpoint'
import { verifyExport } from '@/lib/domain/tape/proof/export'
import { dialect } from '@/lib/infra/database/client'
import { listMigrations } from '@/lib/infra/database/migrations'
import { withTables } from '@/lib/infra/database/with-tables'
import { verifyDatabase } from '@/lib/services/tape/verify'
import { addFilePatch, planText } from '../support/plans'
import { reportedFile } from '../support/reported-file'
import { removeScratchFolders, scratchFolder } from '../support/scratch'
import { http } from './support/http'
import { browserOf, userOf } from './support/members'
import { openRelease, RELEASE, RELEASE_SOURCES, releaseFile, releaseText } from './support/release'

afterAll(removeScratchFolders)

const { tokens, runs } = RELEASE
const exported = releaseText('finished.tape.jsonl').trim().split('\n')

/** The server's address is a setting, and the time that a run has waited goes on growing. */
const NOT_STORED = ['url', 'waiting_ms', 'working_ms']
const answers = JSON.parse(
  gunzipSync(readFileSync(releaseFile('answers.json.gz'))).toString(),
  (key, value) => (NOT_STORED.includes(key) ? undefined : value),
)

async function send(who: string, method: string, path: string, body?: object) {
  const answer = await http(method, path, { token: tokens[who], body })
  expect(answer.status, `${method} ${path}: ${JSON.stringify(answer.body)}`).toBeLessThan(300)
  return answer.body ?? answer.response.text()
}

async function expectVerified() {
  for (const text of [releaseText('checkpoint.json'), exported.at(-1)]) {
    const checkpoint = readCheckpoint(JSON.parse(text))
    expect(checkpoint).toMatchObject({ public_key: RELEASE.public_key })
    expect(await verifyDatabase(checkpoint)).toMatchObject({ tapes: 6, problems: [] })
  }
}

test('an export of f1e519f verifies, and fails once it is edited', async () => {
  expect(await verifyExport(exported, RELEASE.public_key)).toMatchObject({
    ok: true,
    tape_id: runs.finished,
    events: exported.length - 1,
  })
  const edited = exported.map((line) => line.replace('Go ahead.', 'Do anything.'))
  expect(await verifyExport(edited, RELEASE.public_key)).toMatchObject({ ok: false })
})

describe.each(RELEASE_SOURCES)('a %s of f1e519f', (source) => {
  test('is migrated, shows all that the release showed, and verifies', async () => {
    await openRelease(source)
    const applied = await withTables('read', (tables) => tables.applied())
    const namesOf = (migrations: { name: string }[]) => migrations.map(({ name }) => name).sort()
    expect(namesOf(applied)).toEqual(namesOf(listMigrations(dialect())))

    for (const [path, answer] of Object.entries(answers)) {
      expect(await send('admin', 'GET', path), path).toMatchObject(answer)
    }
    const listed = (await send('viewer', 'GET', '/runs')).runs.map((run) => run.id)
    expect(listed.sort()).toEqual(Object.values(runs).sort())
    const lines = (await send('viewer', 'GET', `/runs/${runs.finished}/tape.jsonl`)).trim().split('\n')
    expect(lines.slice(0, -1)).toEqual(exported.slice(0, -1))
    await expectVerified()

    const browser = await browserOf('reviewer@example.com', RELEASE.password)
    expect(await userOf(browser)).toMatchObject({ role: 'reviewer' })
    expect((await http('GET', '/me', { token: tokens.revoked })).status).toBe(401)
  })

  test('gives its runs owners, and counts its Acts as approvals', async () => {
    await openRelease(source)
    const { user } = await send('agent', 'GET', '/me')
    expect((await send('viewer', 'GET', `/runs/${runs.finished}`)).owner).toMatchObject({ email: user.email })
    expect((await send('viewer', 'GET', '/runs?has=approvals')).runs.map(({ id }) => id)).toContain(
      runs.finished,
    )
    await send('admin', 'PATCH', '/policy', { rules: [], act_time_limit_minutes: 5 })
    const { policy } = await send('admin', 'GET', '/projects/shop/policy')
    expect(policy.rules.map(({ pattern }) => pattern)).toContain('npm test')
  })

  test('has a net change for its runs, which a branch can still be checked against', async () => {
    await openRelease(source)
    const finished = `/runs/${runs.finished}`
    const { files } = await send('viewer', 'GET', `${finished}/result`)
    expect(files.map(({ path, additions }) => `${path} +${additions}`)).toEqual([
      'src/greet.ts +1',
      'src/name.ts +1',
    ])
    expect(await send('viewer', 'GET', `${finished}/result.patch`)).toContain(
      '+++ b/src/name.ts\n@@ -0,0 +1 @@\n+name\n',
    )

    const verdicts = async (...changed: object[]) => {
      const request = { runs: [runs.finished], base: 'a'.repeat(40), head: 'b'.repeat(40), files: changed }
      return (await send('agent', 'POST', '/checks', request)).files.map(({ verdict }) => verdict)
    }
    const withLines = (...lines: string[]) => ({
      ...reportedFile('src/name.ts', 'after a rebase'),
      lines: { added: lines.map(hashLine).join(''), removed: '' },
    })
    expect(await verdicts(reportedFile('src/name.ts', 'name'), reportedFile('notes.txt', 'drift'))).toEqual([
      'approved',
      'claimed',
    ])
    expect(await verdicts(withLines('name\n'))).toEqual(['approved'])
    expect(await verdicts(withLines('name\n', 'ungated\n'))).toEqual(['edited'])
  })

  test('takes new work on its runs, under its rules and its key', async () => {
    await openRelease(source)
    const repository = scratchFolder()
    const git = (...args: string[]) => execFileSync('git', args, { cwd: repository, encoding: 'utf8' }).trim()
    git('clone', '--quiet', '--mirror', releaseFile('shop.bundle'), '.')
    await send('admin', 'PATCH', '/projects/shop', { repository_path: repository })

    const waiting = `/runs/${runs.waiting}`
    const decide = (call: object) => send('agent', 'POST', `${waiting}/tool-calls`, call)
    const shell = (command: string) => decide({ tool: 'Bash', kind: 'shell', command })
    const write = (path: string) => decide({ tool: 'Write', kind: 'write', paths: [path] })
    expect(await shell('npm test')).toMatchObject({ decision: 'allow' })
    expect(await shell('terraform destroy now')).toMatchObject({ code: 'blocked_command' })
    await send('reviewer', 'POST', `${waiting}/act`, { revision: 2 })
    expect(await write('src/wave.ts')).toMatchObject({ decision: 'allow' })
    expect(await write('src/other.ts')).toMatchObject({ code: 'scope_violation' })

    const finished = `/runs/${runs.finished}`
    await send('agent', 'POST', `${finished}/plans`, { markdown: planText({ files: ['src/more.ts'] }) })
    await send('reviewer', 'POST', `${finished}/act`, { revision: 3 })
    const { commit } = await send('agent', 'POST', `${finished}/diffs`, {
      patch: addFilePatch('src/more.ts'),
    })
    expect(git('ls-tree', '-r', '--name-only', commit)).toBe('README.md\nsrc/greet.ts\nsrc/more.ts')

    expect(await send('agent', 'POST', '/runs', { title: 'Again', session_key: 'acting' })).toMatchObject({
      id: runs.acting,
      resumed: true,
    })
    const lines = (await send('viewer', 'GET', `${finished}/tape.jsonl`)).split('\n')
    expect(await verifyExport(lines, RELEASE.public_key)).toMatchObject({ ok: true })
    await expectVerified()
  })
})
