'use client'

import { History } from 'lucide-react'
import Link from 'next/link'
import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { toast } from '@/components/ui/toast'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import { swapRun } from '@/lib/transport/actions/runs'

/** The way back to the run that a conversation had before it was cleared. */
export function SwapNotice({ run }: { run: Run }): ReactElement | null {
  // Once the new run has an Act of its own, the clearing was plainly meant.
  const otherId = run.swapped_for ?? (run.last_act ? null : run.previous_run_id)
  return otherId === null ? null : <OtherRun run={run} otherId={otherId} />
}

function OtherRun({ run, otherId }: { run: Run; otherId: string }): ReactElement | null {
  const t = useTranslations('run.swap')
  const router = useRouter()
  const canSwap = useCan('review') && run.swapped_for === null
  const other = useOperation('getRun', { id: otherId }).data
  const swap = useAction(swapRun, {
    onSuccess: (previous) => {
      toast.success(t('done'))
      router.push(`/runs/${previous.id}`)
    },
  })
  if (!other) return null

  const button = (
    <Button size="sm" pending={swap.isPending} onClick={() => swap.mutate({ id: run.id })}>
      {t('button')}
    </Button>
  )
  return (
    <Callout tone="neutral" icon={History} action={canSwap ? button : undefined}>
      {t.rich(run.swapped_for === null ? 'offer' : 'swapped', {
        title: other.title,
        link: (title) => (
          <Link href={`/runs/${other.id}`} className="font-medium underline wrap-anywhere">
            {title}
          </Link>
        ),
      })}
      {swap.errorMessage && <p role="alert">{swap.errorMessage}</p>}
    </Callout>
  )
}
