import type {
  AndOr,
  CompoundCommand,
  CompoundList,
  For,
  Function as FunctionNode,
  ParsedScript,
  Pipeline,
  PipelineNode,
  Statement,
  TestExpression,
} from 'unbash'
import { ANYTHING, isLiteral, NAME, NAME_BELOW } from '../argument'
import { ANY_TEXT, type Stream, withoutText } from '../program'
import { findProgram } from '../programs'
import { BUILTINS, EXITS_ON_ERROR } from './builtins'
import { NO_OUTPUT, walkAsSh, walkCommand } from './command'
import { covering } from './environment'
import { expandText, expandWord } from './expand'
import { deeper, tooDeep, type WalkState } from './findings'
import { assign, checkArithmeticText, walkArithmetic } from './parameters'
import { arithmeticRunsInSh, backgroundingRedirect, testRunsInSh } from './posix'
import { mixesOutput, redirected } from './redirects'

const MOST_UNROLLED = 32
const MOST_MOVES = 4

export function runScript(script: ParsedScript | undefined, state: WalkState): Stream {
  // Each nested script has its own errors: the root's list does not hold them.
  for (const error of script?.errors ?? []) {
    if (error.message.includes('nesting depth')) throw tooDeep()
  }
  const problem = script ? script.errors?.[0]?.message : 'unreadable substitution'
  if (problem) state.findings.unparsable(problem)
  return walkStatements(script?.commands ?? [], state)
}

export function runFunction(definition: FunctionNode, state: WalkState): Stream {
  const { findings } = state
  findings.uncalled.delete(definition)
  if (findings.running.has(definition)) {
    findings.unknown(`${definition.name.value} calls itself`)
    return ANY_TEXT
  }
  findings.running.add(definition)
  const output = walk(definition.body, state)
  findings.running.delete(definition)
  return output
}

function together(outputs: readonly Stream[]): Stream {
  const printed = outputs.filter((output) => output !== NO_OUTPUT)
  if (printed.length <= 1) return printed[0] ?? NO_OUTPUT
  if (printed.every((output) => output.holds === 'numbers')) return { holds: 'numbers' }
  const plain = printed.every((output) => output.holds === 'numbers' || output.holds === 'names')
  return plain ? { holds: 'names' } : ANY_TEXT
}

function inSubshell(state: WalkState): WalkState {
  return { ...state, environment: state.environment.child() }
}

function walkStatements(statements: readonly Statement[], state: WalkState): Stream {
  const { environment } = state
  let next = state
  const outputs = statements.map(({ command, background }) => {
    const from = environment.get('PWD')
    const output = walk(command, background ? inSubshell(next) : next)
    const to = environment.get('PWD')
    if (to !== from && !environment.assigned(EXITS_ON_ERROR) && !exitsOnFailure(command)) {
      next = { ...next, uncheckedMoves: [...(next.uncheckedMoves ?? []), { from, to }].slice(-MOST_MOVES) }
    }
    return output
  })
  return together(outputs)
}

/** As in `cd build || exit 1`. */
function exitsOnFailure(node: Statement['command']): boolean {
  if (node.type !== 'AndOr' || node.operators.at(-1) !== '||') return false
  const last = node.commands.at(-1)
  const ending = last?.type === 'BraceGroup' ? last.body.commands.at(-1)?.command : last
  return ending?.type === 'Command' && /^(exit|return)$/.test(ending.name?.value ?? '')
}

function walk(node: PipelineNode | AndOr | CompoundList, state: WalkState): Stream {
  state.findings.spend(4)
  switch (node.type) {
    case 'Command':
      return walkCommand(node, state)
    case 'CompoundList':
      return walkStatements(node.commands, state)
    case 'Pipeline':
      return walkPipeline(node, state)
    case 'AndOr':
      return walkAndOr(node, state)
    case 'Redirected': {
      const inner = redirected(node.redirects, state)
      const output = backgroundingRedirect(node.redirects)
        ? maybe(inner, (branch) => walk(node.command, branch))
        : walk(node.command, inner)
      return mixesOutput(node.redirects) ? ANY_TEXT : withoutText(output)
    }
    case 'Function':
      return define(node, state)
    case 'Coproc':
      state.findings.unknown('coproc')
      return walk(node.body, deeper(inSubshell(state)))
    default:
      return walkCompound(node, deeper(state))
  }
}

function define(node: FunctionNode, state: WalkState): Stream {
  const name = node.name.value
  // A client may reuse its shell, so a function named like a program would replace that program in later tool calls.
  const shadows =
    name === 'pwd' || findProgram(name) || BUILTINS.has(name) || state.environment.definition(name)
  if (shadows) state.findings.unknown(`${name}()`)
  state.environment.define(node)
  state.findings.uncalled.set(node, state)
  return NO_OUTPUT
}

function walkPipeline(node: Pipeline, state: WalkState): Stream {
  let stream = state.input
  for (const [index, command] of node.commands.entries()) {
    const input = node.operators[index - 1] === '|&' ? ANY_TEXT : stream
    // zsh runs a pipeline's last command in the current shell and Bash uses a subshell, so its assignments may or may not
    // last.
    if (index < node.commands.length - 1)
      stream = walk(command, { ...inSubshell(state), input, outputFiles: [] })
    else if (index === 0) stream = walk(command, state)
    else stream = maybe(state, (branch) => walk(command, { ...branch, input }))
  }
  return stream
}

