import { readdirSync, readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { composePlan, withFollowUp } from './compose'
import { readPlan } from './read'

const read = (markdown: string) => readPlan(markdown, { requiresScope: true })
const fixtures = new URL('./fixtures/samples/', import.meta.url)
const sample = (name: string) => readFileSync(new URL(name, fixtures), 'utf8')

const FIELDS = {
  title: 'Greet by name',
  requirements: 'People want their name.',
  changes: [{ path: 'src/a.ts', change: 'Add the name' }],
  impact: 'Only the greeting.',
  steps: ['Change it', 'Test it'],
  risks: 'A name may be empty.',
}

it('writes a whole plan', () => {
  expect(composePlan('', FIELDS, 'en')).toBe(`# Greet by name

## Requirements

People want their name.

## Changes

- \`src/a.ts\`: Add the name

## Impact

Only the greeting.

## Implementation Plan

1. Change it
2. Test it

## Risks

A name may be empty.
`)
})

it.each(['# Risks\nNone here', 'Why\n===\ntext', '```js\nopen(', '<!-- open'])(
  'keeps the field %j within its part',
  (requirements) => {
    const plan = composePlan('', { ...FIELDS, requirements }, 'zh')
    expect(read(plan)).toMatchObject({ complete: true, files: ['src/a.ts'], tasks: FIELDS.steps })
    expect(composePlan(plan, { requirements: 'Short.' }, 'zh')).toBe(
      composePlan('', { ...FIELDS, requirements: 'Short.' }, 'zh'),
    )
  },
)

it('completes a plan from a client’s plan mode, and keeps its text', () => {
  const native = sample('20-native-claude-style.md')
  const plan = composePlan(native, { impact: 'None on others.', risks: 'Low.' }, 'en')
  expect(plan).toContain(native.trim())
  expect(read(plan)).toMatchObject({ complete: true, files: read(native).files, tasks: read(native).tasks })
  const confirmed = composePlan(plan, { changes: FIELDS.changes }, 'en')
  expect(read(confirmed)).toMatchObject({ complete: true, files: ['src/a.ts'], tasks: read(native).tasks })
  expect(confirmed).toContain('## Verification')
})

it.each(readdirSync(fixtures).filter((name) => name.endsWith('.md')))(
  'replaces each part of %s, and only that',
  (name) => {
    const before = read(sample(name))
    for (const part of ['requirements', 'changes', 'impact', 'steps', 'risks']) {
      expect(read(composePlan(sample(name), { [part]: FIELDS[part] }, 'en')), part).toMatchObject({
        title: before.title,
        missing: before.missing.filter((each) => each !== part),
        files: part === 'changes' ? ['src/a.ts'] : before.files,
        tasks: part === 'steps' ? FIELDS.steps : before.tasks,
      })
    }
    const followed = withFollowUp(sample(name), 'Also greet at night.', ['src/b.ts'], 'en')
    expect(followed).toMatch(/## Follow-up\n\nAlso greet at night.\n\n- `src\/b.ts`$/)
  },
)
