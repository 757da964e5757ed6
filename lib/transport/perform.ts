import { type AnswerOf, type InputOf, type OperationName, operations } from '@/lib/contracts/operations'
import { MASK } from '@/lib/domain/secrets/mask'
import { noteOnRequest } from '@/lib/infra/request-context'
import { authorize, type Call, callerId, isAgent, requireOwnProject } from '@/lib/services/access/caller'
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
  // A machine token can still connect its owner's other projects after the owner loses access to the token's own project.
  if (name !== 'connectProject') requireOwnProject(call.caller)
  // A mindset is advice, and asking for one leaves no trace at all.
  if (name !== 'switchMode') {
    noteUse(call.caller)
  }
  const input = validate(operation, request) as InputOf<Name>
  const answer = await handlers[name](call, input)
  const masked = isAgent(call.caller) || operation.method === 'GET' ? [] : maskedFields(request, input)
  return masked.length > 0 ? { ...answer, masked_fields: masked } : answer
}

/** The fields in which validation has masked a secret. A person is told, since others will read something else. */
function maskedFields(request: unknown, input: object): string[] {
  const masksIn = (value: unknown): number => JSON.stringify(value ?? '').split(MASK).length
  const sent = request as Record<string, unknown>
  return Object.entries(input).flatMap(([field, value]) =>
    masksIn(value) > masksIn(sent[field]) ? field : [],
  )
}