/** Commands joined by `&&` each see what the ones before did; after `||` that is no longer certain. */
function walkAndOr(node: AndOr, state: WalkState): Stream {
  const outputs: Stream[] = []
  let branch = state
  for (const [index, command] of node.commands.entries()) {
    const alternative = node.operators[index - 1] === '||' || node.operators[index - 2] === '||'
    if (index > 1 && alternative) state.environment.merge(branch.environment)
    if (index === 1 || alternative) branch = inSubshell(state)
    const output = walk(
      command,
      node.operators[index - 1] === '||' ? { ...branch, isFallback: true } : branch,
    )
    outputs.push(index === 0 || output === NO_OUTPUT ? output : withoutText(output))
  }
  if (branch !== state) state.environment.merge(branch.environment)
  return together(outputs)
}

function maybe(state: WalkState, run: (branch: WalkState) => Stream): Stream {
  const branch = inSubshell(state)
  const output = run(branch)
  state.environment.merge(branch.environment)
  return withoutText(output)
}

/** Walks a loop's body until another round would change no variable. */
function repeat(state: WalkState, run: (round: WalkState) => Stream): Stream {
  for (;;) {
    const round = inSubshell(state)
    const output = run(round)
    if (!state.environment.merge(round.environment)) return { holds: output.holds }
  }
}

function walkCompound(node: CompoundCommand, state: WalkState): Stream {
  switch (node.type) {
    case 'Subshell':
      return walk(node.body, inSubshell(state))
    case 'BraceGroup':
      return walk(node.body, state)
    case 'If': {
      const rest = node.elif.flatMap((branch) => [branch.clause, branch.then])
      const branches = [node.then, ...rest, ...(node.else ? [node.else] : [])]
      const first = walk(node.clause, state)
      return together([first, ...branches.map((body) => maybe(state, (branch) => walk(body, branch)))])
    }
    case 'Case':
      for (const word of [node.word, ...node.items.flatMap((item) => item.pattern)]) expandText(word, state)
      return together(node.items.map((item) => maybe(state, (branch) => walk(item.body, branch))))
    case 'For':
      return walkFor(node, state)
    case 'Select':
      state.findings.unknown('select')
      return walkFor({ ...node, type: 'For' }, state)
    case 'While':
      return repeat(state, (round) => together([walk(node.clause, round), walk(node.body, round)]))
    case 'ArithmeticFor':
      for (const part of [node.initialize, node.test, node.update]) walkArithmetic(part, state, expandText)
      return repeat(state, (round) => {
        const output = walk(node.body, round)
        for (const part of [node.test, node.update]) walkArithmetic(part, round, expandText)
        return output
      })
    case 'ArithmeticCommand':
      walkArithmetic(node.expression, state, expandText)
      if (arithmeticRunsInSh(node.body, state.findings.mayUseSh))
        walkAsSh(node.body, `((${node.body}))`, state)
      return NO_OUTPUT
    case 'TestCommand':
      walkTest(node.expression, state)
      if (testRunsInSh(node.expression)) state.findings.unknown('[[ … ]]')
      return NO_OUTPUT
  }
}

function walkFor(node: For, state: WalkState): Stream {
  const items = node.wordlist?.flatMap((word) => expandWord(word, state)) ?? [{ text: ANYTHING }]
  for (const item of items) state.findings.named(item, state.environment.get('PWD'))
  const round = (value: string, inner: WalkState): Stream => {
    assign(node.name.value, value, inner)
    return walk(node.body, inner)
  }
  if (items.length <= MOST_UNROLLED && items.every(isLiteral) && state.depth <= 3) {
    return together(items.map((item) => maybe(state, (branch) => round(item.text, branch))))
  }
  const any = covering(items.map((item) => (item.glob ? item.text.replace(/[*?[]/g, NAME) : item.text)))
  const value = any.startsWith(NAME)
    ? state.findings.hazards.markerFor({ paths: items })
    : any.replaceAll(NAME, NAME_BELOW)
  return repeat(state, (inner) => round(value, inner))
}

function walkTest(node: TestExpression, state: WalkState): void {
  if (node.type === 'TestUnary') {
    const text = expandText(node.operand, state)
    state.findings.named({ text }, state.environment.get('PWD'))
    if (node.operator === '-v') checkArithmeticText(text, state)
  } else if (node.type === 'TestBinary') {
    const sides = [expandText(node.left, state), expandText(node.right, state)]
    if (/^-(eq|ne|lt|le|gt|ge)$/.test(node.operator))
      for (const side of sides) checkArithmeticText(side, state)
  } else if (node.type === 'TestLogical') {
    for (const operand of node.operands) walkTest(operand, state)
  } else if (node.type === 'TestNot') {
    walkTest(node.operand, state)
  } else {
    walkTest(node.expression, deeper(state))
  }
}
