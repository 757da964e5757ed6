import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query'
import { useTranslations } from 'next-intl'
import { createContext, type ReactNode, useContext } from 'react'
import type { Result } from '@/lib/contracts/resources/error'
import { isActgateError } from '@/lib/domain/errors'
import { withIdempotencyKey } from './idempotency'
import { refresh } from './live/refresh'
import { fromWire, isUnreachable, unreachable } from './read'
import { signInLink } from './sign-in-link'

/** Words for a failed query or action: ours when the server had none to give, else the server's. */
export function useErrorMessage(): (error: Error) => ReactNode {
  const t = useTranslations('common.errors')
  const label = useTranslations('common.fields')
  return (error) => {
    if (isUnreachable(error)) return t('unreachable')
    if (isActgateError(error) && error.code === 'unauthorized')
      return t.rich('unauthorized', { link: signInLink })
    // A sentence about a field begins with the field's name in the API, and the page has its own name for it.
    const field = isActgateError(error) ? String(error.details?.field) : ''
    const name = field.split('.').findLast((part) => !/^\d+$/.test(part)) as Parameters<typeof label>[0]
    const isNamed = error.message.startsWith(`${field} `) && label.has(name)
    return isNamed ? label(name) + error.message.slice(field.length + 1) : error.message
  }
}

/** Tells the person that a secret in what they sent was masked. The shell provides it. */
export const MaskedTextContext = createContext<() => void>(() => {})

export interface ActionOptions<Input, Answer> {
  /** Runs as soon as the server confirms, even if the component has gone by then. */
  onSuccess?: (answer: Answer, input: Input) => void
  onError?: (message: ReactNode, error: Error) => void
  /** When this value changes, the same input counts as a new request and not as a retry. */
  keyScope?: string | undefined
}

export type Action<Input, Answer> = UseMutationResult<Answer, Error, Input> & { errorMessage: ReactNode }

/** Calls a server action. It stays pending until the page shows the outcome, and only the person retries it. */
export function useAction<Input, Answer>(
  action: (input: Input, key: string) => Promise<Result<Answer>>,
  options: ActionOptions<Input, Answer> = {},
): Action<Input, Answer> {
  const client = useQueryClient()
  const describe = useErrorMessage()
  const onMasked = useContext(MaskedTextContext)
  const mutation = useMutation({
    async mutationFn(input: Input): Promise<Answer> {
      const result = await withIdempotencyKey(input, options.keyScope ?? '', (key) =>
        action(input, key),
      ).catch(() => null)
      if (!result) throw unreachable()
      if (!result.ok) throw fromWire(result.error)
      return result.data
    },
    onSuccess(answer, input) {
      options.onSuccess?.(answer, input)
      if (typeof answer === 'object' && answer !== null && 'masked_fields' in answer) onMasked()
    },
    onError: (error) => options.onError?.(describe(error), error),
    // A refusal often means that the page was out of date, so it is read again then too.
    onSettled: (_answer, error) => (isUnreachable(error) ? undefined : refresh(client, [])),
  })
  return { ...mutation, errorMessage: mutation.error && describe(mutation.error) }
}
