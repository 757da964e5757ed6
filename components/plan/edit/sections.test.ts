import { expect, test } from 'vitest'
import { readPlan } from '@/lib/domain/plan/read'
import { planText } from '@/tests/support/plans'
import { editedText, sectionsOf } from './sections'

const sectionsIn = (markdown) => sectionsOf({ markdown, ...readPlan(markdown, { requiresScope: false }) })

test.each([
  ['plain', `# Greet\n\n${planText()}`],
  ['with CRLF', `# Greet\r\n\r\n${planText().replaceAll('\n', '\r\n')}`],
])('an edit of a plan that is %s changes only its own part', (_form, markdown) => {
  const sections = sectionsIn(markdown)
  const clean = `# Greet\n\n${planText()}`
  expect(editedText(sections, {})).toBe(clean)
  expect(editedText(sections, { impact: 'Every page changes.' })).toBe(
    clean.replace('Only the greeting changes.', '\nEvery page changes.'),
  )
})
