'use client'

import Link from 'next/link'
import { useSelectedLayoutSegment } from 'next/navigation'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { Page, PageHeader } from '@/components/ui/layout'
import { useCan } from '@/lib/client/viewer'

const SECTIONS = [
  { name: 'projects', href: '/settings' },
  { name: 'members', href: '/settings/members' },
  { name: 'tokens', href: '/settings/tokens' },
  { name: 'webhooks', href: '/settings/webhooks', adminOnly: true },
  { name: 'account', href: '/settings/account' },
] as const

export function SettingsFrame({ children }: { children: ReactNode }): ReactElement {
  const t = useTranslations('settings')
  const current = useSelectedLayoutSegment() ?? 'projects'
  const isAdmin = useCan('administer')
  const sections = SECTIONS.filter((section) => isAdmin || !('adminOnly' in section))
  return (
    <Page>
      <PageHeader title={t('title')} />
      <nav
        aria-label={t('title')}
        className="-mt-3 mb-5 flex overflow-x-auto sm:gap-1 shadow-[inset_0_-1px_var(--color-line)]"
      >
        {sections.map(({ name, href }) => (
          <Link
            key={name}
            href={href}
            aria-current={name === current ? 'page' : undefined}
            className="flex h-10 shrink-0 items-center border-transparent border-b-2 px-1.5 max-sm:text-[0.8125rem] sm:px-2.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {t(`${name}.title`)}
          </Link>
        ))}
      </nav>
      <div className="space-y-5">{children}</div>
    </Page>
  )
}
