import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const read = (path: string) => readFileSync(path, 'utf8')

/** How each grammar or theme under this licence names itself in a bundle. */
function marksOf(licence: RegExp) {
  return ['tm-grammars/grammars', 'tm-themes/themes'].flatMap((folder) => {
    const notice = read(join('node_modules', folder, '../NOTICE'))
    return [...notice.matchAll(/^Files: +(.+)\n.*\nSPDX: +(.+)/gm)]
      .filter(([, , spdx]) => licence.test(spdx))
      .flatMap(([, files]) => files.split(', '))
      .map((file) => JSON.parse(read(join('node_modules', folder, file))).displayName)
      .map((name) => `"displayName":"${name}"`)
  })
}

test('the build holds no grammar or theme under the GPL', () => {
  const scripts = readdirSync('dist/web', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.includes('chunks') && path.endsWith('.js'))
    .map((path) => read(join('dist/web', path)))
  const isBundled = (mark: string) => scripts.some((script) => script.includes(mark))

  expect(marksOf(/^MIT$/).some(isBundled)).toBe(true)
  expect(marksOf(/GPL|GNU/)).not.toEqual([])
  expect(marksOf(/GPL|GNU/).filter(isBundled)).toEqual([])
})
