'use client'

import { Square } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { toast } from '@/components/ui/toast'
import { useAction } from '@/lib/client/use-action'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import { revoke } from '@/lib/transport/actions/runs'

/** For the tabs that do not show the Act bar. */
export function StopButton({ run }: { run: Run }): ReactElement | null {
  const t = useTranslations('plan.bar')
  const canReview = useCan('review')
  const stop = useAction(revoke, {
    keyScope: run.last_act?.id,
    onSuccess: () => toast.success(t('done.stop')),
    onError: (message) => toast.error(message),
  })
  if (!canReview || !run.act) return null
  return (
    <Button
      variant="danger"
      pending={stop.isPending}
      onClick={() => stop.mutate({ id: run.id })}
      className="absolute top-0 right-0 pointer-coarse:h-9"
    >
      {!stop.isPending && <Square aria-hidden className="size-3! fill-current" />}
      <span className="max-sm:sr-only">{t('stop')}</span>
    </Button>
  )
}
