import pino, { type Logger } from 'pino'
import { shared } from './shared'

/** JSON lines on standard error, which leaves standard output to what a command prints. */
export const log: Logger = shared('log', () =>
  pino(
    { base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    process.stderr,
  ),
)
