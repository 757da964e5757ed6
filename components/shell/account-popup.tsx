'use client'

import { LogOut } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, startTransition } from 'react'
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu'
import { signOutAction } from '@/lib/client/actions'
import { useViewer } from '@/lib/client/viewer'
import { PreferenceChoices } from './preferences'

export default function AccountPopup({ trigger }: { trigger: ReactElement }): ReactElement {
  const t = useTranslations()
  const viewer = useViewer()
  return (
    <Menu defaultOpen trigger={trigger}>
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
