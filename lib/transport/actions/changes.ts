'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function reviewChanges(request: RequestOf<'reviewChanges'>): ActionResult<'reviewChanges'> {
  return runAction('reviewChanges', request)
}

export async function revertCommits(request: RequestOf<'revertCommits'>): ActionResult<'revertCommits'> {
  return runAction('revertCommits', request)
}
