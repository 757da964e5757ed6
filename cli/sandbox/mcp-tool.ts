// The sandbox as a tool of `actgate mcp`, for a client whose commands the hook cannot rewrite.
import { homedir, tmpdir } from 'node:os'
import { resolve } from 'node:path'
import { z } from 'zod'
import type { LocalTool, ToolContext } from '@/lib/agent/mcp/server'
import { runIdFor } from '@/lib/agent/mcp/tools'
import type { RequestOf } from '@/lib/contracts/operations'
import { ActgateError, type ErrorCode } from '@/lib/domain/errors'
import { SANDBOX_TOOL } from '@/lib/domain/tool-calls/classify'
import { SANDBOX_TEXT } from '@/lib/i18n/catalogs/sandbox'
import { translate } from '@/lib/i18n/translate'
import { realPath } from '../connection/checkout'
import { findConnectedCheckout } from '../connection/find'
import { inspect } from '../hook/inspect'
import { relativeToRoot } from '../hook/location'
import { runAndCapture } from './capture'
import { jobFor } from './prepare'
import type { Sandbox } from './support'

/** Clients give up on a silent call at 60 seconds. */
const USUAL_TIMEOUT_SECONDS = 50

const inputSchema = z.object({
  command: z.string().min(1),
  cwd: z.string().optional().meta({ description: "The folder to run it in. Default: the project's" }),
  timeout: z
    .number()
    .positive()
    .max(3600)
    .optional()
    .meta({ description: `Seconds. Default ${USUAL_TIMEOUT_SECONDS}` }),
  run_id: z
    .string()
    .optional()
    .meta({ description: 'Leave it out, unless you were told to join a certain run' }),
})

export function sandboxTool(sandbox: Sandbox, folder: string, context: ToolContext): LocalTool {
  return {
    name: SANDBOX_TOOL,
    description: translate(SANDBOX_TEXT, context.language, 'toolDescription'),
    inputSchema,
    async call(given, cancelled) {
      const parsed = inputSchema.safeParse(given)
      if (!parsed.success) throw new ActgateError('invalid_request', z.prettifyError(parsed.error))
      const { command, timeout = USUAL_TIMEOUT_SECONDS } = parsed.data
      const runId = await runIdFor(context, parsed.data)
      const cwd = realPath(resolve(folder, parsed.data.cwd ?? '.'))
      const { root = realPath(folder), repository = null } =
        findConnectedCheckout(context.rootOf?.(runId) ?? folder) ?? {}

      const request: RequestOf<'checkToolCall'> & { root: string } = {
        ...{
          command,
          root,
          cwd: relativeToRoot(root, cwd),
          home: homedir(),
          temporary_folders: [tmpdir(), '/tmp'],
        },
        id: runId,
        tool: SANDBOX_TOOL,
        kind: 'shell',
        can_inspect: true,
        can_sandbox: true,
      }
      let answer = await context.perform('checkToolCall', request)
      if (answer.decision === 'inspect') {
        answer = await context.perform('checkToolCall', (await inspect(request, answer, repository)).request)
      }
      if (answer.decision === 'deny') throw new ActgateError(answer.code as ErrorCode, answer.reason ?? '')

      const job = jobFor(sandbox, { command, runId, root, repository, language: context.language, answer })
      const timedOut = AbortSignal.timeout(timeout * 1000)
      const { exitCode, output } = await runAndCapture(job, cwd, AbortSignal.any([cancelled, timedOut]))
      const ending = timedOut.aborted ? `Stopped after ${timeout} seconds.` : `Exit code ${exitCode}`
      return {
        text: `${output.trimEnd()}\n${ending}`.trimStart(),
        data: { output, exit_code: exitCode, timed_out: timedOut.aborted },
      }
    },
  }
}
