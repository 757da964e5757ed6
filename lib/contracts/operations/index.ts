import type { z } from 'zod'
import { activityOperations } from './activity'
import { auditOperations } from './audit'
import { changeOperations } from './changes'
import { checkOperations } from './checks'
import { connectionOperations } from './connections'
import { conversationOperations } from './conversation'
import { memberOperations } from './members'
import { modeOperations } from './modes'
import { notificationOperations } from './notifications'
import { planOperations } from './plans'
import { projectOperations } from './projects'
import { requestOperations } from './requests'
import { resultOperations } from './results'
import { reviewOperations } from './reviews'
import { runOperations } from './runs'
import { tapeOperations } from './tape'
import { tokenOperations } from './tokens'
import { toolCallOperations } from './tool-calls'
import { webhookOperations } from './webhooks'
import { workOperations } from './work'
import { workTreeOperations } from './work-tree'

export const operations = {
  ...runOperations,
  ...planOperations,
  ...reviewOperations,
  ...workOperations,
  ...workTreeOperations,
  ...checkOperations,
  ...toolCallOperations,
  ...requestOperations,
  ...conversationOperations,
  ...connectionOperations,
  ...tapeOperations,
  ...auditOperations,
  ...activityOperations,
  ...notificationOperations,
  ...changeOperations,
  ...resultOperations,
  ...modeOperations,
  ...projectOperations,
  ...memberOperations,
  ...tokenOperations,
  ...webhookOperations,
}

export type Operations = typeof operations
export type OperationName = keyof Operations

/** What a caller sends. */
export type RequestOf<Name extends OperationName> = z.input<Operations[Name]['input']>
/** What a service receives, once it is validated. */
export type InputOf<Name extends OperationName> = z.output<Operations[Name]['input']>
export type AnswerOf<Name extends OperationName> = z.output<Operations[Name]['output']>

/** Calls an operation: on the server directly, in the typed client over HTTP. */
export type Perform = <Name extends OperationName>(
  name: Name,
  request: RequestOf<Name>,
) => Promise<AnswerOf<Name>>
