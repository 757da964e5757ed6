import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { planBody } from './body'
import { partNamedBy } from './parts'
import { readPlan } from './read'

const fixture = (name: string) => readFileSync(new URL(`./fixtures/samples/${name}`, import.meta.url), 'utf8')
const read = (markdown: string) => readPlan(markdown, { requiresScope: true })
const expected = JSON.parse(fixture('expected.json'))

describe.each(Object.keys(expected))('the sample %s', (name) => {
  const markdown = fixture(name)

  it('gives its parts, scope and tasks', () => {
    const { complete, missing, files, tasks } = read(markdown)
    expect({ complete, missing, files, tasks: tasks.length }).toEqual(expected[name])
  })

  it('locates each part at its heading', () => {
    const lines = markdown.split(/\r?\n/)
    for (const { part, line } of read(markdown).locations)
      expect(partNamedBy(lines[line - 1] ?? '')).toBe(part)
  })

  it('reads the same however it was saved or wrapped', () => {
    const plain = markdown.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')
    const { files, tasks, gaps } = read(markdown)
    for (const variant of [
      plain.replaceAll('\n', '\r\n'),
      plain.replaceAll('\n', '\r'),
      plain.replace(/^.+$/gm, '\u001B[1m$&\u001B[0m\u0000'),
      plain.replaceAll('\n', '  \n'),
      plain.replace(/^/gm, '    '),
      `\n\n# Mode: Plan\n\n${plain}`,
      `\`\`\`markdown\n${planBody(plain)}\n\`\`\``,
    ]) {
      expect(read(variant)).toMatchObject({ files, tasks, gaps })
    }
  })
})

it.each(Object.entries(JSON.parse(fixture('../styles/scopes.json'))))(
  'reads a plan written as %s',
  (name, files) => {
    expect(read(fixture(`../styles/${name}`))).toMatchObject({ gaps: [], files, tasks: [expect.any(String)] })
  },
)
