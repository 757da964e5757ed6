import { useEffect, useState } from 'react'
import { useRead } from '@/lib/client/queries'
import type { AnswerOf } from '@/lib/contracts/operations'

/** The events after `after`, up to `last`, have been checked, and no others. */
export type Checked = Pick<AnswerOf<'checkChain'>, 'after' | 'last' | 'problem'>

export interface ChainCheck {
  checked: Checked | null
  failed: boolean
  retry: () => void
  checkAll: () => void
}

/** Checks the newest stretch, and then each event that arrives, one bounded request at a time. */
export function useChainCheck(runId: string, seq: number): ChainCheck {
  const read = useRead()
  const [checked, setChecked] = useState<Checked | null>(null)
  const [failed, setFailed] = useState(false)
  const isBehind = !failed && (checked === null || (checked.problem === null && checked.last < seq))

  useEffect(() => {
    if (!isBehind) return
    let isCurrent = true
    read('checkChain', { id: runId, after: checked?.last }).then(
      ({ after, last, problem }) => {
        if (!isCurrent) return
        // A tape that has become shorter, as after a restore, would otherwise be asked for without end.
        if (checked && last <= checked.last && !problem) setFailed(true)
        else setChecked({ after: checked?.after ?? after, last, problem })
      },
      () => isCurrent && setFailed(true),
    )
    return () => {
      isCurrent = false
    }
  }, [read, runId, checked, isBehind])

  return {
    checked,
    failed,
    retry: () => setFailed(false),
    checkAll: () => setChecked({ after: 0, last: 0, problem: null }),
  }
}
