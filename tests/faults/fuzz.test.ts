import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import type { HookEvent } from '@/cli/hook/events'
import { mayPrecedeTool } from '@/cli/hook/respond'
import { loadTranslator } from '@/cli/hook/translation/load'
import { CLIENT_NAMES } from '@/clients'
import { normalizePath, normalizeScope, readScopeEntry } from '@/lib/domain/paths/normalize'
import { compileProtection } from '@/lib/domain/paths/protected'
import { compileFolderScope, compileScope, unusedEntries } from '@/lib/domain/paths/scope'
import { readPlan } from '@/lib/domain/plan/read'
import { classifyCommand } from '@/lib/domain/shell/classify'
import { shellCommand } from '../support/shell-commands'
import { byForm } from './support/form'
import { damaged, fuzz, withinLimits } from './support/fuzz'

function fixtures(folder: string, ending: string): string[] {
  const url = new URL(`../../${folder}/`, import.meta.url)
  const names = readdirSync(url, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith(ending),
  )
  return names.sort().map((name) => readFileSync(new URL(name, url), 'utf8'))
}

it('reads any plan to a valid scope, and to the same with CRLF', () => {
  const shards = [
    ...'\n`*_|[]()<>#\\/:~ ',
    ...['```', '\n```\n', '\n---\n', '\n- ', '\n> ', '> ', '1. ', '<!--', '-->', '\n|---|\n', '../', '**/'],
    ...['\n## Changes\n', '\n## 实施计划\n', '└── ', '│   ', '`a.ts`', 'C:\\', '{a,b}', '&#', 'http://'],
  ]
  const plans = damaged(fc.constantFrom(...fixtures('lib/domain/plan/fixtures', '.md')), shards)
  const read = (plan: string) => withinLimits(() => readPlan(plan, { requiresScope: true }))
  fuzz('plans', byForm(500, 20_000), plans, (plan) => {
    const reading = read(plan)
    if (!plan.includes('\r')) expect(read(plan.replaceAll('\n', '\r\n'))).toEqual(reading)
    if (!reading) return
    expect(normalizeScope(reading.files)).toEqual(reading.files)
    expect(reading.tasks.filter((task) => task.trim() === '')).toEqual([])
    if (reading.complete) expect(reading.files.length * reading.tasks.length).toBeGreaterThan(0)
  })
})

it('classifies any command, and never as a read with a write before it', () => {
  const shards = [
    ...'\'"`\\(){}[]<>|&;#$*~!=\n ',
    ...[
      '$(',
      '${',
      '$((',
      '${x:-',
      '${x//',
      "$'",
      '<(',
      '<<E\n',
      '\nE\n',
      '<<<',
      '[[ ',
      '{1..9}',
      '{a,',
      '@(',
    ],
    ...['case ', ' in ', 'if ', '; do ', '; done', 'f() ', 'x=', 'x=(', 'eval ', 'env ', 'xargs ', '../'],
  ]
  const labelled = fixtures('lib/domain/shell/fixtures', '.jsonl').flatMap((text) =>
    text
      .trim()
      .split('\n')
      .map((line): string => JSON.parse(line).command),
  )
  const commands = damaged(fc.oneof(shellCommand, fc.constantFrom(...labelled)), shards)
  const classify = (command: string) => withinLimits(() => classifyCommand(command, { root: '/repository' }))
  fuzz('commands', byForm(1000, 100_000), commands, (command) => {
    const found = classify(command)
    if (found?.effect === 'read') expect([found.writes, found.unknownSyntax]).toEqual([[], []])
    expect(classify(`touch made\n${command}`)?.effect).not.toBe('read')
  })
})

