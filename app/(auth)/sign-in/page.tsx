import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import { getTranslations } from 'next-intl/server'
import type { ReactElement } from 'react'
import { AuthCard } from '@/components/auth/auth-card'
import { SignInForm } from '@/components/auth/sign-in-form'
import { Callout } from '@/components/ui/callout'
import { returnPath } from '@/lib/domain/return-path'
import { signInStatus } from '@/lib/services/sessions/status'
import { signInAction } from '@/lib/transport/actions/session'

interface SignInPageProps {
  searchParams: Promise<{ next?: string | string[] }>
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('auth'))('title') }
}

export default async function SignInPage({ searchParams }: SignInPageProps): Promise<ReactElement> {
  const next = returnPath((await searchParams).next)
  const status = await signInStatus(await headers())
  if (status === 'signed_in') redirect(next)

  const t = await getTranslations('auth')
  return (
    <AuthCard title={t('title')} description={t('description')}>
      {status === 'no_members' && (
        <Callout title={t('noMembers.title')}>{t('noMembers.description')}</Callout>
      )}
      <SignInForm action={signInAction} next={next} />
    </AuthCard>
  )
}
