import fc from 'fast-check'
import { expect, it } from 'vitest'
import { LANGUAGES } from '@/lib/domain/language'
import { normalizeScope } from '@/lib/domain/paths/normalize'
import { explainGaps } from './advice'
import { PLAN_PARTS } from './part-names'
import { partNamedBy } from './parts'
import { readPlan } from './read'
import { planTemplate } from './template'

const read = (markdown: string) => readPlan(markdown, { requiresScope: true })

it.each<[string, string[]]>([
  ['Call `res.json()` in Next.js 1.2.3, e.g. `/api/users` and/or `@scope/pkg`: https://example.com/a.ts', []],
  [
    'Use `process.env`, `res.json`, `Next.js`, `application/json`, `node scripts/a.js`, `.test.ts`, `../x.ts`',
    [],
  ],
  [
    'Edit Makefile, .env.example and (app/(shop)/[id]/page.tsx).',
    ['Makefile', '.env.example', 'app/(shop)/[id]/page.tsx'],
  ],
  [
    '- `src/**/*.ts`\n- `docs/`\n- `docs/My Notes.md`\n- `a.ts#L10`',
    ['src/**/*.ts', 'docs/', 'docs/My Notes.md', 'a.ts'],
  ],
  [
    '- `src/a.ts (new)`\n- `b.ts（新建）`\n- `app/(new)/`\n- `c.ts (unchanged)`',
    ['src/a.ts', 'b.ts', 'app/(new)/'],
  ],
  ['- old.ts → new.ts\n- `a.ts -> b.ts`', ['old.ts', 'new.ts', 'a.ts', 'b.ts']],
  [
    '- **src/a.ts**: x\n- pkg/__init__.py (new)\n- `src/{b,c}.ts`',
    ['src/a.ts', 'pkg/__init__.py', 'src/b.ts', 'src/c.ts'],
  ],
  ['修改src/a.ts中的函数，并更新部署说明.md和Dockerfile里的端口', ['src/a.ts', '部署说明.md', 'Dockerfile']],
  ['`a.ts`\n```ts\nimport b from "src/b.ts"\n```', ['a.ts']],
  ['Add to `.gitignore`:\n```\ndist/\nout.log\n```', ['.gitignore']],
  ['`a.ts`\n### Files not to modify\n- `b.ts`\n### Also\n- `c.ts`', ['a.ts', 'c.ts']],
  ['Do not touch:\n- `b.ts`\n\nEdit:\n- `a.ts`', ['a.ts']],
  ['- `a.ts`\n\n以下文件不需要修改：\n- `b.ts`', ['a.ts']],
  ['- `a.ts`\n\n**不修改的文件**\n- `b.ts`', ['a.ts']],
  ['Edit `a.ts` without changing `b.ts` or `c.ts`; `d.ts` stays unchanged.', ['a.ts']],
  ['- `a.ts`: add a flag, do not change the signature\n- `b.ts`（无需修改）', ['a.ts']],
  ['Change these without changing behaviour:\n- `a.ts`', ['a.ts']],
  ['| File | Change |\n|-|-|\n| bin/run | Add |\n| b.ts | No change |', ['bin/run']],
  [
    '```\nsrc/\n├── auth/\n│   └── a.ts  # new\n├── b.ts (unchanged)\n└── c.ts\n```',
    ['src/auth/a.ts', 'src/c.ts'],
  ],
  ['- `src/auth/`\n  - `a.ts`: x\n- `b.ts`', ['src/auth/a.ts', 'b.ts']],
  ['`a.ts` <!-- `b.ts` -->\n\n## Non-goals\n`c.ts`', ['a.ts']],
])('finds the scope of %j', (changes, files) => {
  expect(read(`## Changes\n${changes}`).files).toEqual(files)
})

it.each([
  '| Step | Owner | Action |\n|-|-|-|\n| 1 | agent | **Add** `it` |',
  '| 状态 | 任务 | 内容 |\n|-|-|-|\n| 未开始 | T1 | ⏳ Add it |',
  '| # | Task |\n|-|-|\n| 1 | Add it ✅ |\n| 2 | TBD |\n---',
])('names the task in %j', (table) => {
  expect(read(`## Tasks\n${table}`).tasks).toEqual(['Add it'])
})

it('knows headings whatever their ornaments', () => {
  const headings = [
    '【需求分析】',
    'II. Files to Create/Modify',
    '（三）影響範圍',
    '4️⃣ 实施计划 (Plan)',
    'Risks & Mitigations',
  ]
  expect(headings.map(partNamedBy)).toEqual(PLAN_PARTS)
  expect(['非目标', 'Non-goals', 'Files not to modify', 'Risk 1: x'].filter(partNamedBy)).toEqual([])
})

