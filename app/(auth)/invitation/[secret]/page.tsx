import type { Metadata } from 'next'
import Link from 'next/link'
import { getTranslations } from 'next-intl/server'
import type { ReactElement } from 'react'
import { AuthCard } from '@/components/auth/auth-card'
import { LinkForm } from '@/components/auth/link-form'
import { SingleSignOnLink } from '@/components/auth/single-sign-on'
import { buttonClass } from '@/components/ui/button'
import { readLink } from '@/lib/services/members/accept-link'
import { singleSignOnOffer } from '@/lib/services/sessions/single-sign-on'
import { acceptLinkAction } from '@/lib/transport/actions/session'

interface LinkPageProps {
  params: Promise<{ secret: string }>
}

export async function generateMetadata({ params }: LinkPageProps): Promise<Metadata> {
  const link = await readLink((await params).secret)
  return { title: (await getTranslations('auth.links'))(`${link?.purpose ?? 'spent'}.title`) }
}

export default async function LinkPage({ params }: LinkPageProps): Promise<ReactElement> {
  const { secret } = await params
  const t = await getTranslations('auth')
  const link = await readLink(secret)
  if (!link) {
    return (
      <AuthCard title={t('links.spent.title')} description={t('links.spent.description')}>
        <Link href="/sign-in" className={buttonClass({ variant: 'primary', size: 'lg' })}>
          {t('title')}
        </Link>
      </AuthCard>
    )
  }
  const { purpose, email, role } = link
  const offer = await singleSignOnOffer('/')
  return (
    <AuthCard
      title={t(`links.${purpose}.title`)}
      description={
        offer?.isOnlyWay ? t('problems.passwordsOff') : t(`links.${purpose}.description`, { role })
      }
    >
      {offer && (purpose === 'new_member' || offer.isOnlyWay) && <SingleSignOnLink offer={offer} />}
      {!offer?.isOnlyWay && (
        <LinkForm action={acceptLinkAction} secret={secret} purpose={purpose} fixedEmail={email} />
      )}
    </AuthCard>
  )
}
