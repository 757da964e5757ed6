'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function createProject(request: RequestOf<'createProject'>): ActionResult<'createProject'> {
  return runAction('createProject', request)
}

export async function updateProject(request: RequestOf<'updateProject'>): ActionResult<'updateProject'> {
  return runAction('updateProject', request)
}

export async function updatePolicy(request: RequestOf<'updatePolicy'>): ActionResult<'updatePolicy'> {
  return runAction('updatePolicy', request)
}

export async function addRule(request: RequestOf<'addRule'>): ActionResult<'addRule'> {
  return runAction('addRule', request)
}

export async function addMode(request: RequestOf<'addMode'>): ActionResult<'addMode'> {
  return runAction('addMode', request)
}

export async function createToken(request: RequestOf<'createToken'>): ActionResult<'createToken'> {
  return runAction('createToken', request)
}

export async function updateToken(request: RequestOf<'updateToken'>): ActionResult<'updateToken'> {
  return runAction('updateToken', request)
}

export async function revokeToken(request: RequestOf<'revokeToken'>): ActionResult<'revokeToken'> {
  return runAction('revokeToken', request)
}