it.each(LANGUAGES)('takes the %s template only once it is filled', (language) => {
  const template = planTemplate(language)
  expect(read(template).missing).toEqual(PLAN_PARTS)
  expect(new Set(explainGaps(read(template).gaps, language)).size).toBe(5)
  const filled = template.replace(/`<.+?>`/, '`a.ts`').replace(/<.+?>/g, 'Fix it')
  expect(read(filled)).toMatchObject({ complete: true, title: 'Fix it', files: ['a.ts'], tasks: ['Fix it'] })
})

it('asks for paths only where a scope is needed, and lets a list replace them', () => {
  const plan = '## Changes\nTidy the code.'
  expect(read(plan).gaps).toContainEqual({ part: 'changes', reason: 'no_paths' })
  expect(readPlan(plan, { requiresScope: false }).missing).not.toContain('changes')
  expect(readPlan(`${plan} \`a.ts\``, { requiresScope: true, files: ['./b.ts'] }).files).toEqual(['b.ts'])
})

it('refuses a plan past a limit, and names the limit', () => {
  expect(() => read('字'.repeat(350_000))).toThrow('1 MiB')
  expect(() => read(`${'> '.repeat(101)}x`)).toThrow('100 levels')
  expect(() =>
    read(Array.from({ length: 101 }, (_, depth) => `${'  '.repeat(depth)}- x`).join('\n')),
  ).toThrow('100 levels')
})

it('gives a valid scope for any text, and the same reading with CRLF', () => {
  const pieces = [
    '\n',
    '\n',
    ' ',
    '`',
    '```',
    '**',
    '- ',
    '|',
    '---',
    '/',
    '..',
    'a.ts',
    'src/',
    '└── ',
    '改',
    '(',
    ')',
    '<!--',
    '\\',
  ]
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }), (list) => {
      const plan = `## Changes\n${list.join('')}`
      const reading = read(plan)
      expect(normalizeScope(reading.files)).toEqual(reading.files)
      expect(read(plan.replaceAll('\n', '\r\n'))).toEqual(reading)
    }),
    { seed: 1, numRuns: 1500 },
  )
})

it.each([
  '1. Add it\n   - with care\n2. **Test** it',
  '1) Add it\n  - with care\n2) Test it',
  '- [ ] Add it\n  - [ ] with care\n- [x] Test it',
  '### Step 1: Add it\n1. With care\n### 2. Test it\nSoon.',
  '**1. Add it**\nWith care.\n\n**2. Test it**',
  '1、Add it\n2、Test it',
  '- Add it\n- Test it',
])('takes the steps %j for tasks', (steps) => {
  expect(read(`## Steps\n${steps}`).tasks).toEqual(['Add it', 'Test it'])
})

it('finds no task in prose', () => {
  expect(read('## Steps\nFirst add it, then test it.').gaps).toContainEqual({
    part: 'steps',
    reason: 'no_table',
  })
})

it('says which paths it guessed, and which it could not take', () => {
  const changes = `## Changes
- Modify \`src/a.ts\`: use the helper of \`src/util.ts\`
- \`src/b.ts\` calls it and needs nothing
- \`user guide/intro.md\`: explain it
- \`/home/dev/shop/src/c.ts\` (new)
- \`/etc/home/dev/shop/d.conf\`, then run \`node scripts/a.js\``
  expect(readPlan(changes, { requiresScope: true, root: '/home/dev/shop' })).toMatchObject({
    files: ['src/a.ts', 'src/util.ts', 'src/b.ts', 'src/c.ts'],
    guessed: ['src/util.ts', 'src/b.ts'],
    skipped: ['user guide/intro.md', '/etc/home/dev/shop/d.conf'],
  })
  expect(read(changes).skipped).toContain('/home/dev/shop/src/c.ts')
})

it.each([
  ['a bar in code', '| Task | Note |\n|-|-|\n| Return `string | null` | x |', 'Return string | null'],
  [
    'a bare path',
    '| Task |\n|-|\n| Edit shop/__init__.py and __main__.py |',
    'Edit shop/__init__.py and __main__.py',
  ],
  ['full-width bars', '｜任务｜状态｜\n｜——｜——｜\n｜添加｜未开始｜', '添加'],
  ['too few delimiters', '| # | Task | Note |\n| --- | --- |\n| 1 | Add it | x |', 'Add it'],
])('reads a table with %s', (_name, table, task) => {
  expect(read(`##步骤\n${table}\n**Risks**\nFew.`).tasks).toEqual([task])
})
