import { ActgateError } from '@/lib/domain/errors'

const LOG_LEVELS = ['debug', 'info', 'warn', 'error'] as const
const SHORTEST_TOKEN = 16

/** The settings that only `serve` reads. */
export interface ServerSettings {
  logLevel: (typeof LOG_LEVELS)[number]
  /** Null turns the metrics off. */
  metricsToken: string | null
}

export function serverSettings(): ServerSettings {
  return {
    logLevel: readLogLevel(process.env.ACTGATE_LOG_LEVEL?.trim()),
    metricsToken: readMetricsToken(process.env.ACTGATE_METRICS_TOKEN?.trim()),
  }
}

function readLogLevel(value: string | undefined): ServerSettings['logLevel'] {
  // On a terminal, a line for each request would scroll the first admin's link away.
  if (!value) return process.stderr.isTTY ? 'warn' : 'info'
  const level = LOG_LEVELS.find((known) => known === value.toLowerCase().replace(/^warning$/, 'warn'))
  if (!level) {
    const message = `ACTGATE_LOG_LEVEL must be one of ${LOG_LEVELS.join(', ')}, not ${JSON.stringify(value)}.`
    throw new ActgateError('invalid_request', message)
  }
  return level
}

function readMetricsToken(value: string | undefined): string | null {
  if (!value) return null
  if (value.length < SHORTEST_TOKEN || !/^[\x21-\x7e]+$/.test(value)) {
    const message = `ACTGATE_METRICS_TOKEN must be at least ${SHORTEST_TOKEN} ASCII characters, with no spaces.`
    throw new ActgateError('invalid_request', message)
  }
  return value
}
