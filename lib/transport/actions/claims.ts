'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function claimChanges(
  request: RequestOf<'claimChanges'>,
  key?: string,
): ActionResult<'claimChanges'> {
  return runAction('claimChanges', request, key)
}

export async function claimCheckedFiles(
  request: RequestOf<'claimCheckedFiles'>,
  key?: string,
): ActionResult<'claimCheckedFiles'> {
  return runAction('claimCheckedFiles', request, key)
}
