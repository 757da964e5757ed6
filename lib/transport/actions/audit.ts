'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function reviewViolation(
  request: RequestOf<'reviewViolation'>,
): ActionResult<'reviewViolation'> {
  return runAction('reviewViolation', request)
}

export async function eraseText(request: RequestOf<'eraseText'>): ActionResult<'eraseText'> {
  return runAction('eraseText', request)
}
