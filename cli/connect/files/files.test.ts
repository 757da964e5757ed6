import { describe, expect, it } from 'vitest'
import { parseJson, removeJson, setJson } from './json'
import { valueAt } from './text'
import { parseToml, removeTable, restoreSwitch, setTable, switchOff } from './toml'

const SERVER = ['servers', 'actgate']
const asSaved = (text: string) => [text, text.replaceAll('\n', '\r\n'), `\uFEFF${text}`]
const comments = (text: string) => text.match(/note \d/g)

describe('JSON', () => {
  it.each(
    [
      '',
      '// note 1',
      '{}',
      '{"a":1}',
      '{\n\t"a": 1, // note 1\n\t/* note 2 */\n}\n',
      '// note 1\n{\n  "servers": {\n    "mine": {} // note 2\n  }\n  // note 3\n}\n',
      '{\n  "servers": {\n    // note 1\n  },\n  "url": "http://a/*b*/"\n}\n',
    ].flatMap(asSaved),
  )('adds a value to %j and takes it out again, keeping every comment', (text) => {
    const added = setJson(text, SERVER, { command: 'a "b"' })
    expect(valueAt(parseJson(added), SERVER)).toEqual({ command: 'a "b"' })
    expect(setJson(added, SERVER, { command: 'a "b"' })).toBe(added)
    const removed = removeJson(added, SERVER)
    expect({ servers: {}, ...parseJson(removed) }).toEqual({ servers: {}, ...parseJson(text) })
    for (const edited of [added, removed]) {
      expect(comments(edited)).toEqual(comments(text))
      expect(edited.startsWith('\uFEFF')).toBe(text.startsWith('\uFEFF'))
      if (text.includes('\r')) expect(edited).not.toMatch(/(?<!\r)\n/)
    }
  })

  it.each([
    ['[]', 'JSON object'],
    ['{"servers": []}', '"servers" is not an object'],
    ['{"servers": {}, "servers": {}}', 'twice'],
  ])('refuses %s', (text, cause) => {
    expect(() => setJson(text, SERVER, {})).toThrow(cause)
  })
})

describe('TOML', () => {
  it.each(
    [
      '',
      '# note 1\nmodel = "a"\n',
      '[features] # note 1\nother = true\n\n[servers.mine]\nargs = [\n  ["a"],\n]\n',
      '[features]\ntty = true # note 1\n',
      '[profiles.a.features]\ntty = true\n',
      'features.other = true\n',
      'text = """\n[features]\ntty = true\n"""\n',
    ].flatMap(asSaved),
  )('edits %j and puts it back', (text) => {
    const edit = (given: string) => setTable(switchOff(given, 'features', 'tty'), SERVER, { args: ['a\\b'] })
    const edited = edit(text)
    expect(parseToml(edited)).toMatchObject({
      features: { tty: false },
      servers: { actgate: { args: ['a\\b'] } },
    })
    expect(edit(edited)).toBe(edited)
    expect(restoreSwitch(removeTable(edited, SERVER), 'features', 'tty')).toBe(text)
  })

  it('refuses an inline table, which takes no more entries', () => {
    expect(() => setTable('servers = { mine = {} }\n', SERVER, { a: 1 })).toThrow('Write it as a [table]')
  })

  it('removes a table that is written under its own header, and keeps what follows it', () => {
    const rest = '# note 1\n[servers.mine]\na = 1\n'
    expect(removeTable(`[servers.actgate]\nargs = ["a"]\n\n${rest}`, SERVER).trimStart()).toBe(rest)
  })
})
