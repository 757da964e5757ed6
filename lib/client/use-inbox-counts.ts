import type { AnswerOf } from '@/lib/contracts/operations'
import { useOperation } from './queries'

const POLL_MS = 30_000

export function useInboxCounts(): Pick<AnswerOf<'getInbox'>, 'waiting_count' | 'has_runs'> | undefined {
  // A hidden tab has no stream, and that is just when the count in its title matters.
  return useOperation(
    'getInbox',
    { limit: 1 },
    { refetchInterval: POLL_MS, refetchIntervalInBackground: true },
  ).data
}