/** The rules of a scope, stated the slow and plain way. */
function covers(entry: string[], path: string[]): boolean {
  const [first, ...rest] = entry
  const [name, ...below] = path
  if (first === undefined || name === undefined) return first === name
  if (first === '**') return rest.length === 0 || covers(rest, path) || covers(entry, below)
  const pattern = first.replace(/[^*\w]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`)
  return new RegExp(`^${pattern.replace(/\*+/g, '.*')}$`, 'su').test(name) && covers(rest, below)
}

const joined = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((list) => list.join(''))
const NAMES = ['a', 'a', 'b', '/', '/', '.', '[a]', '(', '?', 'é', 'e\u0301', '😀']

it('matches any path against any scope as the rules say', () => {
  const scopes = fc.array(joined([...NAMES, '*', '*', '**', '/**/', '\\', ' ']), { maxLength: 6 })
  const paths = fc.array(joined([...NAMES, '..', '*']), { minLength: 1, maxLength: 8 })
  let matches = 0
  fuzz('scopes', byForm(2000, 100_000), fc.tuple(scopes, paths), ([typed, candidates]) => {
    const scope = normalizeScope(typed.filter((entry) => 'entry' in readScopeEntry(entry)))
    const isInScope = compileScope(scope)
    const { coversTree, leadsToScope } = compileFolderScope(scope)
    const entries = scope.map((entry) => entry.replace(/\/$/, '/**').split('/'))
    for (const candidate of candidates) {
      const { inside, path } = normalizePath(candidate)
      const expected = inside && path !== '.' && entries.some((entry) => covers(entry, path.split('/')))
      expect(isInScope(path), path).toBe(expected)
      expect(path.replace(/\/$/, '')).toBe(posix.normalize(candidate).normalize().replace(/\/$/, ''))
      if (expected) expect(leadsToScope(posix.dirname(path))).toBe(true)
      if (inside && path !== '.' && coversTree(posix.dirname(path))) expect(expected).toBe(true)
      const unused = scope.filter((entry) => !compileScope([entry])(path))
      if (inside) expect(unusedEntries(scope, [path])).toEqual(unused)
      matches += Number(expected)
    }
  })
  expect(matches).toBeGreaterThan(100)
})

it('protects .git in any folder and under any spelling', () => {
  const spelling = fc.tuple(
    fc.mixedCase(fc.constantFrom('.git', '.g\u200cit', 'git~1')),
    fc.constantFrom('', '.', ' ', '::$INDEX_ALLOCATION'),
  )
  const text = damaged(joined(NAMES), ['/', '\\', '.', ':', '*'])
  const isProtected = compileProtection([])
  fuzz('protected paths', byForm(500, 20_000), fc.tuple(text, spelling, text), ([above, name, below]) => {
    expect(isProtected(`${above}/${name.join('')}/${below}`)).toBe(true)
  })
})

it('translates any payload to a whole event or turns it away, and can always refuse a tool', async () => {
  const translators = await Promise.all(CLIENT_NAMES.map(loadTranslator))
  const payloads = fixtures('clients', '.json')
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, '__proto__', 'constructor', 'mcp__a__b', 'PreToolUse', 'Bash', 'apply_patch'),
  )
  const shards = ['../', '__', '*** Add File: ', '*** Move to: ', '\n', '/', ' ']
  const changes = fc.array(
    fc.tuple(fc.noBias(fc.nat()), fc.oneof(value, damaged(fc.constant('a'), shards))),
    {
      maxLength: 3,
    },
  )
  let events = 0
  const inputs = fc.tuple(fc.constantFrom(...payloads), changes)
  fuzz('hook payloads, each to every client', byForm(1000, 40_000), inputs, ([text, replacements]) => {
    const payload = JSON.parse(text)
    for (const [pick, replacement] of replacements) {
      const fields = fieldsIn(payload)
      const [holder, name] = fields[pick % fields.length] ?? [{}, '']
      holder[name] = structuredClone(replacement)
    }
    for (const translator of translators) {
      const event = translated(() => translator.read(payload))
      if (!event) continue
      events += 1
      expect([typeof event.sessionId, typeof event.cwd]).toEqual(['string', 'string'])
      const refusal = JSON.stringify(translator.write({ refusal: 'Not now' }, event.type, payload))
      if (event.type !== 'before_tool') continue
      const { tool, kind, command, paths = [] } = event.call
      expect([tool, ...paths].filter((each) => typeof each !== 'string' || each === '')).toEqual([])
      if (kind === 'shell') expect(command).toBeTypeOf('string')
      if (kind === 'write') expect(paths).not.toEqual([])
      expect(refusal).toContain('Not now')
      expect(mayPrecedeTool(payload), 'would be refused on a failure').toBe(true)
    }
  })
  expect(events).toBeGreaterThan(500)
})

function fieldsIn(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== 'object' || value === null) return []
  const holder = value as Record<string, unknown>
  return Object.keys(holder).flatMap((name) => [[holder, name], ...fieldsIn(holder[name])])
}

/** A translator turns a payload away with a plain Error. A TypeError or the like is a crash. */
function translated(read: () => HookEvent | null): HookEvent | null {
  try {
    return read()
  } catch (error) {
    if (error instanceof Error && error.name === 'Error') return null
    throw error
  }
}
