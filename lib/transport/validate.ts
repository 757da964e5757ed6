import type { z } from 'zod'
import type { FieldLimit, Operation } from '@/lib/contracts/operation'
import { ActgateError } from '@/lib/domain/errors'

export function tooLarge({ subject, bytes }: FieldLimit): ActgateError {
  const message = `${subject} may be at most ${bytes / 1024 / 1024} MiB.`
  return new ActgateError('too_large', message, { limit_bytes: bytes })
}

/** The operation's input, or an error that names the field. Sizes come first, as they cost least. */
export function validate(operation: Operation, request: unknown): unknown {
  for (const [field, limit] of Object.entries(operation.fieldLimits ?? {})) {
    const value = (request as Record<string, unknown> | null | undefined)?.[field]
    if (typeof value === 'string' && sizeOf(value, limit) > limit.bytes) {
      throw tooLarge(limit)
    }
  }
  const parsed = operation.input.safeParse(request, { error: plainWords })
  if (parsed.success) {
    return parsed.data
  }
  const [issue] = parsed.error.issues
  const field = issue?.path.join('.') || 'body'
  throw new ActgateError('invalid_request', `${field}: ${issue?.message}`, { field })
}

function sizeOf(value: string, limit: FieldLimit): number {
  return limit.encoding
    ? Buffer.byteLength(value.replace(/\s+/g, ''), limit.encoding)
    : Buffer.byteLength(value)
}

function plainWords(issue: z.core.$ZodRawIssue): string | undefined {
  return issue.code === 'invalid_type' && issue.input === undefined ? 'is required' : undefined
}
