import type { InputOf } from '@/lib/contracts/operations'
import type { CommandRequest } from '@/lib/contracts/resources/request'
import { ActgateError } from '@/lib/domain/errors'
import { notice } from '@/lib/domain/phase/notices'
import { type ProjectRule, ruleKey } from '@/lib/domain/policy'
import { letsCallPass } from '@/lib/domain/rules/propose'
import { classifyCall } from '@/lib/domain/tool-calls/classify'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { CommandRequest as RequestRow } from '@/lib/infra/database/models'
import { authorize, type Call, type Caller } from '../access/caller'
import { addRule } from '../projects/policy'
import { readRun } from '../runs/read-run'
import type { RunRecord } from '../runs/record'
import { writeRun } from '../runs/write-run'
import { proposalContext } from '../tool-calls/run-facts'
import { requested, requestView } from './record'

type Input = InputOf<'answerRequest'>

export async function answerRequest(call: Call, input: Input): Promise<CommandRequest> {
  const { allow } = input
  const rule = input.rule === undefined ? null : await saveRule(call, input, input.rule)
  return writeRun<CommandRequest>(call, input.id, async ({ tx, run, caller }) => {
    const request = await findRequest(tx, run, input.request)
    // The gate refused it, so there is nothing to allow or to deny.
    if (request.status === 'refused') return { unchanged: requestView(request) }
    checkMayAnswer(run, caller, request, input)
    const answered = await tx.commandRequest.update({
      where: { id: request.id },
      data: { status: allow === 'no' ? 'denied' : 'allowed', allow, answeredBy: caller.user.name },
    })
    const details = { ...requested(request), allow, note: input.note?.trim() || null, rule }
    return {
      run: {
        ...run,
        pendingRequestCount: run.pendingRequestCount - 1,
        allowedRequestCount: run.allowedRequestCount + (allow === 'no' ? 0 : 1),
      },
      events: [{ event_type: 'request_answered', details }],
      answer: () => requestView(answered),
    }
  })
}

async function findRequest(reader: Transaction, run: RunRecord, id: string): Promise<RequestRow> {
  const request = await reader.commandRequest.findFirst({ where: { id, runId: run.id } })
  if (!request)
    throw new ActgateError('not_found', localize(ERROR_TEXT, 'requests.notFound', { id: JSON.stringify(id) }))
  return request
}

function checkMayAnswer(run: RunRecord, caller: Caller, request: RequestRow, { allow }: Input): void {
  const { policy } = run.project
  if (request.status !== 'pending') {
    const message = request.answeredBy
      ? notice(policy.language, 'requestAnswered', { name: request.answeredBy })
      : notice(policy.language, 'requestWithdrawn')
    throw new ActgateError('invalid_transition', message, { status: request.status })
  }
  if (allow !== 'no' && policy.independent_review && request.ownerId === caller.user.id) {
    throw new ActgateError('forbidden', notice(policy.language, 'ownRequest'))
  }
}

/** The rule goes on the administration tape, in a transaction of its own before the answer's. */
async function saveRule(call: Call, input: Input, pattern: string): Promise<ProjectRule> {
  const { caller } = call
  authorize(caller, 'administer')
  if (input.allow === 'no') {
    throw new ActgateError('invalid_request', localize(ERROR_TEXT, 'requests.deniedAsRule'), {
      field: 'rule',
    })
  }
  const run = await readRun(call, input.id)
  const request = await findRequest(database(), run, input.request)
  const { command, tool, cwd } = request
  const rule: ProjectRule = {
    kind: command === null ? 'tool' : 'command',
    pattern,
    effect: 'always',
    modes: null,
  }
  const { rules } = run.project.policy
  // On a retry the rule is already saved. Returning it lets the request go on to the stored answer of the first attempt.
  if (rules.some((other) => ruleKey(other) === ruleKey(rule))) return rule
  checkMayAnswer(run, caller, request, input)

  const toolCall = {
    tool: tool ?? 'shell',
    kind: tool ? 'other' : 'shell',
    command: command ?? undefined,
  } as const
  const classified = classifyCall(toolCall, { cwd: cwd ?? undefined })
  if (!letsCallPass(rule, classified, proposalContext(run))) {
    const message = localize(ERROR_TEXT, 'requests.ruleDoesNotCover')
    throw new ActgateError('invalid_request', message, { field: 'rule' })
  }
  await addRule({ caller }, { project: run.projectId, ...rule })
  return rule
}
