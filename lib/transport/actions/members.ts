'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import type { Result } from '@/lib/contracts/resources/error'
import { changeOwnPassword } from '@/lib/services/members/password'
import { type ActionResult, asSignedIn, runAction } from '../action'
import { formText } from '../sign-in-forms'

export async function updateMember(
  request: RequestOf<'updateMember'>,
  key?: string,
): ActionResult<'updateMember'> {
  return runAction('updateMember', request, key)
}

export async function removeMember(
  request: RequestOf<'removeMember'>,
  key?: string,
): ActionResult<'removeMember'> {
  return runAction('removeMember', request, key)
}

export async function createPasswordReset(
  request: RequestOf<'createPasswordReset'>,
  key?: string,
): ActionResult<'createPasswordReset'> {
  return runAction('createPasswordReset', request, key)
}

export async function createInvitation(
  request: RequestOf<'createInvitation'>,
  key?: string,
): ActionResult<'createInvitation'> {
  return runAction('createInvitation', request, key)
}

export async function revokeInvitation(
  request: RequestOf<'revokeInvitation'>,
  key?: string,
): ActionResult<'revokeInvitation'> {
  return runAction('revokeInvitation', request, key)
}

/** It has no route, so that a token cannot be used to guess or change a password. */
export async function changePassword(form: FormData): Promise<Result<void>> {
  return asSignedIn((call) =>
    changeOwnPassword(call, { current: formText(form, 'current'), password: formText(form, 'password') }),
  )
}

export async function updateSignIn(
  request: RequestOf<'updateSignIn'>,
  key?: string,
): ActionResult<'updateSignIn'> {
  return runAction('updateSignIn', request, key)
}
