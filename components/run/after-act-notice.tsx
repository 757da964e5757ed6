'use client'

import { GitPullRequest } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { toast } from '@/components/ui/toast'
import { useAction } from '@/lib/client/use-action'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import { revoke } from '@/lib/transport/actions/runs'

/** What the last Act still allows in Plan, with the Stop that ends it. */
export function AfterActNotice({ run }: { run: Run }): ReactElement | null {
  const t = useTranslations()
  const canReview = useCan('review')
  const stop = useAction(revoke, {
    keyScope: `after ${run.last_act?.id}`,
    onSuccess: () => toast.success(t('plan.bar.done.stop')),
    onError: (message) => toast.error(message),
  })
  if (run.act || (!run.shipping_until && !run.follow_ups_until)) return null
  const allowed = run.follow_ups_until ? (run.shipping_until ? 'both' : 'followUps') : 'shipping'
  return (
    <Callout
      tone="neutral"
      icon={GitPullRequest}
      action={
        canReview && (
          <Button size="sm" pending={stop.isPending} onClick={() => stop.mutate({ id: run.id })}>
            {t('plan.bar.stop')}
          </Button>
        )
      }
    >
      {t(`run.afterAct.${allowed}`)}
    </Callout>
  )
}
