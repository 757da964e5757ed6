'use client'

import { Archive, ArchiveRestore } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { toast } from '@/components/ui/toast'
import { useAction } from '@/lib/client/use-action'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import { closeRun, reopenRun } from '@/lib/transport/actions/runs'

export function CloseButton({ run }: { run: Run }): ReactElement | null {
  const t = useTranslations('run')
  const canReview = useCan('review')
  const onError = toast.error
  const close = useAction(closeRun, { onSuccess: () => toast.success(t('closedNow')), onError })
  const reopen = useAction(reopenRun, { onError })
  if (!canReview) return null
  const [action, Icon] = run.closed ? [reopen, ArchiveRestore] : [close, Archive]
  return (
    <Button
      variant="ghost"
      size="sm"
      disabled={action.isPending}
      onClick={() => action.mutate({ id: run.id })}
      className="-my-1 -mr-2 text-muted"
    >
      <Icon aria-hidden />
      {t(run.closed ? 'reopen' : 'close')}
    </Button>
  )
}
