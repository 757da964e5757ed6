import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query'
import { useTranslations } from 'next-intl'
import { createContext, useContext } from 'react'
import type { Result } from '@/lib/contracts/resources/error'
import { isActgateError } from '@/lib/domain/errors'
import { refresh } from './live/refresh'
import { fromWire, isUnreachable, unreachable } from './read'

/** Words for a failed query or action: ours when the server had none to give, else the server's. */
export function useErrorMessage(): (error: Error) => string {
  const t = useTranslations('common.errors')
  return (error) => {
    if (isUnreachable(error)) return t('unreachable')
    if (isActgateError(error) && error.code === 'unauthorized') return t('unauthorized')
    return error.message
  }
}

/** Tells the person that a secret in what they sent was masked. The shell provides it. */
export const MaskedTextContext = createContext<() => void>(() => {})

interface ActionOptions<Input, Answer> {
  /** Runs as soon as the server confirms, even if the component has gone by then. */
  onSuccess?: (answer: Answer, input: Input) => void
  onError?: (message: string, error: Error) => void
}

type Action<Input, Answer> = UseMutationResult<Answer, Error, Input> & { errorMessage: string | null }

/** Calls a server action. It stays pending until the page shows the outcome, and is never retried. */
export function useAction<Input, Answer>(
  action: (input: Input) => Promise<Result<Answer>>,
  options: ActionOptions<Input, Answer> = {},
): Action<Input, Answer> {
  const client = useQueryClient()
  const describe = useErrorMessage()
  const onMasked = useContext(MaskedTextContext)
  const mutation = useMutation({
    async mutationFn(input: Input): Promise<Answer> {
      const result = await action(input).catch(() => null)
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
