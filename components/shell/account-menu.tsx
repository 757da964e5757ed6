'use client'

import { LogOut } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, startTransition } from 'react'
import { Button } from '@/components/ui/button'
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu'
import { signOutAction } from '@/lib/client/actions'
import { useViewer } from '@/lib/client/viewer'
import { PreferenceChoices } from './preferences'

export function AccountMenu(): ReactElement {
  const t = useTranslations()
  const viewer = useViewer()
  const [initial] = viewer.name || viewer.email
  return (
    <Menu
      trigger={
        <Button variant="ghost" size="icon" aria-label={t('shell.account')} className="rounded-full">
          <span
            aria-hidden
            className="grid size-7 place-items-center rounded-full bg-accent-soft font-semibold text-accent text-xs uppercase"
          >
            {initial}
          </span>
        </Button>
      }
    >
      <div className="px-2 py-1.5">
        <p className="truncate font-medium">{viewer.name}</p>
        <p className="truncate text-muted text-xs">
          {viewer.email} · {t(`common.role.${viewer.role}`)}
        </p>
      </div>
      <MenuSeparator />
      <PreferenceChoices />
      <MenuSeparator />
      <MenuItem onClick={() => startTransition(signOutAction)}>
        <LogOut aria-hidden />
        {t('shell.signOut')}
      </MenuItem>
    </Menu>
  )
}
