import type { z } from 'zod'
import type { FieldLimit, Operation } from '@/lib/contracts/operation'
import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { VALIDATION_TEXT } from '@/lib/i18n/catalogs/validation'
import { localize } from '@/lib/i18n/translate'
import { issueSentence } from './issue-sentence'

export const ANY_BODY: FieldLimit = { subject: 'body', bytes: LIMITS.bodyBytes }

export function tooLarge({ subject, bytes }: FieldLimit): ActgateError {
  const mebibytes = bytes / 1024 / 1024
  const message = localize(VALIDATION_TEXT, `tooLarge.${subject}`, { mebibytes })
  return new ActgateError('too_large', message, { limit_bytes: bytes })
}

/** For a way in that cannot tell from a body's size alone: all but the fields with limits of their own. */
export function checkBodySize({ fieldLimits = {} }: Operation, request: object): void {
  const others = Object.entries(request).filter(([field]) => !Object.hasOwn(fieldLimits, field))
  if (Buffer.byteLength(JSON.stringify(others)) > ANY_BODY.bytes) {
    throw tooLarge(ANY_BODY)
  }
}

/** The operation's input, or an error that names the field. Sizes come first, as they cost least. */
export function validate(operation: Operation, request: unknown): unknown {
  const fields = request as Record<string, unknown> | null | undefined
  for (const [field, name] of Object.entries(operation.misnamedFields ?? {})) {
    if (fields?.[field] !== undefined && fields[name] === undefined) {
      throw new ActgateError('invalid_request', localize(VALIDATION_TEXT, 'misnamedField', { field, name }), {
        field,
      })
    }
  }
  for (const [field, limit] of Object.entries(operation.fieldLimits ?? {})) {
    const value = fields?.[field]
    if (typeof value === 'string' && sizeOf(value, limit) > limit.bytes) {
      throw tooLarge(limit)
    }
  }
  const parsed = operation.input.safeParse(request, { reportInput: true })
  if (parsed.success) {
    return parsed.data
  }
  const issue = parsed.error.issues[0] as z.core.$ZodIssue
  const unknownKey = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []
  const field = [...issue.path, ...unknownKey].join('.') || 'body'
  throw new ActgateError('invalid_request', issueSentence(field, issue), { field })
}

function sizeOf(value: string, limit: FieldLimit): number {
  return limit.encoding
    ? Buffer.byteLength(value.replace(/\s+/g, ''), limit.encoding)
    : Buffer.byteLength(value)
}
