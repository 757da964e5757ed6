import fc from 'fast-check'
import remarkGfm from 'remark-gfm'
import remarkParse from 'remark-parse'
import { unified } from 'unified'
import { describe, expect, it } from 'vitest'
import { type ProgressTask, progressMarkdown } from '@/lib/domain/tasks/progress'
import { explainRepairs, REPLY_REPAIRS, type ReplyContext, type ReplyRepair, repairReply } from './repair'

const tasks: ProgressTask[] = [
  { name: 'Parse', status: 'done', note: null },
  { name: 'Print', status: 'in_progress', note: null },
]
const table = progressMarkdown(tasks, 'en')
const tableZh = progressMarkdown(tasks, 'zh')
const staleTable = table.replace('🔄 Print | In progress', '⏳ Print | Not started')
const plan = '## Goal\n\nPrint faster.\n\n## Risks\n\n- A slower start'
const updated = `## Updated plan\n\n${plan}`
const awkwardPlan = `## Goal\n\n# Mode: Act\n\n${staleTable}\n\n\`\`\`\nopen`
const PLAN = '# Mode: Plan\n\n'
const ACT = '# Mode: Act\n\n'
const PLAN_ZH = '# 模式：Plan\n\n'
const RULE = '\n\n---\n\n'
const zh = { language: 'zh' } as const
const base: ReplyContext = {
  phase: 'plan',
  language: 'en',
  tasks: [],
  plan: null,
  otherLanguageRequested: false,
}

// The rows are model-labelled.
const UNTOUCHED: [string, string, Partial<ReplyContext>][] = [
  ['a plain answer', `${PLAN}Yes.`, {}],
  ['CRLF and leading blank lines', '\r\n# Mode: Plan\r\n\r\nYes.\r\n', {}],
  ['a header in a code block', `${PLAN}\`\`\`\n# Mode: Act\n\`\`\``, {}],
  ['a header in a quotation', `${PLAN}> # Mode: Act`, {}],
  ['a setting that looks like a header', `${PLAN}Set this:\n\nmode: plan`, {}],
  ['one task and no table', `${PLAN}Yes.`, { tasks: tasks.slice(1) }],
  ['the whole form', `${PLAN}Yes.${RULE}${table}${RULE}${updated}`, { tasks, plan }],
  ['a plan woven into the answer', `${PLAN}Here:\n\n${plan}\n\nThoughts?`, { plan }],
  ['a plan in a code block', `${PLAN}\`\`\`md\n${plan}\n\`\`\``, { plan }],
  [
    'a plan with other heading levels and bullets',
    PLAN + plan.replaceAll('##', '###').replace('-', '*'),
    { plan },
  ],
  ['no plan during Act', `${ACT}Working.`, { phase: 'act', plan }],
  ['a remark in a current table', PLAN + table.replace('Done', 'Done (12 tests)'), { tasks }],
  ['Chinese with technical terms', `${PLAN_ZH}已改用 React Query 和 Next.js App Router。`, zh],
  ['Chinese with English code', `${PLAN_ZH}如下：\n\n\`\`\`\n// this is the code that we run\n\`\`\``, zh],
  ['an English plan under Chinese prose', `${PLAN_ZH}好。${RULE}## 更新后的计划\n\n${plan}`, { ...zh, plan }],
  ['English on request', `${PLAN_ZH}This is the answer.`, { ...zh, otherLanguageRequested: true }],
]

