import type { ReactElement, ReactNode } from 'react'
import { Logo } from '@/components/shell/logo'
import { PreferencesMenu } from '@/components/shell/preferences'

export default function AuthLayout({ children }: { children: ReactNode }): ReactElement {
  return (
    <>
      <header className="flex h-12 items-center justify-end px-2 sm:px-6">
        <PreferencesMenu />
      </header>
      <main className="mx-auto w-full max-w-104 px-4 pt-4 pb-16 sm:pt-[10vh]">
        <p className="mb-6 flex items-center justify-center gap-2.5 font-semibold text-lg tracking-tight">
          <Logo className="size-8" />
          Actgate
        </p>
        {children}
      </main>
    </>
  )
}
