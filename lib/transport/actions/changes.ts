'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function reviewChanges(
  request: RequestOf<'reviewChanges'>,
  key?: string,
): ActionResult<'reviewChanges'> {
  return runAction('reviewChanges', request, key)
}

export async function revertCommits(
  request: RequestOf<'revertCommits'>,
  key?: string,
): ActionResult<'revertCommits'> {
  return runAction('revertCommits', request, key)
}
