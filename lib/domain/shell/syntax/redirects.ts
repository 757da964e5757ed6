import type { HereDoc, Redirect, Redirection } from 'unbash'
import { ANYTHING } from '../argument'
import { ANY_TEXT, type Stream, textStream } from '../program'
import { expandText, expandWord, joinParts } from './expand'
import { deeper, type Place } from './findings'
import { assign } from './parameters'

/** Records what the redirects write, and returns the place with the input and the output that they give the command. */
export function redirected(redirects: readonly Redirection[], place: Place): Place {
  const earlierWrites = place.findings.writes.length
  let input = place.input
  for (const redirect of redirects) {
    const { descriptor } = redirect
    if (descriptor?.type === 'FileDescriptorVariable') assign(descriptor.name, ANYTHING, place)
    const stream = applyRedirect(redirect, place)
    if (!stream) continue
    if (!descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 0)) input = stream
    // A file opened on descriptor 1 or 2 could be written through /dev/stdout.
    else if (descriptor.type === 'FileDescriptor' && descriptor.value <= 2) place.findings.unknown('1<')
  }
  const outputFiles = place.findings.writes.slice(earlierWrites).map(({ path }) => path)
  return { ...place, input, ...(outputFiles.length > 0 ? { outputFiles } : {}) }
}

/** Whether the redirects can put other text, such as error messages, on standard output. */
export function mixesOutput(redirects: readonly Redirection[]): boolean {
  return redirects.some((redirect) => redirect.operator === '>&' && redirect.target?.value === '1')
}

function applyRedirect(redirect: Redirection, place: Place): Stream | null {
  if (redirect.type === 'HereDoc') return textStream(hereDocumentText(redirect, place))
  if (redirect.type === 'HereString')
    return textStream(redirect.target ? expandText(redirect.target, place) : '')
  const [only, ...rest] = redirect.target?.parts ?? []
  if (only?.type !== 'ProcessSubstitution' || rest.length > 0) return applyFileRedirect(redirect, place)
  const reads = redirect.operator === '<'
  const inner = deeper(place, {
    environment: place.environment.child(),
    input: reads ? place.input : ANY_TEXT,
  })
  const output = place.runScript(only.script, inner)
  return reads ? output : null
}

function applyFileRedirect({ operator, target }: Redirect, place: Place): Stream | null {
  const directory = place.environment.get('PWD')
  for (const argument of target ? expandWord(target, place) : []) {
    place.findings.named(argument, directory)
    const duplicates = operator.endsWith('&') && /^(\d+-?|-)$/.test(argument.text)
    if (operator === '>&' && /^([03-9]|\d\d)/.test(argument.text) && duplicates) place.findings.unknown('>&')
    if (duplicates || operator === '<' || operator === '<&') continue
    if (place.findings.write({ argument, kind: 'file' }, directory) === 'unknown') {
      place.findings.unknown(`${operator} ${target?.text}`)
    }
  }
  return operator.startsWith('<') ? ANY_TEXT : null
}

function hereDocumentText({ body, delimiter, operator }: HereDoc, place: Place): string {
  place.findings.spend(body.text.length)
  let text = body.text
  if (body.parts) text = joinParts(body.parts, place)
  else if (!delimiter?.quoted) text = text.replace(/\\([$`\\])|\\\n/g, '$1')
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text
}
