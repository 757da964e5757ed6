import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from '@playwright/test'
import { scratchFolder } from '../support/scratch'
import { runCli, startServer } from '../support/server'
import { expectExamplesCompile, expectExportsWork } from './consumer'
import { expectDemoCommits } from './demo'
import { CHECKOUT, filesUnder, install, NODES, run, runtimeOf, tarball } from './installing'

const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
const manifest = manifestIn(CHECKOUT)
const SOURCES = { 'the tarball': tarball, 'a git URL': async () => `git+${pathToFileURL(CHECKOUT).href}` }

test('the tarball holds the build, the licence of all that it carries, and no native code', async () => {
  const folder = scratchFolder()
  await run(await runtimeOf(process.execPath), folder, 'tar', '-xzf', await tarball())
  const root = join(folder, 'package')
  const files = filesUnder(root)
  const top = files.filter((file) => !file.includes('/') && file !== 'README.md')
  expect(top).toEqual(['LICENSE', 'bin', 'dist', 'package.json'])
  expect(files.filter((file) => /\.node$|(?:^|\/)\.env/.test(file))).toEqual([])

  const notices = readFileSync(join(root, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8')
  const carried = files
    .filter((file) => /node_modules\/(?:@[^/]+\/)?[^/]+\/package\.json$/.test(file))
    .map((file) => manifestIn(join(root, file, '..')))
    .map(({ name, version }) => `${name} ${version}`)
  expect(carried).toContain(`next ${manifest.devDependencies.next}`)
  expect(carried.filter((name) => !notices.includes(`\n${name}`))).toEqual([])
})

for (const [name, source] of Object.entries(SOURCES)) {
  for (const node of NODES) {
    for (const place of ['locally', 'globally'] as const) {
      test(`${name} installs ${place} on Node ${node}, and runs the demo`, async ({ page }) => {
        const runtime = await runtimeOf(node)
        const { folder, output, root, program } = await install(runtime, await source(), place)
        expect(output).not.toMatch(/EBADENGINE|deprecated/)
        const installed = filesUnder(root)
        const options = { program, env: { PATH: runtime.path } }
        expect((await runCli(['--version'], options)).stdout).toBe(`${manifest.version}\n`)
        // The hook has a bundle of its own.
        expect(await runCli(['hook', 'codex'], { ...options, input: '{' })).toMatchObject({
          code: 2,
          stderr: expect.not.stringContaining('not built'),
        })

        const server = await startServer(options)
        await expectDemoCommits(server, page)
        if (place === 'locally') {
          await expectExportsWork(runtime, folder, server)
          await expectExamplesCompile(runtime, folder)
        }
        expect(await server.stop()).toBe(0)
        // The package's folder may well be read-only.
        expect(filesUnder(root)).toEqual(installed)
      })
    }
  }
}
