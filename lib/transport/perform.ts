import { type AnswerOf, type InputOf, type OperationName, operations } from '@/lib/contracts/operations'
import { noteOnRequest } from '@/lib/infra/request-context'
import { authorize, type Call, callerId } from '@/lib/services/access/caller'
import { noteUse } from '@/lib/services/tokens/note-use'
import { handlers } from './handlers'
import { validate } from './validate'

/** The one way through for routes, server actions, MCP tools and pages: authorize, validate, call the service. */
export async function perform<Name extends OperationName>(
  name: Name,
  call: Call,
  request: unknown,
): Promise<AnswerOf<Name>> {
  const operation = operations[name]
  noteOnRequest({ operation: name, caller: callerId(call.caller) })
  authorize(call.caller, operation.permission)
  // A mindset is advice, and asking for one leaves no trace at all.
  if (name !== 'switchMode') {
    noteUse(call.caller)
  }
  return handlers[name](call, validate(operation, request) as InputOf<Name>)
}
