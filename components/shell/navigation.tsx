'use client'

import Link from 'next/link'
import { usePathname } from 'next/navigation'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { useInboxCounts } from '@/lib/client/use-inbox-counts'

function NavigationLink({ href, children }: { href: string; children: ReactNode }): ReactElement {
  const pathname = usePathname()
  const current = pathname === href || pathname.startsWith(`${href}/`)
  return (
    <Link
      href={href}
      aria-current={current ? 'page' : undefined}
      className="flex h-8 shrink-0 items-center gap-1 rounded-md px-1 max-sm:text-[0.8125rem] font-medium text-muted -outline-offset-2 pointer-coarse:h-10 hover:text-ink aria-[current]:bg-subtle aria-[current]:text-ink sm:px-3"
    >
      {children}
    </Link>
  )
}

export function Navigation(): ReactElement {
  const t = useTranslations()
  const waiting = useInboxCounts()?.waiting_count ?? 0
  return (
    <nav
      aria-label={t('shell.navigation')}
      className="relative flex min-w-0 flex-1 overflow-x-auto max-sm:justify-between sm:gap-1"
    >
      <NavigationLink href="/">
        {t('inbox.title')}
        {waiting > 0 && (
          <Badge tone="accent" className="h-4.5 rounded-full tabular-nums">
            {waiting}
          </Badge>
        )}
      </NavigationLink>
      <NavigationLink href="/runs">{t('runs.title')}</NavigationLink>
      <NavigationLink href="/activity">{t('activity.title')}</NavigationLink>
      <NavigationLink href="/audit">{t('audit.title')}</NavigationLink>
      <NavigationLink href="/modes">{t('modes.title')}</NavigationLink>
      <NavigationLink href="/settings">{t('settings.title')}</NavigationLink>
    </nav>
  )
}
