'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { CopyBlock } from '@/components/ui/copy-button'
import { Dialog } from '@/components/ui/dialog'

interface SecretDialogProps {
  title: string
  description: string
  secret: string
  onClose: () => void
}

/** A token or a link, which is shown only this once. */
export function SecretDialog({ title, description, secret, onClose }: SecretDialogProps): ReactElement {
  const t = useTranslations('settings.tokens')
  return (
    <Dialog open hasNoCloseButton title={title} description={description} onOpenChange={onClose}>
      <CopyBlock text={secret} />
      {/* The form before it had its buttons on the right, where the second half of a double click lands. */}
      <div className="mt-5">
        <Button variant="primary" onClick={onClose}>
          {t('done')}
        </Button>
      </div>
    </Dialog>
  )
}
