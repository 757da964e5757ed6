'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function createProject(
  request: RequestOf<'createProject'>,
  key?: string,
): ActionResult<'createProject'> {
  return runAction('createProject', request, key)
}

export async function updateProject(
  request: RequestOf<'updateProject'>,
  key?: string,
): ActionResult<'updateProject'> {
  return runAction('updateProject', request, key)
}

export async function updatePolicy(
  request: RequestOf<'updatePolicy'>,
  key?: string,
): ActionResult<'updatePolicy'> {
  return runAction('updatePolicy', request, key)
}

export async function addRule(request: RequestOf<'addRule'>, key?: string): ActionResult<'addRule'> {
  return runAction('addRule', request, key)
}

export async function addMode(request: RequestOf<'addMode'>, key?: string): ActionResult<'addMode'> {
  return runAction('addMode', request, key)
}

export async function createToken(
  request: RequestOf<'createToken'>,
  key?: string,
): ActionResult<'createToken'> {
  return runAction('createToken', request, key)
}

export async function updateToken(
  request: RequestOf<'updateToken'>,
  key?: string,
): ActionResult<'updateToken'> {
  return runAction('updateToken', request, key)
}

export async function revokeToken(
  request: RequestOf<'revokeToken'>,
  key?: string,
): ActionResult<'revokeToken'> {
  return runAction('revokeToken', request, key)
}

export async function updateDefaultPolicy(
  request: RequestOf<'updateDefaultPolicy'>,
  key?: string,
): ActionResult<'updateDefaultPolicy'> {
  return runAction('updateDefaultPolicy', request, key)
}

export async function subscribe(request: RequestOf<'subscribe'>, key?: string): ActionResult<'subscribe'> {
  return runAction('subscribe', request, key)
}

export async function unsubscribe(
  request: RequestOf<'unsubscribe'>,
  key?: string,
): ActionResult<'unsubscribe'> {
  return runAction('unsubscribe', request, key)
}
