'use server'

import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import type { SignInState } from '@/lib/contracts/sign-in'
import { returnPath } from '@/lib/domain/return-path'
import { acceptLink } from '@/lib/services/members/accept-link'
import { signIn, signOut } from '@/lib/services/sessions/sign-in'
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

export async function acceptLinkAction(_previous: SignInState, form: FormData): Promise<SignInState> {
  const email = formText(form, 'email')
  const name = formText(form, 'name')
  const password = formText(form, 'password')
  try {
    const address = await acceptLink(formText(form, 'secret'), { email, name, password })
    // The link is spent by now. If signing in fails, the inbox leads to the sign-in form.
    await setSessionCookies(await signIn(address, password, await headers()).catch(() => []))
  } catch (error) {
    return { problem: problemOf(error), email, name }
  }
  redirect('/')
}

export async function signOutAction(): Promise<void> {
  await setSessionCookies(await signOut(await headers()))
  redirect('/sign-in')
}