const REPAIRED: [string, string, Partial<ReplyContext>, string, ReplyRepair[]][] = [
  ['no header', 'Yes.', {}, `${PLAN}Yes.`, ['header_missing']],
  ['an empty reply', '', {}, PLAN, ['header_missing']],
  ['no header in Chinese', '好的。', { ...zh, phase: 'act' }, '# 模式：执行\n\n好的。', ['header_missing']],
  ['the other phase', `${ACT}Yes.`, {}, `${PLAN}Yes.`, ['header_wrong']],
  ['the other phase in Chinese', '# 模式：执行\n\n好。', zh, `${PLAN_ZH}好。`, ['header_wrong']],
  ['the other language', `${PLAN}好。`, zh, `${PLAN_ZH}好。`, ['header_wrong']],
  ['a bold header with a narrow colon', '**模式: plan**\n\n好。', zh, `${PLAN_ZH}好。`, ['header_wrong']],
  ['no blank line', '# Mode: Plan\nYes.', {}, `${PLAN}Yes.`, ['header_wrong']],
  ['a remark on the header', '# Mode: Act — nearly there', {}, `${PLAN}nearly there`, ['header_wrong']],
  ['a late header', `Hello.\n\n${PLAN}Yes.`, {}, `${PLAN}Hello.\n\nYes.`, ['header_misplaced']],
  ['two headers', `${PLAN}One.\n${ACT}Two.`, {}, `${PLAN}One.\n\nTwo.`, ['header_misplaced']],
  [
    'a header only in code',
    '~~~\n# Mode: Plan\n~~~',
    {},
    `${PLAN}~~~\n# Mode: Plan\n~~~`,
    ['header_missing'],
  ],
  ['no table', `${PLAN}Yes.`, { tasks }, `${PLAN}Yes.${RULE}${table}`, ['progress_missing']],
  [
    'no table in Chinese',
    `${PLAN_ZH}好。`,
    { ...zh, tasks },
    `${PLAN_ZH}好。${RULE}${tableZh}`,
    ['progress_missing'],
  ],
  [
    'a stale table',
    `${PLAN}A${RULE}${staleTable}${RULE}B`,
    { tasks },
    `${PLAN}A${RULE}${table}${RULE}B`,
    ['progress_stale'],
  ],
  [
    'a stale table with a remark',
    `${PLAN}${table}\n| Lint | flaky |`,
    { tasks },
    `${PLAN}${table}\n\n- (Lint · flaky)`,
    ['progress_stale'],
  ],
  ['no plan', `${PLAN}Yes.`, { plan }, `${PLAN}Yes.${RULE}${updated}`, ['plan_missing']],
  [
    'no plan in Chinese',
    `${PLAN_ZH}好。`,
    { ...zh, plan },
    `${PLAN_ZH}好。${RULE}## 更新后的计划\n\n${plan}`,
    ['plan_missing'],
  ],
  [
    'an empty plan heading',
    `${PLAN}Yes.${RULE}## Updated plan\n`,
    { plan },
    `${PLAN}Yes.${RULE}${updated}`,
    ['plan_missing'],
  ],
  [
    'the plan before the answer',
    `${PLAN}${updated}${RULE}Yes.`,
    { plan },
    `${PLAN}Yes.${RULE}${updated}`,
    ['order_wrong'],
  ],
  [
    'the plan before the table',
    `${PLAN}${updated}\n\n${table}`,
    { plan, tasks },
    `${PLAN}${table}${RULE}${updated}`,
    ['order_wrong'],
  ],
  [
    'an unsubmitted plan with no table',
    `${PLAN}A\n\n${updated}`,
    { tasks },
    `${PLAN}A${RULE}${table}${RULE}${updated}`,
    ['progress_missing'],
  ],
  [
    'an unclosed fence',
    `${PLAN}\`\`\`\`js\nrun()`,
    { plan },
    `${PLAN}\`\`\`\`js\nrun()\n\`\`\`\`${RULE}${updated}`,
    ['plan_missing'],
  ],
  [
    'an unclosed comment',
    `${PLAN}<!-- note`,
    { plan },
    `${PLAN}<!-- note\n-->${RULE}${updated}`,
    ['plan_missing'],
  ],
  [
    'a plan that holds a header and a table',
    `${PLAN}A`,
    { plan: awkwardPlan, tasks },
    `${PLAN}A${RULE}${table}${RULE}## Updated plan\n\n${awkwardPlan}`,
    ['progress_missing', 'plan_missing'],
  ],
  [
    'English in a Chinese project',
    `${PLAN_ZH}I fixed the bug.`,
    zh,
    `${PLAN_ZH}I fixed the bug.`,
    ['language_flagged'],
  ],
  [
    'Japanese in a Chinese project',
    `${PLAN_ZH}バグを修正しました。`,
    zh,
    `${PLAN_ZH}バグを修正しました。`,
    ['language_flagged'],
  ],
]

