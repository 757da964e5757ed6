import { describe, expect, it } from 'vitest'
import { addFilePatch } from '../support/plans'
import { reportedFile } from '../support/reported-file'
import { workspace } from './support/workspace'

const { agent, reviewer, acting, planned, started, repository } = await workspace()

function report(id: string, paths: string[], call_seq?: number) {
  const files = paths.map((path) => reportedFile(path, `${path} after ${call_seq}`))
  return agent('reportWorkTree', { id, call_seq, files })
}

describe('planned against actual', () => {
  it('puts open drift first, then unattributed files, then those since resolved, then the permitted', async () => {
    const id = await acting({ files: ['lib/'] })
    await agent('applyDiff', { id, patch: addFilePatch('lib/b.ts') + addFilePatch('lib/a.ts') })
    const { seq } = await agent('checkToolCall', { id, tool: 'Bash', kind: 'shell', command: 'make' })
    await report(id, ['z.ts', 'claimed.ts', 'lib/c.ts'], seq)
    await report(id, ['notes.md', 'lib/b.ts'])
    await reviewer('claimChanges', { id, paths: ['claimed.ts'] })

    const { files, changes } = await reviewer('getChanges', { id })
    expect(changes.map((change) => change.source)).toEqual(['executor', 'work_tree', 'work_tree'])
    expect(files.map((file) => [file.path, file.attribution, file.resolution, file.edits.length])).toEqual([
      ['z.ts', 'drift', null, 1],
      ['lib/b.ts', 'unattributed', null, 2],
      ['notes.md', 'unattributed', null, 1],
      ['claimed.ts', 'drift', 'claimed', 1],
      ['lib/a.ts', 'permitted', null, 1],
      ['lib/c.ts', 'permitted', null, 1],
    ])
  })

  it('lists the granted paths under which nothing changed, lock files aside', async () => {
    const id = await acting({ files: ['src/a.ts', 'lib/', 'docs/', '**/*.md', 'src/*.css', 'package.json'] })
    const patch = repository.diff({ 'src/a.ts': null, 'lib/a.ts': 'a\n', 'README.md': '# New\n' })
    await agent('applyDiff', { id, patch })
    expect((await reviewer('getChanges', { id })).untouched).toEqual(['docs/', 'src/*.css', 'package.json'])
  })

  it("compares with the reviewer's paths, and before any Act with the plan's", async () => {
    expect(await reviewer('getChanges', { id: await started() })).toEqual({
      changes: [],
      files: [],
      untouched: [],
    })
    const id = await planned({ files: ['src/a.ts', 'src/b.ts'] })
    expect((await reviewer('getChanges', { id })).untouched).toEqual(['src/a.ts', 'src/b.ts'])
    await reviewer('act', { id, revision: 1, files: ['src/b.ts', 'README.md'] })
    expect((await reviewer('getChanges', { id })).untouched).toEqual(['src/b.ts', 'README.md'])
  })

  it('describes renames, binaries and changes of file mode', async () => {
    const id = await acting({ files: ['src/'] })
    const patch = repository.diff({
      'src/a.ts': null,
      'src/名字.ts': 'a\n',
      'src/b.ts': { executable: 'b\n' },
      'src/logo.png': Buffer.from([0, 1, 2]),
    })
    await agent('applyDiff', { id, patch })
    expect((await reviewer('getChanges', { id })).files).toMatchObject([
      { path: 'src/b.ts', status: 'modified', edits: [{ old_mode: '100644', new_mode: '100755' }] },
      { path: 'src/logo.png', status: 'added', edits: [{ binary: true }] },
      { path: 'src/名字.ts', status: 'renamed', edits: [{ old_path: 'src/a.ts' }] },
    ])
  })
})

it('a file changed several times keeps each change, with a diff that only its run can read', async () => {
  const id = await acting({ files: ['new.ts'] })
  await agent('applyDiff', { id, patch: addFilePatch('new.ts', 'one'), message: 'Add it\n\nThe body.' })
  await agent('applyDiff', {
    id,
    patch: '--- a/new.ts\n+++ b/new.ts\n@@ -1 +1 @@\n-one\n+two\n',
    message: 'Fix it',
  })
  const { files, changes } = await reviewer('getChanges', { id })
  const request = { id, change: changes[1].id, path: 'new.ts' }

  expect(changes.map((change) => change.subject)).toEqual(['Add it', 'Fix it'])
  expect(files).toMatchObject([
    { status: 'added', edits: changes.map((change) => ({ change_id: change.id })) },
  ])
  expect((await reviewer('getFilePatch', request)).patch).toContain('-one\n+two\n')

  const notFound = { code: 'not_found' }
  const other = (await workspace({ withRepository: false })).agent
  await expect(reviewer('getFilePatch', { ...request, path: 'old.ts' })).rejects.toMatchObject(notFound)
  await expect(reviewer('getFilePatch', { ...request, id: await started() })).rejects.toMatchObject(notFound)
  await expect(other('getFilePatch', request)).rejects.toMatchObject(notFound)
  await expect(other('getChanges', { id })).rejects.toMatchObject(notFound)
})
