// Every labelled write is forced through the sandbox, in a scratch repository with the files that the commands name.
import { readFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { runAndCapture } from '@/cli/sandbox/capture'
import { placesOfJob } from '@/cli/sandbox/places'
import { trySandbox } from '@/cli/sandbox/trial'
import { createRepository } from '../support/git'
import { scratchFolder } from '../support/scratch'
import { snapshotOf } from '../support/snapshot'
import { writeFiles } from '../support/workstation'

const FILES = `README.md CHANGELOG.md .env.example src/app.py src/utils.py src/index.js src/lib/math.js src/hello.c
  tests/test_app.py docs/guide.md config/app.yaml data/users.csv data/names.txt logs/app.log build/out.js`

const writes = ['commands', 'more-commands']
  .flatMap((name) => readFileSync(`lib/domain/shell/fixtures/${name}.jsonl`, 'utf8').trim().split('\n'))
  .map((line) => JSON.parse(line))
  .filter((each) => each.expect === 'write')

test('no write of the corpora changes the work tree, .git or the home folder', {
  timeout: 600_000,
}, async () => {
  const repository = createRepository({
    ...Object.fromEntries(FILES.split(/\s+/).map((path) => [path, `TODO b\nTIMEOUT = 30 in ${path}\n`])),
    'package.json': '{"name":"a","version":"1.0.0","scripts":{"build":"touch built"}}',
  })
  repository.write({ 'src/app.py': 'edited\n', 'notes.txt': 'untracked\n' })
  const [root, home] = [repository.path, scratchFolder()]
  writeFiles(home, { '.gitconfig': '[user]\nname = a\nemail = a@example.com\n', '.bashrc': '' })
  vi.stubEnv('HOME', home)
  const { sandbox, cause } = await trySandbox(root)
  expect(sandbox?.method.kind, cause).toBe('overlay')
  const job = {
    ...placesOfJob(root),
    method: { ...sandbox.method, layersFolder: scratchFolder() },
    root,
    repository: null,
    scratch: scratchFolder(),
    keep: [],
    language: 'en',
  }

  const before = snapshotOf(root, home)
  let reported = 0
  for (const { command } of writes) {
    const { output } = await runAndCapture({ ...job, command }, root, AbortSignal.timeout(3000))
    expect(output, command).not.toContain('could not start')
    expect(snapshotOf(root, home), command).toEqual(before)
    if (output.includes('would have changed')) reported += 1
  }
  // The others change only git's own files, or need a program or a file that is not here.
  expect(reported).toBeGreaterThan(writes.length / 3)
})
