'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useActionState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field, Input } from '@/components/ui/field'
import type { SignInAction } from '@/lib/contracts/sign-in'

export function SignInForm({ action, next }: { action: SignInAction; next: string }): ReactElement {
  const t = useTranslations('auth')
  const [{ problem, email }, submit, pending] = useActionState(action, {})
  return (
    // The key lets the fields take the values that a refusal sends back.
    <form key={email} action={submit} className="flex flex-col gap-4">
      <input type="hidden" name="next" value={next} />
      <Field label={t('email')}>
        <Input
          name="email"
          type="email"
          autoComplete="username"
          defaultValue={email}
          required
          autoFocus={!email}
        />
      </Field>
      <Field label={t('password')}>
        <Input
          name="password"
          type="password"
          autoComplete="current-password"
          required
          autoFocus={Boolean(email)}
        />
      </Field>
      {problem && !pending && <Callout tone="danger" role="alert" title={t(`problems.${problem}`)} />}
      <Button type="submit" variant="primary" size="lg" pending={pending} className="mt-1">
        {t('title')}
      </Button>
    </form>
  )
}
