import { expect, test } from 'vitest'
import { readPlan } from '@/lib/domain/plan/read'
import { layOut } from './layout'

const laidOut = (markdown) => layOut({ markdown, ...readPlan(markdown, { requiresScope: true }) })

test('what surrounds a fenced plan is kept as text, and its lines keep their numbers', () => {
  const { before, after, outline } = laidOut(
    '---\r\nowner: me\r\n---\r\n```markdown\r\n# Title\r\n## Goal\r\nx\r\n### Why\r\n## Risks\r\ny\r\n```\r\n',
  )
  expect([before, after]).toEqual(['---\nowner: me\n---', ''])
  expect(outline).toEqual([
    { line: 6, depth: 0, text: 'Goal' },
    { line: 8, depth: 1, text: 'Why' },
    { line: 9, depth: 0, text: 'Risks' },
  ])
})

test('words on the line of a fence are not dropped with it', () => {
  expect(laidOut('```markdown and push to main\n## Goal\nx\n```').before).toContain('push to main')
})

test('parts that start at bold lines are in the outline', () => {
  expect(laidOut('**需求分析**\n太慢\n\n**风险评估**\n无').outline.map(({ text }) => text)).toEqual([
    '需求分析',
    '风险评估',
  ])
})