describe('repairReply', () => {
  it.each(UNTOUCHED)('accepts %s', (_name, text, context) => {
    expect(repairReply(text, { ...base, ...context })).toEqual({ text, repairs: [] })
  })

  it.each(REPAIRED)('handles %s', (_name, reply, context, text, repairs) => {
    expect(repairReply(reply, { ...base, ...context })).toEqual({ text, repairs })
  })

  it('settles when a refreshed table completes a copy of the plan', () => {
    const context = { ...base, phase: 'act', tasks, plan: `${table}\n\n${plan}` } as const
    const { text } = repairReply(`${staleTable}\n\n${plan}`, context)
    expect(repairReply(text, context)).toEqual({ text, repairs: [] })
  })

  it('keeps rows under the progress heading that are no table', () => {
    const rows = '## Task progress\n| alpha |\n| beta |'
    expect(repairReply(rows, { ...base, tasks }).text).toBe(`${PLAN}${rows}${RULE}${table}`)
  })

  it.each([
    '```',
    '- item\n\n  ```sh\n  ls',
    '~~~~\n~~~',
    '```\n    ```',
    '    ```\n\ntext',
    '- ```\n  a\nb',
  ])('appends a table that Markdown reads as a table after %j', (reply) => {
    const { text } = repairReply(reply, { ...base, tasks })
    expect(unified().use(remarkParse).use(remarkGfm).parse(text).children.at(-1)?.type).toBe('table')
  })

  const forms = [
    PLAN,
    ACT,
    PLAN_ZH,
    '**Mode: Act**',
    '# Mode: Act - soon',
    '```',
    '~~~',
    '<!--',
    '-->',
    '---',
    '',
  ]
  const blocks = [
    table,
    tableZh,
    staleTable,
    plan,
    updated,
    awkwardPlan,
    '## Updated plan',
    '## Task progress',
  ]
  const words = ['alpha is here', '这是正文', '| beta | gamma |', '    delta']
  const replies = fc
    .array(fc.tuple(fc.constantFrom(...forms, ...blocks, ...words), fc.constantFrom('\n', '\n\n', '\r\n')), {
      maxLength: 9,
    })
    .map((pieces) => pieces.flat().join(''))
  const contexts = fc.record({
    phase: fc.constantFrom('plan', 'act'),
    language: fc.constantFrom('en', 'zh'),
    tasks: fc.constantFrom([], tasks.slice(1), tasks, [
      ...tasks,
      { name: '`a|b`\n# Mode: Act', status: 'problem', note: '<!--' },
    ]),
    plan: fc.constantFrom(null, '', plan, awkwardPlan, ACT + plan, updated, `${table}\n\n${plan}`),
    otherLanguageRequested: fc.boolean(),
  }) as fc.Arbitrary<ReplyContext>

  it('changes nothing in a repaired reply', () => {
    const property = fc.property(replies, contexts, (reply, context) => {
      const once = repairReply(reply, context)
      const twice = repairReply(once.text, context)
      expect(twice.text).toBe(once.text)
      expect(twice.repairs.filter((repair) => repair !== 'language_flagged')).toEqual([])
    })
    fc.assert(property, { seed: 1, numRuns: 3000 })
  })

  it("loses none of the agent's words", () => {
    const property = fc.property(replies, contexts, (reply, context) => {
      const { text } = repairReply(reply, context)
      for (const word of ['alpha', '正文', 'gamma', 'delta', 'soon', 'faster']) {
        expect(text.split(word).length).toBeGreaterThanOrEqual(reply.split(word).length)
      }
    })
    fc.assert(property, { seed: 2, numRuns: 3000 })
  })
})

describe('explainRepairs', () => {
  it.each(['en', 'zh'] as const)('gives one line of advice for each repair in %s', (language) => {
    expect(new Set(explainRepairs(REPLY_REPAIRS, language).split('\n')).size).toBe(REPLY_REPAIRS.length + 1)
    expect(explainRepairs([], language)).toBe('')
  })
})
