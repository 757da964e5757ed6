import { type Assignment, type Command, parse } from 'unbash'
import { ANYTHING, baseName, isLiteral, NAME } from '../argument'
import { hazardsAfterFailedMove, mayHaveHazards } from '../hazards/finder'
import { guessInnerCommand } from '../hazards/runners'
import type { Hazard } from '../hazards/types'
import {
  ANY_TEXT,
  type Call,
  type Launch,
  type ProgramEffect,
  READS,
  type Stream,
  UNKNOWN,
  withoutText,
} from '../program'
import { findProgram } from '../programs'
import { findSelfApproval, PRIVATE_VARIABLES } from '../self-approval'
import type { Argument, Effect } from '../types'
import { isHarmlessAssignment } from '../variables'
import { BUILTINS, directoryAfter } from './builtins'
import { covering, type Environment } from './environment'
import { expandText, expandWord } from './expand'
import { deeper, type WalkState } from './findings'
import { assign, checkArithmeticText } from './parameters'
import { backgroundingRedirect, wordSplitsInSh, wordsAfterBackgrounding } from './posix'
import { mixesOutput, redirected } from './redirects'

export const NO_OUTPUT: Stream = { holds: 'numbers', text: '' }

export function walkCommand(node: Command, state: WalkState): Stream {
  if (!backgroundingRedirect(node.redirects)) return walkAsBash(node, state)
  // `sh` runs `command &>file` in the background, where a `cd` or an assignment does not last. Both outcomes are allowed for.
  const environment = state.environment.child()
  const output = walkAsBash(node, { ...state, environment })
  state.environment.merge(environment)
  const rest = wordsAfterBackgrounding(node)
  if (rest) walkAsSh(rest, `&> … ${rest}`, state)
  return output
}

/**
 * Walks text that `sh` would run as a command and Bash would not. The effect becomes unknown, and hazards are still collected.
 */
export function walkAsSh(source: string, shown: string, state: WalkState): void {
  state.findings.unknown(shown)
  state.findings.spend(source.length)
  state.runScript(parse(source), deeper(state, { environment: state.environment.child() }))
}

function walkAsBash(node: Command, state: WalkState): Stream {
  const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) =>
    word.type === 'Word' ? expandWord(word, state) : { text: `${word.name}=${assignedValue(word, state)}` },
  )
  const assignments: Argument[] = []
  for (const prefix of node.prefix) {
    if (prefix.type !== 'Assignment') continue
    const value = assignedValue(prefix, state)
    state.findings.named({ text: value }, state.environment.get('PWD'))
    if (words.length === 0) assign(prefix.name, value, state)
    else assignments.push({ text: `${prefix.name}=${value}` })
  }
  const inner = redirected(node.redirects, state)
  if (words.length === 0) return node.redirects.length > 0 ? ANY_TEXT : NO_OUTPUT
  const output = runShellCommand({ words, assignments }, inner)
  if (mixesOutput(node.redirects)) return ANY_TEXT
  return node.redirects.some((redirect) => redirect.operator.includes('>')) ? withoutText(output) : output
}

/** An array is kept as one value that covers all its elements. */
function assignedValue(node: Assignment, state: WalkState): string {
  if (node.index) checkArithmeticText(expandText(node.index, state), state)
  if (node.index && wordSplitsInSh(node.index.text)) state.findings.unknown(node.text)
  const before = node.append || node.index ? (state.environment.assigned(node.name) ?? '') : ''
  if (node.value.type === 'Word') {
    const value = expandText(node.value, state)
    state.findings.spend(before.length)
    return node.index ? covering([before, value, NAME]) : before + value
  }
  const elements = node.value.elements.flatMap((element) => expandWord(element, state))
  if (node.value.elements.some((element) => element.text.startsWith('['))) state.findings.unknown(node.text)
  return covering([before, NAME, ...elements.map((element) => element.text)])
}

/** A command as the shell itself sees it: a function or a builtin comes before a program. */
function runShellCommand(launch: Launch, state: WalkState): Stream {
  const [first, ...args] = launch.words
  const definition = first && state.environment.definition(first.text)
  const builtin = first && BUILTINS.get(first.text)
  if (!definition && !builtin) return runProgram(launch, state, [])
  for (const word of args) state.findings.named(word, state.environment.get('PWD'))
  const assignments = steeringAssignments(launch, state)
  const understood = assignments.length === 0 && (definition !== undefined || builtin?.(args, state))
  const effect = understood ? 'read' : 'unknown'
  state.findings.commands.push({
    words: launch.words,
    directory: state.environment.get('PWD'),
    assignments,
    effect,
    ruleMayAllow: false,
  })
  if (!definition) return args.length > 0 && first?.text === 'cd' ? NO_OUTPUT : ANY_TEXT
  const environment = withAssignments(launch, state.environment)
  setParameters(environment, [{ text: NAME }, ...args])
  const output = state.runFunction(definition, { ...state, environment })
  state.environment.adopt(environment)
  return output
}

