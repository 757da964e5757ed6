import pino, { type Logger } from 'pino'
import { maskSecrets } from '@/lib/domain/secrets/mask'
import { currentRequest } from './request-context'
import { shared } from './shared'

const LARGEST_BACKLOG_BYTES = 8 * 1024 * 1024
const DEEPEST_CAUSE = 3

/** JSON lines on standard error, which leaves standard output to what a command prints. */
export const log: Logger = shared('log', () =>
  pino(
    {
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      mixin: () => ({ request_id: currentRequest()?.id }),
      serializers: {
        err: (error: unknown) => describeError(error),
        cause: (text) => maskSecrets(String(text)),
      },
    },
    { write },
  ),
)

/** Lines that nobody reads would otherwise pile up in memory. */
function write(line: string): void {
  if (process.stderr.writableLength < LARGEST_BACKLOG_BYTES) process.stderr.write(line)
}

/** Only these fields, because drivers and clients attach rows, headers and connection settings to errors. */
function describeError(error: unknown, depth = 0): object | undefined {
  if (error === undefined || depth > DEEPEST_CAUSE) return undefined
  if (typeof error !== 'object' || error === null) return { message: maskSecrets(String(error)) }
  const { name, code, message, stack, cause } = error as NodeJS.ErrnoException
  return {
    type: name,
    code,
    message: maskSecrets(String(message ?? '')),
    stack: stack && maskSecrets(String(stack)),
    cause: describeError(cause, depth + 1),
  }
}
