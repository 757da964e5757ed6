'use client'

import { Ellipsis, KeyRound, UserCog, UserMinus } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Menu, MenuItem } from '@/components/ui/menu'
import { useCan, useViewer } from '@/lib/client/viewer'
import type { MemberEntry } from '@/lib/contracts/operations/members'
import { RemoveDialog, ResetDialog, RoleDialog } from './member-dialogs'

const DIALOGS = { role: RoleDialog, reset: ResetDialog, remove: RemoveDialog }

export function MemberRow({
  member,
  isOnlyAdmin,
}: {
  member: MemberEntry
  isOnlyAdmin: boolean
}): ReactElement {
  const t = useTranslations('members')
  const roleName = useTranslations('common.role')
  const [open, setOpen] = useState<keyof typeof DIALOGS | null>(null)
  const OpenDialog = open && DIALOGS[open]
  const isSelf = useViewer().id === member.id

  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium">
          <bdi>{member.name}</bdi>
          {isSelf && <span className="ml-1.5 font-normal text-muted">{t('you')}</span>}
        </p>
        <p className="text-muted text-xs">
          {member.email}
          {member.signs_in_with.includes('oidc') && (
            <>
              {' · '}
              <span className="whitespace-nowrap">{t('singleSignOn')}</span>
            </>
          )}
        </p>
      </div>
      <Badge tone={member.role === 'admin' ? 'accent' : 'neutral'}>{roleName(member.role)}</Badge>
      {useCan('administer') && (
        <Menu
          trigger={
            <Button
              variant="ghost"
              size="icon"
              aria-label={t('manage', { email: member.email })}
              className="-mr-1.5"
            >
              <Ellipsis aria-hidden />
            </Button>
          }
        >
          <MenuItem disabled={isOnlyAdmin} onClick={() => setOpen('role')}>
            <UserCog aria-hidden />
            {t('changeRole')}
          </MenuItem>
          <MenuItem onClick={() => setOpen('reset')}>
            <KeyRound aria-hidden />
            {t('reset.action')}
          </MenuItem>
          <MenuItem disabled={isOnlyAdmin} onClick={() => setOpen('remove')}>
            <UserMinus aria-hidden />
            {t('remove.action')}
          </MenuItem>
          {isOnlyAdmin && <p className="max-w-56 px-2 py-1.5 text-muted text-xs">{t('onlyAdmin')}</p>}
        </Menu>
      )}
      {OpenDialog && <OpenDialog member={member} onClose={() => setOpen(null)} />}
    </li>
  )
}
