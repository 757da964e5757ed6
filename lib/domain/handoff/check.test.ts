import { describe, expect, it } from 'vitest'
import { checkHandoff, feedbackFromExecute, HANDOFF_CATEGORIES } from './check'

const context = {
  trigger_reason: 'The refund rules conflict.',
  problem_details: 'Rule 2 allows what rule 5 forbids.\n',
  modification_suggestions: ['Drop rule 5'],
}

function refusal(code: string, words: string) {
  return expect.objectContaining({ code, message: expect.stringContaining(words) })
}

describe('checkHandoff', () => {
  it('refuses a handoff without a context', () => {
    expect(() => checkHandoff(undefined, 'en')).toThrow(refusal('invalid_request', 'context_for_handoff'))
  })

  it.each(Object.keys(context))('names %s when it is missing or blank', (field) => {
    for (const value of [undefined, '', ' \u3000\u200b\n']) {
      expect(() => checkHandoff({ ...context, [field]: value }, 'zh')).toThrow(
        refusal('invalid_request', field),
      )
    }
  })

  it.each(HANDOFF_CATEGORIES)('accepts the category %s', (category) => {
    expect(checkHandoff({ ...context, category }, 'en')).toEqual({ ...context, category })
  })

  it.each(['implementation_bug', 'Sample quality', 'environment'])('leaves %s to Execute', (category) => {
    expect(() => checkHandoff({ ...context, category }, 'en')).toThrow(
      refusal('not_a_design_problem', 'yourself'),
    )
  })

  it('lists the categories when given an unknown one', () => {
    expect(() => checkHandoff({ ...context, category: 'x' }, 'en')).toThrow(
      refusal('invalid_request', 'coverage_gap'),
    )
  })

  it.each([
    '请优化',
    '請優化一下設計。',
    '建议进一步完善方案',
    '改改',
    'please improve',
    'Fix it!',
    '1. Make the design better',
    'TBD',
    '...',
  ])('refuses %j with an example', (suggestion) => {
    const vague = { ...context, modification_suggestions: ['Drop rule 5', suggestion] }
    expect(() => checkHandoff(vague, 'en')).toThrow(refusal('vague_suggestion', 'For example'))
    expect(() => checkHandoff(vague, 'zh')).toThrow(refusal('vague_suggestion', '例如'))
  })

  it.each([
    'Use UTC',
    'Add an index',
    'fix rules.yaml',
    '超时改为30秒',
    '加索引',
    '删除规则5',
    '请优化退款规则：上限改为500',
  ])('accepts the short but concrete %j', (suggestion) => {
    const checked = checkHandoff({ ...context, modification_suggestions: suggestion }, 'en')
    expect(checked.modification_suggestions).toEqual([suggestion])
  })
})

describe('feedbackFromExecute', () => {
  it('holds every field as sent, flat', () => {
    const whole = { ...context, execution_output_dir: '../out', category: 'other' }
    expect(feedbackFromExecute(checkHandoff(whole, 'en'), new Date(0))).toStrictEqual({
      ...whole,
      handoff_type: 'execute_to_init',
      timestamp: '1970-01-01T00:00:00.000Z',
    })
  })
})
