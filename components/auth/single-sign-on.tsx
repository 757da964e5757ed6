import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { buttonClass } from '@/components/ui/button'
import type { SingleSignOn } from '@/lib/contracts/sign-in'

/** Stands above a password form, unless passwords are switched off. */
export function SingleSignOnLink({ offer: { name, url, isOnlyWay } }: { offer: SingleSignOn }): ReactElement {
  const t = useTranslations('auth.signOn')
  return (
    <>
      <a href={url} className={buttonClass({ size: 'lg', variant: isOnlyWay ? 'primary' : 'secondary' })}>
        <span className="truncate">{name ? t('continueWith', { name }) : t('continue')}</span>
      </a>
      <p
        hidden={isOnlyWay}
        className="flex items-center gap-3 text-muted text-xs before:flex-1 before:border-line before:border-t after:flex-1 after:border-line after:border-t"
      >
        {t('or')}
      </p>
    </>
  )
}
