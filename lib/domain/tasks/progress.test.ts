import { toString as textOf } from 'mdast-util-to-string'
import remarkGfm from 'remark-gfm'
import remarkParse from 'remark-parse'
import { unified } from 'unified'
import { describe, expect, it } from 'vitest'
import { progressMarkdown, shortTaskName } from './progress'

describe('progressMarkdown', () => {
  it('is empty without tasks', () => {
    expect(progressMarkdown([], 'en')).toBe('')
  })

  it('puts the icon before the name and the note after the status', () => {
    const tasks = [{ name: 'load\r\nuser_id', status: 'problem', note: '配置格式错误' }] as const
    expect(progressMarkdown(tasks, 'zh')).toBe(
      '## 当前任务进度\n\n| 任务 | 状态 |\n| --- | --- |\n| ⚠️ load user_id | 出现问题（配置格式错误） |',
    )
    expect(progressMarkdown(tasks, 'en')).toBe(
      '## Task progress\n\n| Task | Status |\n| --- | --- |\n| ⚠️ load user_id | Problem (配置格式错误) |',
    )
  })

  it.each(['a | b', 'a \\| b\\', '**a** __b__ ~~c~~', '`a`', '![a](b)', '<img src=x>', '&amp;'])(
    'keeps %j as text',
    (text) => {
      const markdown = progressMarkdown([{ name: text, status: 'done', note: text }], 'en')
      const table = unified().use(remarkParse).use(remarkGfm).parse(markdown).children[1]
      const cells = table?.type === 'table' ? table.children[1]?.children : []
      expect(cells?.map((cell) => textOf(cell, { includeHtml: false }))).toEqual([
        `✅ ${text}`,
        `Done (${text})`,
      ])
    },
  )
})

describe('shortTaskName', () => {
  it.each([
    ['a', 60],
    ['e\u0301', 60],
    ['汉', 30],
    ['👨‍👩‍👧', 30],
  ])('keeps %s whole up to %i times, and then cuts between graphemes', (grapheme, most) => {
    expect(shortTaskName(grapheme.repeat(most))).toBe(grapheme.repeat(most))
    expect(shortTaskName(grapheme.repeat(most + 1))).toBe(`${grapheme.repeat(most - 1)}…`)
  })
})
