import type { AnswerOf } from '@/lib/contracts/operations'
import { useOperation } from './queries'
import { useCan } from './viewer'

const POLL_MS = 30_000

/** Counts the waiting runs. A reviewer gets those that they own or must review. A viewer cannot review, so gets everyone's. */
export function useInboxCounts():
  | Pick<AnswerOf<'getInbox'>, 'waiting_count' | 'everyones_waiting_count' | 'has_runs'>
  | undefined {
  const mine = useCan('review')
  // A hidden tab has no stream, and that is just when the count in its title matters.
  return useOperation(
    'getInbox',
    { limit: 1, mine },
    { refetchInterval: POLL_MS, refetchIntervalInBackground: true },
  ).data
}
