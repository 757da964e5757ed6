import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import { getTranslations } from 'next-intl/server'
import type { ReactElement } from 'react'
import { AuthCard } from '@/components/auth/auth-card'
import { SignInForm } from '@/components/auth/sign-in-form'
import { SingleSignOnLink } from '@/components/auth/single-sign-on'
import { Callout } from '@/components/ui/callout'
import { SIGN_ON_PROBLEMS } from '@/lib/contracts/sign-in'
import { returnPath } from '@/lib/domain/return-path'
import { singleSignOnOffer } from '@/lib/services/sessions/single-sign-on'
import { signInStatus } from '@/lib/services/sessions/status'
import { signInAction } from '@/lib/transport/actions/session'

interface SignInPageProps {
  searchParams: Promise<{ next?: string | string[]; problem?: string | string[] }>
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('auth'))('title') }
}

export default async function SignInPage({ searchParams }: SignInPageProps): Promise<ReactElement> {
  const query = await searchParams
  const next = returnPath(query.next)
  const status = await signInStatus(await headers())
  if (status === 'signed_in') redirect(next)

  const t = await getTranslations('auth')
  const offer = await singleSignOnOffer(next)
  const problem = SIGN_ON_PROBLEMS.find((known) => known === query.problem)
  return (
    <AuthCard title={t('title')} description={t('description')}>
      {status === 'no_members' && (
        <Callout title={t('noMembers.title')}>{t('noMembers.description')}</Callout>
      )}
      {problem && <Callout tone="danger" role="alert" title={t(`signOn.${problem}`)} />}
      {offer && <SingleSignOnLink offer={offer} />}
      {!offer?.isOnlyWay && <SignInForm action={signInAction} next={next} />}
    </AuthCard>
  )
}
