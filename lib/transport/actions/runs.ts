'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function act(request: RequestOf<'act'>): ActionResult<'act'> {
  return runAction('act', request)
}

export async function review(request: RequestOf<'review'>): ActionResult<'review'> {
  return runAction('review', request)
}

export async function revoke(request: RequestOf<'revoke'>): ActionResult<'revoke'> {
  return runAction('revoke', request)
}

export async function changeMode(request: RequestOf<'changeMode'>): ActionResult<'changeMode'> {
  return runAction('changeMode', request)
}

export async function dismissHandoff(request: RequestOf<'dismissHandoff'>): ActionResult<'dismissHandoff'> {
  return runAction('dismissHandoff', request)
}

export async function sendMessage(request: RequestOf<'sendMessage'>): ActionResult<'sendMessage'> {
  return runAction('sendMessage', request)
}

export async function swapRun(request: RequestOf<'swapRun'>): ActionResult<'swapRun'> {
  return runAction('swapRun', request)
}

export async function answerRequest(request: RequestOf<'answerRequest'>): ActionResult<'answerRequest'> {
  return runAction('answerRequest', request)
}

export async function closeRun(request: RequestOf<'closeRun'>): ActionResult<'closeRun'> {
  return runAction('closeRun', request)
}

export async function reopenRun(request: RequestOf<'reopenRun'>): ActionResult<'reopenRun'> {
  return runAction('reopenRun', request)
}
