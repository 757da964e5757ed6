'use server'

import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import type { SignInState } from '@/lib/contracts/sign-in'
import { returnPath } from '@/lib/domain/return-path'
import { endSession } from '@/lib/infra/auth/session'
import { createFirstAdmin } from '@/lib/services/members/first-admin'
import { signIn } from '@/lib/services/sessions/sign-in'
import { setSessionCookies } from '../session-cookies'
import { formText, problemOf } from '../sign-in-forms'

export async function signInAction(_previous: SignInState, form: FormData): Promise<SignInState> {
  const email = formText(form, 'email')
  try {
    await setSessionCookies(await signIn(email, formText(form, 'password'), await headers()))
  } catch (error) {
    return { problem: problemOf(error), email }
  }
  redirect(returnPath(form.get('next')))
}

export async function createFirstAdminAction(_previous: SignInState, form: FormData): Promise<SignInState> {
  const email = formText(form, 'email')
  const name = formText(form, 'name')
  const password = formText(form, 'password')
  try {
    await createFirstAdmin(formText(form, 'secret'), { email, name, password })
    await setSessionCookies(await signIn(email, password, await headers()))
  } catch (error) {
    return { problem: problemOf(error), email, name }
  }
  redirect('/')
}

export async function signOutAction(): Promise<void> {
  await setSessionCookies(await endSession(await headers()))
  redirect('/sign-in')
}
