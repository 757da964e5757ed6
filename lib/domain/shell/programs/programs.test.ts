import { describe, expect, test } from 'vitest'
import { words } from '../argument'
import { classifyCommand } from '../classify'
import { PROGRAMS } from './index'

test('no program has two entries', () => {
  const names = PROGRAMS.flatMap((program) => words(program.names))
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([])
})

describe.each(PROGRAMS.map((program) => [words(program.names)[0], program]))('%s', (_name, program) => {
  const { reads = [], writes = {}, unknown = [] } = program

  test('has a reason and an example', () => {
    expect(program.reason).toMatch(/\w.+\.$/)
    expect(reads.length + Object.keys(writes).length + unknown.length).toBeGreaterThan(0)
  })

  test.each(reads)('reads: %s', (command) => {
    expect(classifyCommand(command).effect).toBe('read')
  })

  test.each(Object.entries(writes))('writes: %s', (command, paths) => {
    const result = classifyCommand(command)
    expect([result.effect, result.writes.map((write) => write.path)]).toEqual(['write', paths])
  })

  test.each(unknown)('is of unknown effect: %s', (command) => {
    expect(classifyCommand(command).effect).toBe('unknown')
  })
})
