'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function claimChanges(request: RequestOf<'claimChanges'>): ActionResult<'claimChanges'> {
  return runAction('claimChanges', request)
}

export async function claimCheckedFiles(
  request: RequestOf<'claimCheckedFiles'>,
): ActionResult<'claimCheckedFiles'> {
  return runAction('claimCheckedFiles', request)
}
