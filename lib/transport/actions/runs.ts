'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function act(request: RequestOf<'act'>, key?: string): ActionResult<'act'> {
  return runAction('act', request, key)
}

export async function review(request: RequestOf<'review'>, key?: string): ActionResult<'review'> {
  return runAction('review', request, key)
}

export async function revoke(request: RequestOf<'revoke'>, key?: string): ActionResult<'revoke'> {
  return runAction('revoke', request, key)
}

export async function changeMode(request: RequestOf<'changeMode'>, key?: string): ActionResult<'changeMode'> {
  return runAction('changeMode', request, key)
}

export async function dismissHandoff(
  request: RequestOf<'dismissHandoff'>,
  key?: string,
): ActionResult<'dismissHandoff'> {
  return runAction('dismissHandoff', request, key)
}

export async function sendMessage(
  request: RequestOf<'sendMessage'>,
  key?: string,
): ActionResult<'sendMessage'> {
  return runAction('sendMessage', request, key)
}

export async function swapRun(request: RequestOf<'swapRun'>, key?: string): ActionResult<'swapRun'> {
  return runAction('swapRun', request, key)
}

export async function answerRequest(
  request: RequestOf<'answerRequest'>,
  key?: string,
): ActionResult<'answerRequest'> {
  return runAction('answerRequest', request, key)
}

export async function closeRun(request: RequestOf<'closeRun'>, key?: string): ActionResult<'closeRun'> {
  return runAction('closeRun', request, key)
}

export async function reopenRun(request: RequestOf<'reopenRun'>, key?: string): ActionResult<'reopenRun'> {
  return runAction('reopenRun', request, key)
}

export async function editPlan(request: RequestOf<'editPlan'>, key?: string): ActionResult<'editPlan'> {
  return runAction('editPlan', request, key)
}

export async function requestReview(
  request: RequestOf<'requestReview'>,
  key?: string,
): ActionResult<'requestReview'> {
  return runAction('requestReview', request, key)
}

export async function deleteRun(request: RequestOf<'deleteRun'>, key?: string): ActionResult<'deleteRun'> {
  return runAction('deleteRun', request, key)
}
