'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function reviewViolation(
  request: RequestOf<'reviewViolation'>,
  key?: string,
): ActionResult<'reviewViolation'> {
  return runAction('reviewViolation', request, key)
}

export async function eraseText(request: RequestOf<'eraseText'>, key?: string): ActionResult<'eraseText'> {
  return runAction('eraseText', request, key)
}