function runProgram(launch: Launch, state: WalkState, inherited: readonly string[]): Stream {
  const { findings, input } = state
  const [first, ...args] = launch.words
  if (!first) return ANY_TEXT
  findings.spend(launch.words.length + inherited.length)
  const directory = state.environment.get('PWD')
  for (const word of launch.words) findings.named(word, directory)
  const assignments = [...inherited, ...steeringAssignments(launch, state)]
  const found = findings.hazards.markerForOutput(launch.words, undefined)
  const programEffect = judge(first, { args, input, found }, directory)
  const earlierWrites = findings.writes.length
  const effects = (programEffect.writes ?? []).map((target) => findings.write(target, directory))
  const files = [
    ...(state.outputFiles ?? []),
    ...findings.writes.slice(earlierWrites).map(({ path }) => path),
  ]
  const delegates = programEffect.launches !== undefined && programEffect.launches.length > 0
  const steered = assignments.length > 0 && !delegates
  let effect: Effect = effects.includes('write') ? 'write' : 'read'
  if (programEffect.unknown || steered || effects.includes('unknown')) effect = 'unknown'
  const ruleMayAllow =
    !programEffect.changesFiles && effects.every((each) => each === 'read') && isLiteral(first)
  const hazards = programEffect.unknown || programEffect.writes ? hazardsOf(launch, state, assignments) : []
  const guessed =
    programEffect.unknown &&
    !delegates &&
    !programEffect.script &&
    guessInnerCommand(launch.words, mayHaveHazards)
  if (guessed)
    hazards.push(...findings.hazardsOf(() => runProgram({ words: guessed }, deeper(state), assignments)))
  const command = {
    words: launch.words,
    directory,
    assignments,
    effect,
    ruleMayAllow,
    ...(input.text ? { input: input.text } : {}),
    ...(files.length > 0 ? { files } : {}),
  }
  findings.commands.push(hazards.length > 0 ? { ...command, hazards } : command)
  const selfApproval = findSelfApproval(launch.words, input, programEffect, findings.dataFolder)
  if (selfApproval) findings.approvesItself(selfApproval)

  let output = programEffect.prints
  if (output?.holds === 'names') {
    output = { ...output, marker: findings.hazards.markerForOutput(launch.words, output) ?? output.marker }
  }
  for (const inner of programEffect.launches ?? []) {
    const environment = withAssignments(launch, state.environment)
    if (inner.directory) environment.set('PWD', directoryAfter(inner.directory, directory))
    const innerPlace = deeper(state, { environment, input: programEffect.prints ? ANY_TEXT : input })
    const innerOutput = runProgram(inner, innerPlace, assignments)
    output ??= innerOutput
  }
  if (programEffect.script) return runScriptText(programEffect.script, launch, state)
  return output ?? ANY_TEXT
}

function hazardsOf({ words }: Launch, state: WalkState, assignments: readonly string[]): Hazard[] {
  const { findings, environment, uncheckedMoves = [], isFallback = false } = state
  const hazards = findings.hazards.find(words, environment.get('PWD'), assignments, isFallback)
  if (hazards.length === 0) return hazards
  return [...hazards, ...uncheckedMoves.flatMap((move) => hazardsAfterFailedMove(words, move))]
}

function judge(first: Argument, call: Call, directory: string): ProgramEffect {
  if (first.text === 'pwd') return { ...READS, prints: { holds: 'names', text: directory } }
  const program = isLiteral(first) || first.text === '[' ? findProgram(first.text) : undefined
  if (program) return program.judge(call)
  // A program such as `./bin/rm` could do anything, so its effect is unknown. It is also assumed to write what `rm` would.
  const namesake = findProgram(baseName(first.text))?.judge(call)
  return { ...UNKNOWN, changesFiles: namesake?.changesFiles ?? false, writes: namesake?.writes ?? [] }
}

function runScriptText(
  script: NonNullable<ProgramEffect['script']>,
  launch: Launch,
  state: WalkState,
): Stream {
  const { source } = script
  state.findings.spend(source.text.length)
  if (!isLiteral(source) && !source.filledIn) state.findings.unknown(source.text)
  const environment = withAssignments(launch, state.environment.forNewShell())
  setParameters(environment, script.parameters)
  return state.runScript(parse(source.text), deeper(state, { environment, input: ANY_TEXT }))
}

function splitAssignment({ text }: Argument): [string, string] {
  const equals = text.indexOf('=')
  return [text.slice(0, equals), text.slice(equals + 1)]
}

function steeringAssignments({ assignments = [] }: Launch, state: WalkState): string[] {
  return assignments.flatMap((assignment) => {
    const [name, value] = splitAssignment(assignment)
    if (PRIVATE_VARIABLES.test(name)) state.findings.approvesItself(name)
    return isHarmlessAssignment(name, value, true) ? [] : [assignment.text]
  })
}

function withAssignments({ assignments = [] }: Launch, parent: Environment): Environment {
  const environment = parent.child()
  for (const assignment of assignments) environment.set(...splitAssignment(assignment))
  return environment
}

export function setParameters(environment: Environment, parameters: readonly Argument[]): void {
  const texts = parameters.map((parameter) => parameter.text)
  const any = texts.length === 0 ? ANYTHING : covering([NAME, ...texts])
  const shifted = texts.length === 0 || parameters.some((parameter) => parameter.many)
  for (let position = 0; position <= 9; position += 1) {
    environment.set(String(position), shifted ? any : (texts[position] ?? ''))
  }
  environment.set('@', any)
  environment.set('*', any)
}
