import fc from 'fast-check'
import { NextIntlClientProvider } from 'next-intl'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { ThemeProvider } from '@/lib/client/theme'
import { MESSAGES } from '@/lib/i18n/messages'
import { Markdown } from './markdown'

function html(text) {
  return renderToStaticMarkup(
    <NextIntlClientProvider locale="en" timeZone="UTC" messages={MESSAGES.en}>
      <ThemeProvider initial="light">
        <Markdown text={text} />
      </ThemeProvider>
    </NextIntlClientProvider>,
  )
}

const shown = (text) => html(text).replace(/<[^>]*>/g, '')

const HIDING_PLACES = [
  (word) => `<!-- ${word} -->`,
  (word) => `text <span hidden title="${word}">`,
  (word) => `<details>\n${word}\n</details>`,
  (word) => `[text](https://example.com/${word})`,
  (word) => `[text](https://example.com "${word}")`,
  (word) => `[](${word})`,
  (word) => `[unused]: https://example.com "${word}"`,
  (word) => `[//]: # (${word})`,
  (word) => `[^note]: ${word}`,
  (word) => `![${word}](a.png)`,
  (word) => `![[a](${word})](a.png)`,
  (word) => `| a |\n| - |\n| b | ${word} |`,
  (word) => `a | b\n- | -\n\`c\\|\` || d | ${word}`,
  (word) => `\`\`\`js ${word}\nx\n\`\`\``,
  (word) => `\`\`\`mermaid\ngraph TD\n%% ${word}\n\`\`\``,
  (word) => `${'>'.repeat(150)} ${word}`,
  (word) => `${'- '.repeat(150)}${word}`,
  (word) => `${'*a '.repeat(40)}${word}${' b*'.repeat(40)}`,
]

test('every word is shown once, wherever Markdown could hide it', () => {
  const margins = fc.constantFrom('', '> ', '  ', '> > ', '\t')
  const block = fc.tuple(
    fc.constantFrom(...HIDING_PLACES),
    margins,
    fc.constantFrom('\n', '\n\n', '\r\n', '\n\n- a\n'),
  )
  fc.assert(
    fc.property(fc.array(block, { minLength: 1, maxLength: 5 }), (blocks) => {
      const text = blocks
        .map(([place, margin, end], index) => place(`word${index}x`).replace(/^/gm, margin) + end)
        .join('')
      const page = shown(text)
      for (const index of blocks.keys()) expect(page.split(`word${index}x`)).toHaveLength(2)
    }),
    { seed: 5, numRuns: 300 },
  )
})

test('only web and mail addresses become links, and nothing becomes an image or a script', () => {
  const page = html(
    '[a](javascript:alert(1)) [b](JaVa&#x53;cript:x) <data:text/html,x> [c](//example.com) [d](/api/v1/me) README.md ![e](https://example.com/e.png) <script>x</script> [f](https://example.com/f)',
  )
  expect(page.match(/(?:href|src)="[^"]*"/g)).toEqual(['href="https://example.com/f"'])
  expect(page).not.toMatch(/<(?:img|script)/)
})

test('hidden characters are revealed when written as entities, and in code', () => {
  expect(shown('a&#x202E;b `c\u200Bd`\n\n```\ne\u2066f\n```')).toBe('aU+202Eb cU+200BdeU+2066f')
})

test('bold text closes beside Chinese punctuation', () => {
  expect(html('**注意：**先备份')).toContain('<strong>注意：</strong>')
})

test('headings never skip a level', () => {
  expect(html('### a\n# b\n#### c\n## d').match(/<h\d/g)).toEqual(['<h3', '<h3', '<h4', '<h4'])
})

test('emphasis nested thousands deep is drawn', () => {
  expect(shown(`${'*a '.repeat(5000)}middle${' b*'.repeat(5000)}`)).toContain('middle')
})
