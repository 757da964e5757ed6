import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { afterAll, describe, expect, it } from 'vitest'
import { removeScratchFolders, scratchFolder } from '@/tests/support/scratch'
import { classifyCommand } from '../classify'

afterAll(removeScratchFolders)

const effectOf = (command: string) => classifyCommand(command, { mayUseSh: true }).effect

/** Bash writes nothing for these, and dash makes a file. */
const WRITE_IN_SH = [
  'ls &>/dev/null touch x',
  'ls &>>/dev/null touch x',
  'env ls -a &>/dev/null 2>&1 touch x',
  '[[ a > b ]]',
  '[[ -z a || touch == x ]]',
  '[[ a =~ a|tee ]]',
  '(( touch - x ))',
  'n=1; (( n > 10 ))',
  "echo $'a\\'; touch x; # '",
  'echo $[1>2]',
  'a[1>2]=3',
]

const SAME_IN_BOTH = [
  'ls &>/dev/null',
  'command -v node &>/dev/null && echo found',
  'cd . &>/dev/null; ls',
  '[[ -f a || -d b ]] && cat a',
  '[[ $PWD == /a* && $HOME != /b ]]',
  '[[ a =~ ^(a|b)$ ]]',
  'count=0; (( count++ ))',
  'echo $(( 2 > 1 ))',
  "grep $'\\t' a",
  'ls {a,b}',
]

describe('syntax that sh reads differently', () => {
  it.each(WRITE_IN_SH)('%s has an unknown effect', (command) => {
    expect(effectOf(command)).toBe('unknown')
  })

  it.each(SAME_IN_BOTH)('%s only reads', (command) => {
    expect(effectOf(command)).toBe('read')
  })

  it.runIf(existsSync('/bin/dash'))('is as dash really reads it', () => {
    const writes = (command: string) => {
      const cwd = scratchFolder()
      spawnSync('/bin/dash', ['-c', command], { cwd, input: '' })
      return readdirSync(cwd).length > 0
    }
    expect([...WRITE_IN_SH, ...SAME_IN_BOTH].filter(writes)).toEqual(WRITE_IN_SH)
  })

  it('still finds what cannot be undone in it, and does not count on a cd that sh would lose', () => {
    const hazardsOf = (command: string) =>
      classifyCommand(command).commands.flatMap(({ hazards = [] }) => hazards)
    expect(hazardsOf('ls &>/dev/null npm publish')).toMatchObject([{ action: 'publish' }])
    expect(effectOf('cd build &>/dev/null && touch a')).toBe('unknown')
  })
})
