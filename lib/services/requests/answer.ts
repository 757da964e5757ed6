import type { InputOf } from '@/lib/contracts/operations'
import type { CommandRequest } from '@/lib/contracts/resources/request'
import { ActgateError } from '@/lib/domain/errors'
import { notice } from '@/lib/domain/phase/notices'
import { type ProjectRule, ruleKey } from '@/lib/domain/policy'
import { letsCallPass } from '@/lib/domain/rules/propose'
import { classifyCall } from '@/lib/domain/tool-calls/classify'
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
    throw new ActgateError('not_found', {
      en: `This run has no request ${JSON.stringify(id)}.`,
      zh: `本次运行没有请求 ${JSON.stringify(id)}。`,
    })
  return request
}

function checkMayAnswer(run: RunRecord, caller: Caller, request: RequestRow, { allow }: Input): void {
  const { policy } = run.project
  if (request.status !== 'pending') {
    const message = notice(policy.language, (words) =>
      request.answeredBy ? words.requestAnswered(request.answeredBy) : words.requestWithdrawn,
    )
    throw new ActgateError('invalid_transition', message, { status: request.status })
  }
  if (allow !== 'no' && policy.independent_review && request.ownerId === caller.user.id) {
    throw new ActgateError(
      'forbidden',
      notice(policy.language, (words) => words.ownRequest),
    )
  }
}

/** The rule goes on the administration tape, in a transaction of its own before the answer's. */
async function saveRule(call: Call, input: Input, pattern: string): Promise<ProjectRule> {
  const { caller } = call
  authorize(caller, 'administer')
  if (input.allow === 'no') {
    throw new ActgateError(
      'invalid_request',
      { en: 'A request that is denied cannot be saved as a rule.', zh: '被拒绝的请求不能保存为规则。' },
      {
        field: 'rule',
      },
    )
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
  // A retry finds its rule saved, and goes on to get the first try's answer.
  if (rules.some((other) => ruleKey(other) === ruleKey(rule))) return rule
  checkMayAnswer(run, caller, request, input)

  const toolCall = {
    tool: tool ?? 'shell',
    kind: tool ? 'other' : 'shell',
    command: command ?? undefined,
  } as const
  const classified = classifyCall(toolCall, { cwd: cwd ?? undefined })
  if (!letsCallPass(rule, classified, proposalContext(run))) {
    const message = {
      en: 'This call would still be refused with that rule. Keep the words that name what it does.',
      zh: '即使有这条规则，该调用仍会被拒绝。请保留说明它做什么的那些词。',
    }
    throw new ActgateError('invalid_request', message, { field: 'rule' })
  }
  await addRule({ caller }, { project: run.projectId, ...rule })
  return rule
}
