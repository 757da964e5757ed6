'use client'

import { CircleAlert, Compass } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button, buttonClass } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export function NotFound(): ReactElement {
  const t = useTranslations('shell.notFound')
  return (
    <EmptyState
      icon={Compass}
      titleAs="h1"
      title={t('title')}
      description={t('description')}
      className="py-[20vh]"
    >
      <Link href="/" className={buttonClass()}>
        {t('action')}
      </Link>
    </EmptyState>
  )
}

export function PageError({ retry }: { retry: () => void }): ReactElement {
  const t = useTranslations()
  return (
    <EmptyState
      icon={CircleAlert}
      titleAs="h1"
      title={t('shell.error.title')}
      description={t('shell.error.description')}
      className="py-[20vh]"
    >
      <Button onClick={retry}>{t('common.retry')}</Button>
    </EmptyState>
  )
}
