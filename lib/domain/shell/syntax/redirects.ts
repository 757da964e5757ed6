import type { HereDoc, Redirect, Redirection } from 'unbash'
import { ANYTHING } from '../argument'
import { ANY_TEXT, type Stream, textStream } from '../program'
import { expandText, expandWord, joinParts } from './expand'
import { deeper, type WalkState } from './findings'
import { assign } from './parameters'

/** Records the files that the redirects write, and returns the walk's state with the command's redirected input and output. */
export function redirected(redirects: readonly Redirection[], state: WalkState): WalkState {
  const earlierWrites = state.findings.writes.length
  let input = state.input
  for (const redirect of redirects) {
    const { descriptor } = redirect
    if (descriptor?.type === 'FileDescriptorVariable') assign(descriptor.name, ANYTHING, state)
    const stream = applyRedirect(redirect, state)
    if (!stream) continue
    if (!descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 0)) input = stream
    // A file opened on descriptor 1 or 2 could be written through /dev/stdout.
    else if (descriptor.type === 'FileDescriptor' && descriptor.value <= 2) state.findings.unknown('1<')
  }
  const outputFiles = state.findings.writes.slice(earlierWrites).map(({ path }) => path)
  return { ...state, input, ...(outputFiles.length > 0 ? { outputFiles } : {}) }
}

/** Whether the redirects can put other text, such as error messages, on standard output. */
export function mixesOutput(redirects: readonly Redirection[]): boolean {
  return redirects.some((redirect) => redirect.operator === '>&' && redirect.target?.value === '1')
}

function applyRedirect(redirect: Redirection, state: WalkState): Stream | null {
  if (redirect.type === 'HereDoc') return textStream(hereDocumentText(redirect, state))
  if (redirect.type === 'HereString')
    return textStream(redirect.target ? expandText(redirect.target, state) : '')
  const [only, ...rest] = redirect.target?.parts ?? []
  if (only?.type !== 'ProcessSubstitution' || rest.length > 0) return applyFileRedirect(redirect, state)
  const reads = redirect.operator === '<'
  const inner = deeper(state, {
    environment: state.environment.child(),
    input: reads ? state.input : ANY_TEXT,
  })
  const output = state.runScript(only.script, inner)
  return reads ? output : null
}

function applyFileRedirect({ operator, target }: Redirect, state: WalkState): Stream | null {
  const directory = state.environment.get('PWD')
  for (const argument of target ? expandWord(target, state) : []) {
    state.findings.named(argument, directory)
    const duplicates = operator.endsWith('&') && /^(\d+-?|-)$/.test(argument.text)
    if (operator === '>&' && /^([03-9]|\d\d)/.test(argument.text) && duplicates) state.findings.unknown('>&')
    if (duplicates || operator === '<' || operator === '<&') continue
    if (state.findings.write({ argument, kind: 'file' }, directory) === 'unknown') {
      state.findings.unknown(`${operator} ${target?.text}`)
    }
  }
  return operator.startsWith('<') ? ANY_TEXT : null
}

function hereDocumentText({ body, delimiter, operator }: HereDoc, state: WalkState): string {
  state.findings.spend(body.text.length)
  let text = body.text
  if (body.parts) text = joinParts(body.parts, state)
  else if (!delimiter?.quoted) text = text.replace(/\\([$`\\])|\\\n/g, '$1')
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text
}
