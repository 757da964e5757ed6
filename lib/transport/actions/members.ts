'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import type { Result } from '@/lib/contracts/resources/error'
import { changeOwnPassword } from '@/lib/services/members/password'
import { type ActionResult, asSignedIn, runAction } from '../action'
import { formText } from '../sign-in-forms'

export async function updateMember(request: RequestOf<'updateMember'>): ActionResult<'updateMember'> {
  return runAction('updateMember', request)
}

export async function removeMember(request: RequestOf<'removeMember'>): ActionResult<'removeMember'> {
  return runAction('removeMember', request)
}

export async function createPasswordReset(
  request: RequestOf<'createPasswordReset'>,
): ActionResult<'createPasswordReset'> {
  return runAction('createPasswordReset', request)
}

export async function createInvitation(
  request: RequestOf<'createInvitation'>,
): ActionResult<'createInvitation'> {
  return runAction('createInvitation', request)
}

export async function revokeInvitation(
  request: RequestOf<'revokeInvitation'>,
): ActionResult<'revokeInvitation'> {
  return runAction('revokeInvitation', request)
}

/** It has no route, so that a token cannot be used to guess or change a password. */
export async function changePassword(form: FormData): Promise<Result<void>> {
  return asSignedIn((call) =>
    changeOwnPassword(call, { current: formText(form, 'current'), password: formText(form, 'password') }),
  )
}
