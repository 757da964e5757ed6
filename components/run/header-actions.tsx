'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { deferred } from '@/components/ui/deferred'
import { useOpenDialog } from '@/components/ui/dialog-host'
import { useCan, useViewer } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import { CloseButton } from './close-button'

const AskReviewDialog = deferred(() => import('./ask-review-dialog'))
const DeleteDialog = deferred(() => import('./delete-dialog'))

/** A run can be deleted once it is closed, so that one stray press cannot reach a live one. */
export function HeaderActions({ run }: { run: Run }): ReactElement {
  const t = useTranslations()
  const open = useOpenDialog()
  const [isAdmin, canReview, viewer] = [useCan('administer'), useCan('review'), useViewer()]
  const waitsForReview = (run.also_waiting_for ?? run.waiting_for) === 'review'
  const mayAsk = waitsForReview && (isAdmin || (canReview && run.owner?.id === viewer.id))
  const style = { variant: 'ghost', size: 'sm', className: '-mx-1.5 -my-1' } as const
  return (
    <>
      {mayAsk && (
        <Button
          {...style}
          onClick={() => open((close) => <AskReviewDialog runId={run.id} onClose={close} />)}
        >
          {t('approvals.ask.open')}
        </Button>
      )}
      {isAdmin && run.closed && (
        <Button {...style} onClick={() => open((close) => <DeleteDialog runId={run.id} onClose={close} />)}>
          {t('run.delete.open')}
        </Button>
      )}
      <CloseButton run={run} />
    </>
  )
}
