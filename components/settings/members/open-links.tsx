'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { RelativeTime } from '@/components/ui/time'
import { toast } from '@/components/ui/toast'
import { revokeInvitation } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import type { InvitationEntry } from '@/lib/contracts/operations/members'

export function OpenLinks(): ReactElement | null {
  const t = useTranslations('members.links')
  const query = useOperation('listInvitations', {})
  const links = query.data?.invitations
  if (query.isPending || links?.length === 0) return null
  return (
    <Section title={t('title')} description={t('description')}>
      {!links && <QueryFallback query={query} />}
      <ul className="divide-y">
        {links?.map((link) => (
          <LinkRow key={link.id} link={link} />
        ))}
      </ul>
    </Section>
  )
}

function LinkRow({
  link: { id, email, purpose, role, expires_at },
}: {
  link: InvitationEntry
}): ReactElement {
  const t = useTranslations('members.links')
  const roleName = useTranslations('common.role')
  const revoke = useAction(revokeInvitation, { onError: (message) => toast.error(message) })
  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium">{email}</p>
        <p className="text-muted text-xs">
          {t(purpose, { role: roleName(role) })}
          {' · '}
          {t.rich('expires', { time: () => <RelativeTime value={expires_at} /> })}
        </p>
      </div>
      <Button
        size="sm"
        aria-label={t('revokeFor', { email })}
        pending={revoke.isPending}
        onClick={() => revoke.mutate({ id })}
      >
        {t('revoke')}
      </Button>
    </li>
  )
}
