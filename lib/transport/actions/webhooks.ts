'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function createWebhook(
  request: RequestOf<'createWebhook'>,
  key?: string,
): ActionResult<'createWebhook'> {
  return runAction('createWebhook', request, key)
}

export async function updateWebhook(
  request: RequestOf<'updateWebhook'>,
  key?: string,
): ActionResult<'updateWebhook'> {
  return runAction('updateWebhook', request, key)
}

export async function removeWebhook(
  request: RequestOf<'removeWebhook'>,
  key?: string,
): ActionResult<'removeWebhook'> {
  return runAction('removeWebhook', request, key)
}

export async function testWebhook(
  request: RequestOf<'testWebhook'>,
  key?: string,
): ActionResult<'testWebhook'> {
  return runAction('testWebhook', request, key)
}

export async function retryDelivery(
  request: RequestOf<'retryDelivery'>,
  key?: string,
): ActionResult<'retryDelivery'> {
  return runAction('retryDelivery', request, key)
}

export async function replaceWebhookSecret(
  request: RequestOf<'replaceWebhookSecret'>,
  key?: string,
): ActionResult<'replaceWebhookSecret'> {
  return runAction('replaceWebhookSecret', request, key)
}
