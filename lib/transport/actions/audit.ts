'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function reviewViolation(
  request: RequestOf<'reviewViolation'>,
): ActionResult<'reviewViolation'> {
  return runAction('reviewViolation', request)
}
