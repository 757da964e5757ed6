import { homedir } from 'node:os'
import { sep } from 'node:path'
import { CLIENTS, type ClientName } from '@/clients'

export interface Finding {
  check: string
  /** `failed` means that the gate is not live, or that an agent cannot work through it. */
  status: 'ok' | 'warning' | 'failed' | 'unchecked'
  message: string
  client?: ClientName
}

export function passed(check: string, message: string): Finding {
  return { check, status: 'ok', message }
}

export function warning(check: string, message: string): Finding {
  return { check, status: 'warning', message }
}

export function failed(check: string, message: string): Finding {
  return { check, status: 'failed', message }
}

/** Says what could not be checked, because the client itself was not run. */
export function unchecked(message: string): Finding {
  return { check: 'client', status: 'unchecked', message }
}

export function withShortHome(text: string): string {
  return text.replaceAll(` ${homedir()}${sep}`, ` ~${sep}`)
}

export function findingLines(findings: readonly Finding[]): string[] {
  return findings.flatMap(({ client, status, message }, index) => [
    ...(client && client !== findings[index - 1]?.client ? [CLIENTS[client].title] : []),
    `  ${status.padEnd(9)}  ${withShortHome(message)}`,
  ])
}
