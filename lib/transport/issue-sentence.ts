// Says what is wrong with a field as a sentence, in each language.
import type { z } from 'zod'
import type { Localized } from '@/lib/domain/language'
import { VALIDATION_TEXT } from '@/lib/i18n/catalogs/validation'
import { joinList, localize } from '@/lib/i18n/translate'

type Issue = z.core.$ZodIssue

const { types: TYPES, rules: RULES } = VALIDATION_TEXT.en

export function issueSentence(field: string, issue: Issue): Localized {
  return localize(VALIDATION_TEXT, 'sentence', { field, problem: problemOf(issue) })
}

function problemOf(issue: Issue): Localized {
  switch (issue.code) {
    case 'unrecognized_keys':
      return localize(VALIDATION_TEXT, 'problems.unknownField')
    case 'invalid_type':
      return issue.input === undefined
        ? localize(VALIDATION_TEXT, 'problems.required')
        : localize(VALIDATION_TEXT, 'problems.wrongType', { type: typeName(issue.expected) })
    case 'invalid_value':
      return localize(VALIDATION_TEXT, 'problems.notOneOf', {
        values: joinList(issue.values.map((value) => String(value ?? ''))),
      })
    case 'too_big':
      return localize(VALIDATION_TEXT, 'problems.tooBig', {
        origin: issue.origin,
        bound: String(issue.maximum),
      })
    case 'too_small':
      return issue.minimum === 1 && (issue.origin === 'string' || issue.origin === 'array')
        ? localize(VALIDATION_TEXT, 'problems.empty')
        : localize(VALIDATION_TEXT, 'problems.tooSmall', {
            origin: issue.origin,
            bound: String(issue.minimum),
          })
    default: {
      const rule = keysOf(RULES).find((key) => RULES[key] === issue.message)
      return localize(VALIDATION_TEXT, rule ? `rules.${rule}` : 'problems.invalidForm')
    }
  }
}

function typeName(name: string): Localized {
  const type = keysOf(TYPES).find((key) => key === name) ?? 'other'
  return localize(VALIDATION_TEXT, `types.${type}`, { name })
}

function keysOf<Group extends object>(group: Group): (keyof Group)[] {
  return Object.keys(group) as (keyof Group)[]
}
