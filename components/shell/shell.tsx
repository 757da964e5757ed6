import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { buttonClass } from '@/components/ui/button'
import { DialogHost } from '@/components/ui/dialog-host'
import { AccountMenu } from './account-menu'
import { ApprovalGuard } from './approval-guard'
import { ConnectionBanner } from './connection'
import { Logo } from './logo'
import { Navigation } from './navigation'
import { RoleWatcher } from './role-watcher'

export function Shell({ children }: { children: ReactNode }): ReactElement {
  const t = useTranslations('shell')
  return (
    <>
      <header className="border-b bg-surface">
        <a
          href="#content"
          className={buttonClass({ className: 'fixed top-2 left-2 z-50 not-focus:-translate-y-16' })}
        >
          {t('skip')}
        </a>
        <div className="mx-auto flex h-12 max-w-360 items-center gap-1 px-2 sm:gap-2 sm:px-6">
          <Link
            href="/"
            className="mr-4 flex items-center gap-2 rounded-md font-semibold tracking-tight max-sm:hidden"
          >
            <Logo />
            Actgate
          </Link>
          <Navigation />
          <AccountMenu />
        </div>
      </header>
      <ConnectionBanner />
      <main id="content">
        <DialogHost>{children}</DialogHost>
      </main>
      <ApprovalGuard />
      <RoleWatcher />
    </>
  )
}
