'use client'

import { Plus } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import { InviteDialog } from './invite-dialog'
import { MemberRow } from './member-row'
import { OpenLinks } from './open-links'
import { SignInWays } from './sign-in-ways'

export function MembersPage(): ReactElement {
  const t = useTranslations('members')
  const [isInviting, setIsInviting] = useState(false)
  const mayAdminister = useCan('administer')
  const query = useOperation('listMembers', {})
  const members = query.data?.members
  const adminCount = members?.filter(({ role }) => role === 'admin').length
  const inviteButton = (
    <Button size="sm" onClick={() => setIsInviting(true)}>
      <Plus aria-hidden />
      {t('invite')}
    </Button>
  )

  return (
    <>
      <Section title={t('title')} description={t('description')} actions={mayAdminister && inviteButton}>
        {!members && <QueryFallback query={query} />}
        <ul className="divide-y">
          {members?.map((member) => (
            <MemberRow
              key={member.id}
              member={member}
              isOnlyAdmin={member.role === 'admin' && adminCount === 1}
            />
          ))}
        </ul>
        {isInviting && <InviteDialog onClose={() => setIsInviting(false)} />}
      </Section>
      {mayAdminister && <OpenLinks />}
      {mayAdminister && <SignInWays />}
    </>
  )
}
