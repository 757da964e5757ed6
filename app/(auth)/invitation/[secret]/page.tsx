import type { Metadata } from 'next'
import Link from 'next/link'
import { getTranslations } from 'next-intl/server'
import type { ReactElement } from 'react'
import { AuthCard } from '@/components/auth/auth-card'
import { FirstAdminForm } from '@/components/auth/first-admin-form'
import { buttonClass } from '@/components/ui/button'
import { isFirstAdminLinkLive } from '@/lib/services/members/first-admin'
import { createFirstAdminAction } from '@/lib/transport/actions/session'

interface InvitationPageProps {
  params: Promise<{ secret: string }>
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('auth'))('firstAdmin.title') }
}

export default async function InvitationPage({ params }: InvitationPageProps): Promise<ReactElement> {
  const { secret } = await params
  const t = await getTranslations('auth')
  if (!(await isFirstAdminLinkLive(secret))) {
    return (
      <AuthCard title={t('spentLink.title')} description={t('spentLink.description')}>
        <Link href="/sign-in" className={buttonClass({ variant: 'primary', size: 'lg' })}>
          {t('title')}
        </Link>
      </AuthCard>
    )
  }
  return (
    <AuthCard title={t('firstAdmin.title')} description={t('firstAdmin.description')}>
      <FirstAdminForm action={createFirstAdminAction} secret={secret} />
    </AuthCard>
  )
}
