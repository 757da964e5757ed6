'use client'

import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { FormDialog } from '@/components/ui/form-dialog'
import { toast } from '@/components/ui/toast'
import { deleteRun } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'

export default function DeleteDialog({
  runId,
  onClose,
}: {
  runId: string
  onClose: () => void
}): ReactElement {
  const t = useTranslations('run.delete')
  const router = useRouter()
  const remove = useAction(deleteRun, {
    onSuccess() {
      toast.success(t('done'))
      router.replace('/runs')
    },
  })
  return (
    <FormDialog
      title={t('title')}
      description={t('description')}
      submitLabel={t('submit')}
      variant="danger"
      action={remove}
      onSubmit={() => remove.mutate({ id: runId })}
      onClose={onClose}
    />
  )
}
