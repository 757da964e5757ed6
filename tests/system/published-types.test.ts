import { spawnSync } from 'node:child_process'
import { expect, it } from 'vitest'
import manifest from '@/package.json'

it("compiles the published types in a project that lacks Node's types", () => {
  const files = Object.values(manifest.exports).flatMap((target) => target.types ?? [])
  const options = ['--ignoreConfig', '--strict', '--module', 'nodenext', '--noEmit', '--types', '']
  const compiled = spawnSync('node_modules/.bin/tsc', [...options, ...files], { encoding: 'utf8' })
  expect(compiled).toMatchObject({ status: 0, stdout: '' })
})
