import { ActgateError } from '@/lib/domain/errors'
import type { Language } from '@/lib/domain/language'
import { HANDOFF_TEXT } from '@/lib/i18n/catalogs/handoff'
import { translate, translator } from '@/lib/i18n/translate'
import { isVague } from './vague'

/** The faults of a design. */
export const HANDOFF_CATEGORIES = [
  'business_rules',
  'tool_definition',
  'checker_design',
  'coverage_gap',
  'other',
] as const
export type HandoffCategory = (typeof HANDOFF_CATEGORIES)[number]

/** The faults that Execute fixes itself. */
export const EXECUTION_CATEGORIES: readonly string[] = ['implementation_bug', 'sample_quality', 'environment']

export interface HandoffInput {
  trigger_reason?: string
  problem_details?: string
  modification_suggestions?: string[] | string
  execution_output_dir?: string
  category?: string
}

export type HandoffContext = {
  trigger_reason: string
  problem_details: string
  modification_suggestions: string[]
  execution_output_dir?: string
  category?: HandoffCategory
}

export type FeedbackFromExecute = HandoffContext & {
  handoff_type: 'execute_to_init'
  timestamp: string
}

const QUOTED_CHARACTERS = 80

/** Returns the handoff with its text as sent, or throws with advice on what to send instead. */
export function checkHandoff(context: HandoffInput | undefined, language: Language): HandoffContext {
  if (context === undefined) throw missing('context_for_handoff', language)
  // The category comes first: polishing the fields of a handoff that cannot be accepted is wasted work.
  const category = checkCategory(context.category, language)
  const { trigger_reason, problem_details, execution_output_dir } = context
  if (!hasText(trigger_reason)) throw missing('trigger_reason', language)
  if (!hasText(problem_details)) throw missing('problem_details', language)
  return {
    trigger_reason,
    problem_details,
    modification_suggestions: checkSuggestions(context.modification_suggestions, language),
    ...(hasText(execution_output_dir) && { execution_output_dir }),
    ...(category !== undefined && { category }),
  }
}

export function feedbackFromExecute(context: HandoffContext, timestamp: string | Date): FeedbackFromExecute {
  return {
    handoff_type: 'execute_to_init',
    ...context,
    timestamp: typeof timestamp === 'string' ? timestamp : timestamp.toISOString(),
  }
}

function checkCategory(given: string | undefined, language: Language): HandoffCategory | undefined {
  if (!hasText(given)) return undefined
  const name = given.trim().toLowerCase().replace(/[ -]/g, '_')
  const category = HANDOFF_CATEGORIES.find((known) => known === name)
  if (category !== undefined) return category
  const t = translator(HANDOFF_TEXT, language)
  const details = { field: 'category' }
  if (EXECUTION_CATEGORIES.includes(name)) {
    throw new ActgateError('not_a_design_problem', t('notADesignProblem', { category: name }), details)
  }
  throw new ActgateError(
    'invalid_request',
    t('unknownCategory', { known: HANDOFF_CATEGORIES.join(', ') }),
    details,
  )
}

function checkSuggestions(given: string[] | string | undefined, language: Language): string[] {
  const suggestions = [given].flat().filter(hasText)
  if (suggestions.length === 0) throw missing('modification_suggestions', language)
  const vague = suggestions.find(isVague)
  if (vague === undefined) return suggestions
  const quoted = [...vague.trim()].slice(0, QUOTED_CHARACTERS).join('')
  throw new ActgateError(
    'vague_suggestion',
    translate(HANDOFF_TEXT, language, 'vague', { suggestion: quoted }),
    {
      field: 'modification_suggestions',
    },
  )
}

function missing(field: keyof typeof HANDOFF_TEXT.en.fields, language: Language): ActgateError {
  const t = translator(HANDOFF_TEXT, language)
  return new ActgateError('invalid_request', t('missing', { field, content: t(`fields.${field}`) }), {
    field,
  })
}

function hasText(value: string | undefined): value is string {
  return value !== undefined && /[^\s\p{Cf}]/u.test(value)
}
