import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ActgateError, type ErrorCode } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { isBuildOutput } from '@/lib/domain/paths/disposable'
import { proposeRuleFor } from '@/lib/domain/rules/propose'
import { maskCommand } from '@/lib/domain/secrets/mask'
import { classifyCommand } from '@/lib/domain/shell/classify'
import type { Attempt } from '@/lib/domain/tape/events'
import { type ClassifiedCall, classifyCall } from '@/lib/domain/tool-calls/classify'
import { decide } from '@/lib/domain/tool-calls/decide'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { localize, translate } from '@/lib/i18n/translate'
import { settings } from '@/lib/infra/settings'
import type { Call } from '../access/caller'
import { newId } from '../ids'
import { type RunWrite, UNNUMBERED } from '../runs/verb'
import { writeRun } from '../runs/write-run'
import { eventOf } from '../tape/store'
import { matchRules, proposalContext, runFacts } from '../tool-calls/run-facts'
import { callHash, folderOf, requested, requestView } from './record'

type Input = InputOf<'createRequest'>
type Answer = AnswerOf<'createRequest'>

interface CommandFolder extends Pick<Attempt, 'cwd' | 'root'> {
  /** The gate has looked at the command's paths, and only the approval was missing. */
  lacksOnlyApproval?: boolean
}

const RECENT_REFUSALS = 50

export function createRequest(call: Call, input: Input): Promise<Answer> {
  const { command, reason } = input
  if (command === undefined && input.tool === undefined) {
    throw new ActgateError('invalid_request', localize(ERROR_TEXT, 'requests.needsCommandOrTool'), {
      field: 'command',
    })
  }
  // An agent may name its shell tool beside the command. Only the command is asked for then.
  const tool = command === undefined ? input.tool : undefined

  return writeRun<Answer>(call, input.id, async (write) => {
    const { tx, run, caller, now } = write
    const { policy } = run.project
    if (run.swappedForId !== null) {
      throw new ActgateError(
        'invalid_transition',
        translate(NOTICE_TEXT, policy.language, 'swapped', { runId: run.swappedForId }),
      )
    }
    const place: CommandFolder = command === undefined ? {} : await placeOf(write, command, input.cwd)
    const { cwd, root } = place
    const hash = callHash({ command, tool, cwd })
    const same = await tx.commandRequest.findFirst({
      where: { runId: run.id, callHash: hash, root: root ?? null, status: { in: ['pending', 'allowed'] } },
    })
    if (same) return { unchanged: { ...requestView(same), refusal: null } }
    if (run.pendingRequestCount >= LIMITS.pendingRequests) {
      const message = `${LIMITS.pendingRequests} requests of this run already wait for an answer. Wait for those first.`
      throw new ActgateError('invalid_transition', message)
    }

    const toolCall = { tool: tool ?? 'shell', kind: tool ? 'other' : 'shell', command } as const
    const classified = classifyCall(toolCall, { cwd, root, dataFolder: settings().dataFolder })
    const refusal = await refusalDespiteApproval(write, classified, place)
    const shown = command === undefined ? null : shownToReviewer(command)
    const masked = command !== undefined && shown !== command
    const rule = masked || refusal ? null : proposeRuleFor(classified, proposalContext(run))
    let row = await tx.commandRequest.create({
      data: {
        ...{ tool, masked, cwd, root, reason },
        id: newId('request'),
        runId: run.id,
        command: shown,
        callHash: hash,
        proposedRule: rule && JSON.stringify(rule),
        status: refusal ? 'refused' : 'pending',
        ownerId: caller.user.id,
        seq: UNNUMBERED,
        createdAt: now,
      },
    })
    return {
      run: { ...run, pendingRequestCount: run.pendingRequestCount + (refusal ? 0 : 1) },
      events: [
        {
          event_type: 'request_made',
          details: { ...requested(row), reason, refused: refusal?.code },
          async onNumbered(seq) {
            row = await tx.commandRequest.update({ where: { id: row.id }, data: { seq } })
          },
        },
      ],
      answer: () => ({ ...requestView(row), refusal }),
    }
  })
}

/** The folder in which a requested command will run. By default it comes from the gate's last refusal of that command. */
async function placeOf(
  { tx, run }: RunWrite,
  command: string,
  given: string | undefined,
): Promise<CommandFolder> {
  const refusals = await tx.tapeEvent.findMany({
    where: {
      tapeId: run.id,
      eventType: { in: ['approval_required', 'phase_diff_denied', 'mode_diff_denied'] },
    },
    orderBy: { seq: 'desc' },
    take: RECENT_REFUSALS,
  })
  const masked = maskCommand(command)
  const last = refusals
    .map((row) => eventOf<'approval_required'>(row).details)
    .find((details) => details.command?.trim() === masked)
  const root = last?.root
  return {
    cwd: folderOf(given ?? last?.cwd, { root }),
    root,
    lacksOnlyApproval: last?.code === 'needs_approval',
  }
}

/** The refusal that the gate would give even if a person allowed this call, or null. Nobody is asked about such a request. */
async function refusalDespiteApproval(
  write: RunWrite,
  call: ClassifiedCall,
  { root, lacksOnlyApproval }: CommandFolder,
): Promise<{ code: ErrorCode; reason: string } | null> {
  const request = {
    call,
    attempt: { operation: call.tool },
    namedPaths: [],
    places: { root },
    // Build output is most likely ignored, though only the client could tell.
    pathFacts: new Map(
      call.writes
        .filter(({ path }) => isBuildOutput(path))
        .map(({ path }) => [path, { path, ignored: true }]),
    ),
    canInspect: false,
  }
  const run = { ...(await runFacts(write, request)), allowedRequestId: 'this request' }
  const decision = decide(request, matchRules(write.run, call), run)
  if (decision.decision !== 'deny') return null
  const mayPass = decision.code === 'scope_violation' && lacksOnlyApproval
  return mayPass ? null : { code: decision.code, reason: decision.reason }
}

/** The command with its secrets masked. A person cannot judge it if a mask has swallowed a part that would run. */
function shownToReviewer(command: string): string {
  const shown = maskCommand(command)
  const programsOf = (text: string): string =>
    classifyCommand(text)
      .commands.map(({ words }) => words[0]?.text)
      .join()
  if (shown === command || programsOf(shown) === programsOf(command)) return shown
  const message = localize(ERROR_TEXT, 'requests.maskingHidesCommand')
  throw new ActgateError('invalid_request', message, { field: 'command' })
}
