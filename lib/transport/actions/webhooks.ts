'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function createWebhook(request: RequestOf<'createWebhook'>): ActionResult<'createWebhook'> {
  return runAction('createWebhook', request)
}

export async function updateWebhook(request: RequestOf<'updateWebhook'>): ActionResult<'updateWebhook'> {
  return runAction('updateWebhook', request)
}

export async function removeWebhook(request: RequestOf<'removeWebhook'>): ActionResult<'removeWebhook'> {
  return runAction('removeWebhook', request)
}

export async function testWebhook(request: RequestOf<'testWebhook'>): ActionResult<'testWebhook'> {
  return runAction('testWebhook', request)
}

export async function retryDelivery(request: RequestOf<'retryDelivery'>): ActionResult<'retryDelivery'> {
  return runAction('retryDelivery', request)
}
